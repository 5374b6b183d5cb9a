#include "verifier/base/text.h"

#include "verifier/base/byte_vector.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace classlint {
namespace {

bool is_surrogate(char32_t character) {
  return character >= 0xD800 && character <= 0xDFFF;
}

/// Unlike a UTF-8 library, this takes the overlong forms and surrogates that class files use.
std::optional<char32_t> take_sequence(StringRef &text) {
  auto lead = static_cast<uint8_t>(text.front());
  text = text.drop_front();
  if (lead < 0x80)
    return lead;
  size_t rest = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < rest)
    return std::nullopt;
  char32_t character = lead & (0x3F >> rest);
  for (uint8_t byte : text.take_front(rest).bytes()) {
    if ((byte & 0xC0) != 0x80)
      return std::nullopt;
    character = character << 6 | (byte & 0x3F);
  }
  if (character > 0x10FFFF)
    return std::nullopt;
  text = text.drop_front(rest);
  return character;
}

void append_utf8(std::string &out, char32_t character) {
  char buffer[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *end = buffer;
  llvm::ConvertCodePointToUTF8(character, end);
  out.append(buffer, end);
}

bool is_plain_ascii(StringRef text) {
  unsigned others = 0;
  for (uint8_t byte : text.bytes())
    others |= static_cast<uint8_t>(byte - ' ') > '~' - ' ';
  return others == 0;
}

bool disturbs_display(char32_t c) {
  return c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0x61C || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF ||
         is_surrogate(c);
}

StringRef primitive_name(char code) {
  switch (code) {
  case 'B': return "byte";
  case 'C': return "char";
  case 'D': return "double";
  case 'F': return "float";
  case 'I': return "int";
  case 'J': return "long";
  case 'S': return "short";
  case 'V': return "void";
  case 'Z': return "boolean";
  default: return {};
  }
}

std::string dotted(StringRef name) {
  if (package_of(name) == "java/lang")
    name.consume_front("java/lang/");
  std::string spelled = name.str();
  std::replace(spelled.begin(), spelled.end(), '/', '.');
  return spelled;
}

} // namespace

std::optional<char32_t> take_character(StringRef &text) {
  std::optional<char32_t> first = take_sequence(text);
  if (!first || *first < 0xD800 || *first > 0xDBFF || text.empty())
    return first;
  StringRef rest = text;
  std::optional<char32_t> second = take_sequence(rest);
  if (!second || *second < 0xDC00 || *second > 0xDFFF)
    return first;
  text = rest;
  return 0x10000 + ((*first - 0xD800) << 10) + (*second - 0xDC00);
}

std::string to_utf8(StringRef text) {
  if (is_plain_ascii(text))
    return text.str();
  std::string out;
  while (!text.empty()) {
    std::optional<char32_t> character = take_character(text);
    append_utf8(out, character && !is_surrogate(*character) ? *character : U'\uFFFD');
  }
  return out;
}

std::string without_controls(StringRef text) {
  if (is_plain_ascii(text))
    return text.str();
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    unsigned lead = static_cast<uint8_t>(text.front());
    if (llvm::isPrint(text.front())) {
      out += text.front();
      text = text.drop_front();
      continue;
    }
    std::optional<char32_t> character = take_character(text);
    if (!character)
      out += "\\x" + hex_digits(lead, 2);
    else if (disturbs_display(*character))
      out += "\\u" + hex_digits(*character, 4);
    else
      append_utf8(out, *character);
  }
  return out;
}

/// Scala and Kotlin keep binary data in their classes' text, for which `format` is too slow.
std::string hex_digits(uint64_t value, unsigned count) {
  std::string digits;
  while (count-- > 0)
    digits += llvm::hexdigit(value >> 4 * count & 15, /*LowerCase=*/true);
  return digits;
}

std::string printable(StringRef text) {
  std::string plain = without_controls(text), out;
  if (plain.find("##[") == std::string::npos)
    return plain;
  for (char character : plain)
    out += character == '[' && ends_with(out, "##") ? StringRef("\\u005b") : StringRef(&character, 1);
  return out;
}

/// `rfind` alone goes byte by byte, and the names of nested classes are long.
static size_t last_slash_in(StringRef name) {
  while (name.size() >= sizeof(ByteVector) && !has_any(vector_at(name.end() - sizeof(ByteVector)) == '/'))
    name = name.drop_back(sizeof(ByteVector));
  return name.rfind('/');
}

