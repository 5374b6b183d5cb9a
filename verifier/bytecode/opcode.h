#pragma once

#include "verifier/base/support.h"

#include <array>

namespace classlint {

enum class Opcode : uint8_t {
#define OPCODE(name, code, operands) name = (code),
#include "verifier/bytecode/opcodes.def"
};

/// What follows an opcode.
enum class Operands : uint8_t {
  Illegal, ///< The byte is no opcode.
  None,
  Byte,
  Short,
  Local,
  Increment,
  SmallConstant,
  Constant,
  InterfaceCall,
  DynamicCall,
  ArrayType,
  MultiArray,
  Branch,
  WideBranch,
  TableSwitch,
  LookupSwitch,
  Wide,
};

/// With the opcode; 0 where it is not fixed.
constexpr uint8_t fixed_length(Operands operands) {
  switch (operands) {
  case Operands::None: return 1;
  case Operands::Byte:
  case Operands::Local:
  case Operands::SmallConstant:
  case Operands::ArrayType: return 2;
  case Operands::Short:
  case Operands::Increment:
  case Operands::Constant:
  case Operands::Branch: return 3;
  case Operands::MultiArray: return 4;
  case Operands::InterfaceCall:
  case Operands::DynamicCall:
  case Operands::WideBranch: return 5;
  default: return 0;
  }
}

inline constexpr std::array<Operands, 256> operands_by_opcode = {
#define OPCODE(name, code, operands) Operands::operands,
#include "verifier/bytecode/opcodes.def"
};

constexpr Operands operands_of(Opcode opcode) {
  return operands_by_opcode[static_cast<uint8_t>(opcode)];
}

/// The `fixed_length` of each.
inline constexpr std::array<uint8_t, 256> length_by_opcode = {
#define OPCODE(name, code, operands) fixed_length(Operands::operands),
#include "verifier/bytecode/opcodes.def"
};

constexpr bool is_between(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

constexpr bool stores_local(Opcode opcode) {
  return is_between(opcode, Opcode::istore, Opcode::astore_3);
}

/// Which local an opcode reads or writes.
struct LocalForm {
  static constexpr uint8_t in_operand = UINT8_MAX;
  uint8_t slots = 0; ///< 0 if it uses none.
  uint8_t index = in_operand;
};

inline constexpr std::array<LocalForm, 256> local_forms = [] {
  std::array<LocalForm, 256> forms{};
  auto form = [&](Opcode first, unsigned after = 0) -> LocalForm & {
    return forms[static_cast<unsigned>(first) + after];
  };
  form(Opcode::iinc) = form(Opcode::ret) = {1};
  // Each family of loads or stores is in the order int, long, float, double, reference.
  for (unsigned kind = 0; kind < 5; ++kind) {
    uint8_t slots = 1 + kind % 2;
    form(Opcode::iload, kind) = form(Opcode::istore, kind) = {slots};
    for (uint8_t index = 0; index < 4; ++index)
      form(Opcode::iload_0, 4 * kind + index) = form(Opcode::istore_0, 4 * kind + index) = {slots, index};
  }
  return forms;
}();

constexpr bool calls_subroutine(Opcode opcode) {
  return opcode == Opcode::jsr || opcode == Opcode::jsr_w;
}

/// Whether control can pass straight on to the next instruction. After a `jsr` it only comes back there.
constexpr bool falls_through(Opcode opcode) {
  return !is_between(opcode, Opcode::goto_, Opcode::return_) && opcode != Opcode::athrow &&
         opcode != Opcode::goto_w && opcode != Opcode::jsr_w;
}

/// Empty for a byte that is no opcode.
StringRef name_of(Opcode opcode);

} // namespace classlint
