#include "verifier/bytecode/instruction.h"

namespace classlint {

/// Zero if the instruction is malformed. It may reach past the code.
static int64_t declared_length(Bytes code, uint32_t offset) {
  size_t table = (offset + 4) & ~size_t{3};
  auto header = static_cast<int64_t>(table - offset);
  switch (operands_of(static_cast<Opcode>(code[offset]))) {
  case Operands::Wide: {
    Operands widened =
        offset + 1 < code.size() ? operands_of(static_cast<Opcode>(code[offset + 1])) : Operands::Illegal;
    return widened == Operands::Increment ? 6 : widened == Operands::Local ? 4 : 0;
  }
  case Operands::TableSwitch: {
    if (table + 12 > code.size())
      return 0;
    int64_t cases = int64_t{s4_at(&code[table + 8])} - s4_at(&code[table + 4]) + 1;
    return cases > 0 ? header + 12 + 4 * cases : 0;
  }
  case Operands::LookupSwitch: {
    int64_t cases = table + 8 > code.size() ? -1 : s4_at(&code[table + 4]);
    return cases >= 0 ? header + 8 + 8 * cases : 0;
  }
  default: return 0;
  }
}

uint32_t variable_instruction_length(Bytes code, uint32_t offset) {
  int64_t length = declared_length(code, offset);
  return length <= static_cast<int64_t>(code.size() - offset) ? static_cast<uint32_t>(length) : 0;
}

uint16_t Instruction::constant() const {
  switch (operands_of(prefix())) {
  case Operands::SmallConstant: return u1(1);
  case Operands::Constant:
  case Operands::InterfaceCall:
  case Operands::DynamicCall:
  case Operands::MultiArray: return u2(1);
  default: return 0;
  }
}

SmallVector<int64_t, 2> Instruction::targets() const {
  if (!has_targets())
    return {};
  if (!is_switch())
    return {target()};
  SmallVector<int64_t, 2> all{default_target()};
  for (uint32_t i = 0; i < case_count(); ++i)
    all.push_back(case_target(i));
  return all;
}

} // namespace classlint
