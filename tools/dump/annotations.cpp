// JVMS 4.7.16 and 4.7.20, spelled as in Java.
#include "tools/dump/attributes.h"

#include "verifier/base/text.h"

namespace classlint::dump {
namespace {

/// Values nest to any depth, so the open ones are on a stack of their own.
class ValueWriter {
public:
  ValueWriter(Page &page, Cursor &in) : page_(page), out_(page.out), in_(in) {}

  bool run(char tag) {
    bool is_sound = start_value(tag);
    while (is_sound && !open_.empty() && !in_.overran()) {
      OpenValue &open = open_.back();
      if (open.left-- == 0) {
        out_ << (open_.pop_back_val().is_array ? '}' : ')');
        continue;
      }
      if (!std::exchange(open.is_first, false))
        out_ << ", ";
      if (!open.is_array)
        out_ << constant(Tag::Utf8) << '=';
      is_sound = start_value(static_cast<char>(in_.u1()));
    }
    return is_sound;
  }

private:
  struct OpenValue {
    uint16_t left;
    bool is_array, is_first = true;
  };

  std::string constant(Tag wanted) {
    uint16_t index = in_.u2();
    return page_.constants.tag(index) == wanted ? page_.constants.text(index).str() : format("#{0}?", index);
  }

  void write_integer(char tag) {
    Bytes number = page_.file.pool.constant(Cursor(in_).u2());
    std::string text = constant(Tag::Integer);
    uint32_t value = text.back() == '?' ? UINT32_MAX : u4_at(&number[1]);
    if (tag == 'Z' && value <= 1)
      out_ << (value ? "true" : "false");
    else if (tag == 'C' && value >= ' ' && value <= '~')
      out_ << '\'' << static_cast<char>(value) << '\'';
    else
      out_ << (tag == 'I' ? "" : "(" + java_type({&tag, 1}) + ") ") << text;
  }

  bool start_value(char tag) {
    switch (tag) {
    case 'B':
    case 'C':
    case 'I':
    case 'S':
    case 'Z': write_integer(tag); break;
    case 'D': out_ << constant(Tag::Double); break;
    case 'F': out_ << constant(Tag::Float); break;
    case 'J': out_ << constant(Tag::Long); break;
    case 's': out_ << '"' << constant(Tag::Utf8) << '"'; break;
    case 'c': out_ << java_type(constant(Tag::Utf8)) << ".class"; break;
    case 'e': out_ << java_type(constant(Tag::Utf8)) << '.' << constant(Tag::Utf8); break;
    case '@':
      out_ << '@' << java_type(constant(Tag::Utf8));
      if (uint16_t count = in_.u2()) {
        out_ << '(';
        open_.push_back({count, false});
      }
      break;
    case '[':
      out_ << '{';
      open_.push_back({in_.u2(), true});
      break;
    default:
      if (!in_.overran())
        out_ << "(unknown tag " << unsigned{static_cast<uint8_t>(tag)} << ')';
      return false;
    }
    return true;
  }

  Page &page_;
  llvm::raw_ostream &out_;
  Cursor &in_;
  SmallVector<OpenValue, 8> open_;
};

/// JVMS tables 4.7.20-A to C, with the names that javac uses.
struct TypeTarget {
  uint8_t code;
  const char *name;
  struct Operand {
    const char *name = nullptr;
    uint8_t size = 0;
  } operands[2];
};

constexpr uint8_t local_variable_target = 0x40, resource_variable_target = 0x41;
constexpr TypeTarget type_targets[] = {
    {0x00, "CLASS_TYPE_PARAMETER", {{"parameter", 1}}},
    {0x01, "METHOD_TYPE_PARAMETER", {{"parameter", 1}}},
    {0x10, "CLASS_EXTENDS", {{"supertype", 2}}},
    {0x11, "CLASS_TYPE_PARAMETER_BOUND", {{"parameter", 1}, {"bound", 1}}},
    {0x12, "METHOD_TYPE_PARAMETER_BOUND", {{"parameter", 1}, {"bound", 1}}},
    {0x13, "FIELD", {}},
    {0x14, "METHOD_RETURN", {}},
    {0x15, "METHOD_RECEIVER", {}},
    {0x16, "METHOD_FORMAL_PARAMETER", {{"parameter", 1}}},
    {0x17, "THROWS", {{"exception", 2}}},
    {local_variable_target, "LOCAL_VARIABLE", {}},
    {resource_variable_target, "RESOURCE_VARIABLE", {}},
    {0x42, "EXCEPTION_PARAMETER", {{"handler", 2}}},
    {0x43, "INSTANCEOF", {{"offset", 2}}},
    {0x44, "NEW", {{"offset", 2}}},
    {0x45, "CONSTRUCTOR_REFERENCE", {{"offset", 2}}},
    {0x46, "METHOD_REFERENCE", {{"offset", 2}}},
    {0x47, "CAST", {{"offset", 2}, {"type", 1}}},
    {0x48, "CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT", {{"offset", 2}, {"argument", 1}}},
    {0x49, "METHOD_INVOCATION_TYPE_ARGUMENT", {{"offset", 2}, {"argument", 1}}},
    {0x4A, "CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT", {{"offset", 2}, {"argument", 1}}},
    {0x4B, "METHOD_REFERENCE_TYPE_ARGUMENT", {{"offset", 2}, {"argument", 1}}},
};

void write_type_path(llvm::raw_ostream &out, Cursor &in) {
  static constexpr const char *kinds[] = {"ARRAY", "INNER_TYPE", "WILDCARD", "TYPE_ARGUMENT", "?"};
  constexpr unsigned type_argument = 3;
  const char *separator = ", path ";
  for (unsigned left = in.u1(); left > 0 && !in.overran(); --left) {
    unsigned kind = in.u1(), argument = in.u1();
    out << std::exchange(separator, ".") << kinds[std::min(kind, type_argument + 1)];
    if (kind == type_argument)
      out << '(' << argument << ')';
  }
}

} // namespace

bool write_annotation(Page &page, Cursor &in) {
  return ValueWriter(page, in).run('@');
}

bool write_element_value(Page &page, Cursor &in) {
  return ValueWriter(page, in).run(static_cast<char>(in.u1()));
}

bool write_type_annotation(Page &page, Cursor &in) {
  uint8_t code = in.u1();
  const TypeTarget *target =
      llvm::find_if(type_targets, [code](const TypeTarget &known) { return known.code == code; });
  if (target == std::end(type_targets)) {
    page.out << "(unknown target " << unsigned{code} << ')';
    return false;
  }
  page.out << target->name;
  for (TypeTarget::Operand operand : target->operands)
    if (operand.name)
      page.out << ", " << operand.name << ' ' << in.number(operand.size);
  if (code == local_variable_target || code == resource_variable_target)
    for (unsigned left = in.u2(); left > 0 && !in.overran(); --left)
      page.out << ", {start " << in.u2() << ", length " << in.u2() << ", slot " << in.u2() << '}';
  write_type_path(page.out, in);
  page.out << ": ";
  return write_annotation(page, in);
}

} // namespace classlint::dump
