#pragma once

#include "verifier/bytecode/opcode.h"
#include "verifier/classfile/byte_reader.h"

namespace classlint {

/// For the instructions that `length_by_opcode` has no length for.
uint32_t variable_instruction_length(Bytes code, uint32_t offset);

/// The length of the instruction at `offset`, or 0 if the bytes there are none or do not fit in the code.
inline uint32_t instruction_length(Bytes code, uint32_t offset) {
  uint32_t length = length_by_opcode[code[offset]];
  if (LLVM_UNLIKELY(length == 0))
    return variable_instruction_length(code, offset);
  return LLVM_LIKELY(length <= code.size() - offset) ? length : 0;
}

/// The local variable that an instruction reads or writes.
struct LocalAccess {
  uint32_t index;
  uint32_t slots;
};

/// A view of one instruction that `instruction_length` has accepted.
class Instruction {
public:
  Instruction(const uint8_t *code, uint32_t offset) : at_(code + offset), offset_(offset) {}

  uint32_t offset() const { return offset_; }
  /// The first byte, which may be `wide`.
  Opcode prefix() const { return static_cast<Opcode>(at_[0]); }
  bool is_wide() const { return prefix() == Opcode::wide; }
  /// Looks through `wide`.
  Opcode opcode() const { return static_cast<Opcode>(at_[is_wide()]); }

  /// The byte at that distance from the opcode.
  uint8_t u1(unsigned distance) const { return at_[distance]; }
  uint16_t u2(unsigned distance) const { return u2_at(at_ + distance); }

  /// The index in the constant pool, or 0 if the instruction has none.
  uint16_t constant() const;
  /// Also for the forms with the index in the opcode.
  std::optional<LocalAccess> local() const {
    LocalForm form = local_forms[static_cast<uint8_t>(opcode())];
    if (form.slots == 0)
      return std::nullopt;
    return LocalAccess{form.index != LocalForm::in_operand ? form.index
                       : is_wide()                         ? uint32_t{u2(2)}
                                                           : u1(1),
                       form.slots};
  }

  /// Whether it is a branch, a `jsr` or a switch.
  bool has_targets() const {
    Operands operands = operands_of(prefix());
    return operands == Operands::Branch || operands == Operands::WideBranch || is_switch();
  }
  bool is_switch() const { return is_between(prefix(), Opcode::tableswitch, Opcode::lookupswitch); }

  /// Of a branch or `jsr`. It may lie outside the code.
  int64_t target() const {
    bool wide = operands_of(prefix()) == Operands::WideBranch;
    return int64_t{offset_} + (wide ? s4_at(at_ + 1) : static_cast<int16_t>(u2(1)));
  }

  // For the two switches.
  Bytes padding() const { return {at_ + 1, table()}; }
  int64_t default_target() const { return int64_t{offset_} + s4_at(table()); }
  uint32_t case_count() const {
    return is_table() ? u4_at(table() + 8) - u4_at(table() + 4) + 1 : u4_at(table() + 4);
  }
  int32_t case_key(size_t i) const {
    return is_table() ? s4_at(table() + 4) + static_cast<int32_t>(i) : s4_at(table() + 8 + 8 * i);
  }
  int64_t case_target(size_t i) const {
    return int64_t{offset_} + s4_at(table() + 12 + (is_table() ? 4 : 8) * i);
  }

  /// Where a branch, `jsr` or switch leads, a switch's default first; empty for other instructions.
  SmallVector<int64_t, 2> targets() const;

private:
  bool is_table() const { return prefix() == Opcode::tableswitch; }
  const uint8_t *table() const { return at_ + (4 - offset_ % 4); }

  const uint8_t *at_;
  uint32_t offset_;
};

/// Visits the instructions in order, as far as they can be decoded.
template <class Visit>
void for_each_instruction(Bytes code, Visit visit) {
  for (uint32_t offset = 0, length; offset < code.size(); offset += length) {
    if ((length = instruction_length(code, offset)) == 0)
      return;
    visit(Instruction(code.data(), offset));
  }
}

} // namespace classlint
