#include "tools/dump/code_text.h"

#include "tools/report/terminal.h"

namespace classlint::dump {

constexpr size_t most_values = 24;

/// The type of a slot, or `Top` if it is a `long` or `double` whose other half has been overwritten.
static Type value_at(const FrameView &frame, size_t slot) {
  Type type = frame.local(slot);
  return type.is_high_half() || (type.is_wide() && frame.local(slot + 1) != type.high_half()) ? Type::Top
                                                                                              : type;
}

std::string CodeText::spell(Instruction instruction) const {
  std::string text = clipped(instruction_text(instruction, file_, names_), longest_name);
  size_t operand = name_of(instruction.opcode()).size() + 1;
  if (instruction.constant() != 0 && text[operand] != '#')
    text.insert(operand, '#' + std::to_string(instruction.constant()) + ' ');
  if (instruction.opcode() == Opcode::invokeinterface)
    text += ", " + std::to_string(instruction.u1(3));
  return text;
}

StringRef CodeText::of(Instruction instruction, Bytes bytes) {
  switch (operands_of(instruction.prefix())) {
  case Operands::None:
  case Operands::TableSwitch:
  case Operands::LookupSwitch: return name_of(instruction.opcode());
  case Operands::Branch:
  case Operands::WideBranch: return branch_ = instruction_text(instruction, file_, names_);
  default: break;
  }
  auto [known, is_new] = instructions_.try_emplace(Cursor(bytes).number(bytes.size()));
  if (is_new)
    known->second = spell(instruction);
  return known->second;
}

StringRef CodeText::of(Type type) {
  auto [known, is_new] = types_.try_emplace(type.bits());
  if (is_new)
    known->second = clipped(names_.of_type(type), longest_name / 4);
  return known->second;
}

void CodeText::add_stack(std::string &out, ArrayRef<Type> stack) {
  out += '[';
  const char *separator = "";
  if (stack.size() > most_values) {
    out += "...";
    separator = ", ";
  }
  for (Type type : stack.take_back(most_values))
    if (!type.is_high_half())
      (out += std::exchange(separator, ", ")) += of(type);
  out += ']';
}

void CodeText::add_locals(std::string &out, const FrameView &frame, const FrameView &before) {
  bool shows_all = frame.locals.size() <= most_values;
  size_t end = shows_all ? frame.locals.size() : std::max(frame.locals.size(), before.locals.size());
  out += shows_all ? "{" : "{...";
  for (size_t slot = 0, shown = 0; slot < end; ++slot) {
    Type type = value_at(frame, slot);
    if (type == (shows_all ? Type::Top : value_at(before, slot)))
      continue;
    if (shown > 0 || !shows_all)
      out += ", ";
    if (++shown > most_values) {
      out += "...";
      break;
    }
    ((out += std::to_string(slot)) += ": ") += of(type);
  }
  out += '}';
}

} // namespace classlint::dump
