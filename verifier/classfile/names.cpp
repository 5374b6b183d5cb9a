#include "verifier/classfile/names.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <cstring>

namespace classlint {
namespace {

/// `Character.isJavaIdentifierStart` and `isJavaIdentifierPart` follow each release's Unicode version.
bool is_java_identifier(char32_t character, bool first, unsigned release) {
  struct Range {
    char32_t first;
    uint16_t answers;
  };
  static constexpr Range ranges[] = {
#include "verifier/classfile/java_identifiers.def"
  };
  static constexpr unsigned columns[] = {8, 11, 17, 21, 25};
  auto column = llvm::upper_bound(columns, release) - columns - 1;
  const Range *after = llvm::partition_point(ranges, [&](Range range) { return range.first <= character; });
  return (after[-1].answers >> (2 * column + !first) & 1) != 0;
}

enum Punctuation : uint8_t {
  Dot = 1,
  Semicolon = 2,
  Bracket = 4,
  Slash = 8,
  Angle = 16,
  DoubleSlash = Slash << 2
};

/// Which punctuation the name has. The loop has no branch, since most names are legal.
unsigned punctuation_in(StringRef name) {
  static constexpr std::array<uint8_t, 256> kinds = [] {
    std::array<uint8_t, 256> table{};
    table['.'] = Dot, table[';'] = Semicolon, table['['] = Bracket, table['/'] = Slash;
    table['<'] = table['>'] = Angle;
    return table;
  }();
  unsigned seen = 0, repeated = 0, previous = 0;
  for (uint8_t byte : name.bytes()) {
    seen |= kinds[byte];
    repeated |= kinds[byte] & std::exchange(previous, kinds[byte]);
  }
  return seen | (repeated & Slash) << 2;
}

} // namespace

NameRules::NameRules(const Release &release, uint16_t major)
    : identifiers_(major < since::java5), lax_class_names_(release.has(Quirk::LaxClassNames)),
      trailing_slash_(release.has(Quirk::TrailingSlashInOldNames)), unicode_of_release_(release.number()) {}

/// Only what every release allows is remembered.
bool NameRules::learn(Symbol symbol, Grammar grammar) {
  NameRules strictest;
  strictest.identifiers_ = identifiers_;
  if (strictest.objection(symbol.text(), grammar)) {
    was_lenient_ = true;
    return !objection(symbol.text(), grammar);
  }
  // Two threads may lose each other's bit, which is then learnt again.
  std::atomic<uint32_t> &memo = symbol.data().grammars;
  memo.store(memo.load(std::memory_order_relaxed) | memo_bit(grammar), std::memory_order_relaxed);
  return true;
}

const char *NameRules::objection(StringRef text, Grammar grammar) const {
  if (text.empty())
    return "it is empty";
  if (grammar == Grammar::MethodDescriptor)
    return object_to_method_descriptor(text);
  if (grammar == Grammar::FieldDescriptor || (grammar == Grammar::ClassName && text.front() == '[')) {
    const char *reason = take_field_type(text);
    return reason || text.empty() ? reason : "it goes on after the type";
  }
  if (grammar == Grammar::MethodName && (text == "<init>" || text == "<clinit>"))
    return nullptr;
  return identifiers_ ? object_to_identifiers(text, grammar == Grammar::ClassName, false)
                      : object_to_name(text, grammar);
}

const char *NameRules::object_to_name(StringRef name, Grammar grammar) const {
  unsigned found = punctuation_in(name);
  if (found == 0)
    return name.empty() ? "a class name in it is empty" : nullptr;
  if (found & (Dot | Semicolon | Bracket))
    return found & Dot ? "it has a `.`" : found & Semicolon ? "it has a `;`" : "it has a `[` in a name";
  if (grammar == Grammar::ClassName) {
    bool empty_part = (found & DoubleSlash) || name.front() == '/' || name.back() == '/';
    return empty_part && !lax_class_names_ ? "a part before or after a `/` is empty" : nullptr;
  }
  if (found & Slash)
    return "it has a `/`";
  return grammar == Grammar::MethodName ? "only `<init>` and `<clinit>` may have `<` or `>`" : nullptr;
}

const char *NameRules::object_to_identifiers(StringRef name, bool qualified, bool in_descriptor) const {
  const char *reason = "before version 49, names must be Java identifiers";
  bool after_slash = false;
  for (StringRef rest = name; !rest.empty();) {
    bool first = rest.size() == name.size();
    char byte = rest.front();
    if (llvm::isASCII(byte)) {
      rest = rest.drop_front();
      bool separator = qualified && byte == '/' && !after_slash;
      if (!llvm::isAlpha(byte) && byte != '_' && byte != '$' && !separator && (first || !llvm::isDigit(byte)))
        return reason;
    } else if (std::optional<char32_t> character = take_character(rest);
               !character || !unicode_of_release_ ||
               !is_java_identifier(*character, first, unicode_of_release_)) {
      return reason;
    }
    after_slash = byte == '/';
  }
  return name.empty() || (after_slash && !in_descriptor && !trailing_slash_) ? reason : nullptr;
}

const char *NameRules::take_field_type(StringRef &text) const {
  StringRef type = take_type(text);
  StringRef element = type.ltrim('[');
  if (type.empty())
    return starts_with(text.ltrim('['), "L") ? "a class name in it has no closing `;`"
                                             : "it has no type where one must be";
  if (type.size() - element.size() > max_dimensions)
    return "it has more than 255 array dimensions";
  if (element.front() != 'L')
    return element.front() == 'V' ? "only a method's result can be `V`" : nullptr;
  StringRef name = element.drop_front().drop_back();
  if (identifiers_)
    return object_to_identifiers(name, true, true);
  return lax_class_names_ && !name.contains('.') ? nullptr : object_to_name(name, Grammar::ClassName);
}

const char *NameRules::object_to_method_descriptor(StringRef text) const {
  if (!text.consume_front("("))
    return "it does not start with `(`";
  while (!text.consume_front(")"))
    if (const char *reason = take_field_type(text))
      return reason;
  if (text.empty())
    return "it has no result type";
  return text == "V" ? nullptr : objection(text, Grammar::FieldDescriptor);
}

std::optional<size_t> find_malformed_utf8(StringRef text, bool allow_overlong) {
  Bytes bytes = as_bytes(text);
  auto continues = [&](size_t at) { return at < bytes.size() && (bytes[at] & 0xC0) == 0x80; };
  for (size_t at = 0; at < bytes.size();) {
    uint8_t lead = bytes[at];
    if (lead >= 1 && lead < 0x80)
      at += 1;
    else if (lead >> 5 == 6 && continues(at + 1) &&
             (lead >= 0xC2 || allow_overlong || (lead == 0xC0 && bytes[at + 1] == 0x80)))
      at += 2;
    else if (lead >> 4 == 14 && continues(at + 1) && continues(at + 2) &&
             (lead > 0xE0 || bytes[at + 1] >= 0xA0 || allow_overlong))
      at += 3;
    else
      return at;
  }
  return std::nullopt;
}

bool is_ascii_without_nul(StringRef text, size_t readable) {
  // Four vectors at a time and a mask for the tail, so that the usual name costs no branch on its length.
  using Vector = int8_t __attribute__((vector_size(16)));
  constexpr size_t stride = 4 * sizeof(Vector);
  static constexpr std::array<int8_t, 2 *stride> ones_then_zeros = [] {
    std::array<int8_t, 2 * stride> table{};
    std::fill_n(table.begin(), stride, -1);
    return table;
  }();
  if (readable < text.size() + stride)
    return llvm::all_of(text, [](char byte) { return static_cast<int8_t>(byte) > 0; });
  auto load = [](const void *from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  };
  Vector others = {};
  for (size_t at = 0;; at += stride) {
    size_t left = text.size() - at;
    const int8_t *mask = &ones_then_zeros[stride - std::min(left, stride)];
    for (size_t lane = 0; lane < stride; lane += sizeof(Vector))
      others |= (load(text.data() + at + lane) < 1) & load(mask + lane);
    if (left <= stride)
      break;
  }
  uint64_t halves[2];
  std::memcpy(halves, &others, sizeof halves);
  return (halves[0] | halves[1]) == 0;
}

} // namespace classlint
