#include "tools/dump/constants.h"

#include "tools/report/terminal.h"
#include "verifier/trace/instruction_text.h"

namespace classlint::dump {

StringRef Constants::text(size_t index) {
  if (tag(index) == Tag::None)
    return "?";
  if (texts_[index].empty())
    texts_[index] = spell(index);
  return texts_[index];
}

std::string Constants::part(size_t index, Tag first, Tag last) {
  return tag(index) >= first && tag(index) <= last ? text(index).str() : "?";
}

std::string Constants::spell(size_t index) {
  const uint8_t *body = pool_.constant(index).data() + 1;
  switch (tag(index)) {
  case Tag::Utf8: return clipped(pool_.text(index), longest_name);
  case Tag::Integer:
  case Tag::Float:
  case Tag::Long:
  case Tag::Double: return number_text(tag(index), body);
  case Tag::String: return '"' + part(u2_at(body), Tag::Utf8) + '"';
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref:
    return part(u2_at(body), Tag::Class) + '.' + part(u2_at(body + 2), Tag::NameAndType);
  case Tag::NameAndType: return part(u2_at(body), Tag::Utf8) + ':' + part(u2_at(body + 2), Tag::Utf8);
  case Tag::Dynamic:
  case Tag::InvokeDynamic:
    return "bootstrap " + std::to_string(u2_at(body)) + ", " + part(u2_at(body + 2), Tag::NameAndType);
  case Tag::MethodHandle: {
    auto kind = static_cast<HandleKind>(body[0]);
    bool is_known = kind >= HandleKind::GetField && kind <= HandleKind::InvokeInterface;
    return (is_known ? name_of(kind).str() : "?") + ' ' +
           part(u2_at(body + 1), Tag::Fieldref, Tag::InterfaceMethodref);
  }
  default: return part(u2_at(body), Tag::Utf8);
  }
}

std::string Constants::operands(size_t index) const {
  const uint8_t *body = pool_.constant(index).data() + 1;
  auto reference = [body](size_t at) { return '#' + std::to_string(u2_at(body + at)); };
  switch (tag(index)) {
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref: return reference(0) + '.' + reference(2);
  case Tag::NameAndType: return reference(0) + ':' + reference(2);
  case Tag::Dynamic:
  case Tag::InvokeDynamic: return std::to_string(u2_at(body)) + ':' + reference(2);
  case Tag::MethodHandle: return std::to_string(body[0]) + ':' + reference(1);
  default: return tag(index) < Tag::Class ? "" : reference(0);
  }
}

} // namespace classlint::dump
