#include "verifier/trace/instruction_text.h"

#include "verifier/base/text.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace classlint {
namespace {

constexpr size_t characters_shown = 40, cases_shown = 4;

template <class Number>
std::string floating_text(Number value, const char *suffix) {
  if (!std::isfinite(value))
    return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
  char digits[32];
  std::string text(digits, std::to_chars(digits, std::end(digits), value).ptr);
  return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix;
}

std::string string_text(StringRef whole) {
  StringRef rest = whole;
  for (size_t count = 0; count < characters_shown && !rest.empty(); ++count)
    take_character(rest);
  return "\"" + whole.drop_back(rest.size()).str() + (rest.empty() ? "\"" : "...\"");
}

std::string signature_text(Signature signature, const ShortNames &names) {
  std::string name = signature.name.str();
  return is_method_descriptor(signature.descriptor) ? name + names.of_parameters(signature.descriptor.text())
                                                    : name;
}

std::string switch_text(Instruction instruction) {
  std::string text = "{";
  for (size_t i = 0; i < std::min<size_t>(instruction.case_count(), cases_shown); ++i)
    text += format("{0}: {1}, ", instruction.case_key(i), instruction.case_target(i));
  if (instruction.case_count() > cases_shown)
    text += "..., ";
  return text + "default: " + std::to_string(instruction.default_target()) + "}";
}

std::string array_type_text(unsigned code) {
  constexpr StringRef elements = "ZCFDBSIJ"; // JVMS table 6.5.newarray-A, from 4.
  return code - 4 < elements.size() ? java_type(elements.substr(code - 4, 1)) : std::to_string(code);
}

std::string operand_text(Instruction instruction, const ClassFile &file, const ShortNames &names) {
  switch (operands_of(instruction.opcode())) {
  case Operands::Byte: return std::to_string(static_cast<int8_t>(instruction.u1(1)));
  case Operands::Short: return std::to_string(static_cast<int16_t>(instruction.u2(1)));
  case Operands::Local: return std::to_string(instruction.is_wide() ? instruction.u2(2) : instruction.u1(1));
  case Operands::Increment:
    return instruction.is_wide()
               ? format("{0}, {1}", instruction.u2(2), static_cast<int16_t>(instruction.u2(4)))
               : format("{0}, {1}", int{instruction.u1(1)}, int{static_cast<int8_t>(instruction.u1(2))});
  case Operands::SmallConstant:
  case Operands::Constant:
  case Operands::InterfaceCall:
  case Operands::DynamicCall: return constant_text(instruction.constant(), file, names);
  case Operands::MultiArray:
    return constant_text(instruction.constant(), file, names) + ", " + std::to_string(instruction.u1(3));
  case Operands::ArrayType: return array_type_text(instruction.u1(1));
  case Operands::Branch:
  case Operands::WideBranch: return std::to_string(instruction.target());
  case Operands::TableSwitch:
  case Operands::LookupSwitch: return switch_text(instruction);
  default: return {};
  }
}

} // namespace

std::string number_text(Tag tag, const uint8_t *body) {
  auto eight_bytes = [body] { return uint64_t{u4_at(body)} << 32 | u4_at(body + 4); };
  switch (tag) {
  case Tag::Long: return std::to_string(static_cast<int64_t>(eight_bytes())) + "L";
  case Tag::Float: return floating_text(std::bit_cast<float>(u4_at(body)), "f");
  case Tag::Double: return floating_text(std::bit_cast<double>(eight_bytes()), "");
  default: return std::to_string(s4_at(body));
  }
}

std::string constant_text(uint32_t index, const ClassFile &file, const ShortNames &names) {
  const ConstantPool &pool = file.pool;
  switch (pool.tag(index)) {
  case Tag::Integer:
  case Tag::Long:
  case Tag::Float:
  case Tag::Double: return number_text(pool.tag(index), pool.body(index));
  case Tag::String: return string_text(pool.utf8(pool[index].first));
  case Tag::Class: return names.of_class(pool.symbol(index).text());
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref:
    return names.of_class(pool.member(index).owner.text()) + "." +
           signature_text(pool.signature(index), names);
  case Tag::Dynamic:
  case Tag::InvokeDynamic: return signature_text(pool.signature(index), names);
  case Tag::MethodType: {
    StringRef descriptor = pool.symbol(index).text();
    return names.of_parameters(descriptor) + names.of_descriptor(result_of(descriptor));
  }
  case Tag::MethodHandle:
    return name_of(static_cast<HandleKind>(pool[index].first)).str() + " " +
           constant_text(pool[index].second, file, names);
  default: return "#" + std::to_string(index);
  }
}

std::string instruction_text(Instruction instruction, const ClassFile &file, const ShortNames &names) {
  std::string text = (instruction.is_wide() ? "wide " : "") + name_of(instruction.opcode()).str();
  if (operands_of(instruction.opcode()) == Operands::None)
    return text;
  text += " " + operand_text(instruction, file, names);
  if (is_between(instruction.opcode(), Opcode::ldc, Opcode::ldc2_w) &&
      file.pool.tag(instruction.constant()) == Tag::Class)
    text += ".class";
  return text;
}

} // namespace classlint