StringRef package_of(StringRef class_name) {
  size_t slash = last_slash_in(class_name);
  return slash == StringRef::npos ? StringRef() : class_name.take_front(slash);
}

StringRef simple_name_of(StringRef class_name) {
  return class_name.drop_front(last_slash_in(class_name) + 1);
}

StringRef take_type(StringRef &descriptor) {
  size_t end = std::string_view(descriptor).find_first_not_of('[');
  if (end != StringRef::npos && descriptor[end] == 'L')
    end = descriptor.find(';', end);
  else if (end != StringRef::npos && primitive_name(descriptor[end]).empty())
    return {};
  if (end == StringRef::npos)
    return {};
  StringRef type = descriptor.take_front(end + 1);
  descriptor = descriptor.drop_front(end + 1);
  return type;
}

SmallVector<StringRef, 8> types_in(StringRef descriptor) {
  SmallVector<StringRef, 8> types;
  descriptor.consume_front("(");
  for (StringRef type; descriptor.consume_front(")"), !(type = take_type(descriptor)).empty();)
    types.push_back(type);
  return types;
}

std::string with_dots(StringRef name) {
  std::string spelled = name.str();
  std::replace(spelled.begin(), spelled.end(), '/', '.');
  return spelled;
}

std::string java_class_name(StringRef name) {
  return starts_with(name, "[") ? java_type(name) : dotted(name);
}

StringRef result_of(StringRef descriptor) {
  descriptor.consume_front("(");
  while (!take_type(descriptor).empty()) {
  }
  return descriptor.substr(1);
}

std::string java_type(StringRef descriptor) {
  return java_type(descriptor, dotted);
}

std::string java_type(StringRef descriptor, function_ref<std::string(StringRef)> spell_class) {
  StringRef rest = descriptor;
  if (take_type(rest).empty() || !rest.empty())
    return descriptor.str();
  StringRef element = descriptor.ltrim('[');
  std::string spelled = element.front() == 'L' ? spell_class(element.drop_front().drop_back())
                                               : primitive_name(element.front()).str();
  for (size_t dimensions = descriptor.size() - element.size(); dimensions > 0; --dimensions)
    spelled += "[]";
  return spelled;
}

static std::string spell_member(StringRef owner, StringRef name, StringRef descriptor,
                                function_ref<std::string(StringRef)> spell_class) {
  auto spell_type = [&](StringRef type) { return java_type(type, spell_class); };
  std::string holder = starts_with(owner, "[") ? spell_type(owner) : spell_class(owner);
  std::string qualified = owner.empty() ? name.str() : holder + "." + name.str();
  StringRef rest = descriptor;
  if (!rest.consume_front("("))
    return spell_type(descriptor) + " " + qualified;
  if (name == "<clinit>" && descriptor == "()V")
    return "static {}";
  std::string parameters;
  for (StringRef type; !(type = take_type(rest)).empty();)
    parameters += (parameters.empty() ? "" : ", ") + spell_type(type);
  if (!rest.consume_front(")"))
    return qualified + descriptor.str();
  if (name == "<init>" && rest == "V")
    return (owner.empty() ? qualified : holder) + "(" + parameters + ")";
  return spell_type(rest) + " " + qualified + "(" + parameters + ")";
}

std::string java_member(StringRef owner, StringRef name, StringRef descriptor) {
  return spell_member(owner, name, descriptor, dotted);
}

std::string short_member(StringRef owner, StringRef name, StringRef descriptor) {
  SmallVector<StringRef, 8> seen;
  bool is_ambiguous = false;
  std::string spelled = spell_member(owner, name, descriptor, [&](StringRef class_name) {
    StringRef simple = simple_name_of(class_name);
    is_ambiguous |= llvm::any_of(
        seen, [&](StringRef other) { return other != class_name && simple_name_of(other) == simple; });
    seen.push_back(class_name);
    return simple.str();
  });
  return is_ambiguous ? java_member(owner, name, descriptor) : spelled;
}

std::string enumerate(ArrayRef<std::string> items, size_t total) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == total ? " and " : ", ") + items[i];
  if (total > items.size())
    text += format(" and {0} more", total - items.size());
  return text;
}

std::string count_of(uint64_t count, StringRef noun) {
  return format("{0} {1}{2}", count, noun, count == 1 ? "" : ends_with(noun, "s") ? "es" : "s");
}

} // namespace classlint
