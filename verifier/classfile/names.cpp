#include "verifier/classfile/names.h"

#include "verifier/base/byte_vector.h"
#include "verifier/base/text.h"
#include "verifier/base/type.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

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

ByteVector is_forbidden_in_names(ByteVector bytes) {
  return (bytes == '.') | (bytes == ';') | (bytes == '[');
}

/// A quick yes for the usual class name, which is long and whose only punctuation is single slashes.
bool is_plain_class_name(StringRef name) {
  if (name.size() < sizeof(ByteVector))
    return false;
  ByteVector odd = {};
  auto look_at = [&](const char *start) {
    ByteVector bytes = vector_at(start), slashes = bytes == '/';
    odd |= is_forbidden_in_names(bytes) | (slashes & without_first(slashes));
  };
  const char *last = name.end() - sizeof(ByteVector);
  for (const char *start = name.begin(); start < last; start += sizeof(ByteVector) - 1)
    look_at(start);
  look_at(last);
  return !has_any(odd) && name.front() != '/' && name.back() != '/';
}

} // namespace

NameRules::NameRules(const Release &release, uint16_t major)
    : identifiers_(major < since::java5), lax_class_names_(release.has(Quirk::LaxClassNames)),
      trailing_slash_(release.has(Quirk::TrailingSlashInOldNames)), unicode_of_release_(release.number()) {}

bool NameRules::learn(Symbol symbol, Grammar grammar) {
  if (has_sound_parts(symbol, grammar)) {
    remember(symbol, grammar);
    return true;
  }
  if (learn_from_text(symbol, grammar))
    return true;
  was_lenient_ = true;
  return !objection(symbol.text(), grammar);
}

/// Only what every release allows is remembered.
bool NameRules::learn_from_text(Symbol symbol, Grammar grammar) const {
  NameRules strictest;
  strictest.identifiers_ = identifiers_;
  if (strictest.objection(symbol.text(), grammar))
    return false;
  remember(symbol, grammar);
  return true;
}

/// Two threads may lose each other's bit, which is then learnt again.
void NameRules::remember(Symbol symbol, Grammar grammar) const {
  std::atomic<uint32_t> &memo = symbol.data().grammars;
  memo.store(memo.load(std::memory_order_relaxed) | memo_bit(grammar), std::memory_order_relaxed);
}

/// A quick yes for a descriptor, from the types that its symbol holds. Most of their names are known already.
bool NameRules::has_sound_parts(Symbol descriptor, Grammar grammar) const {
  bool is_method = grammar == Grammar::MethodDescriptor;
  if (grammar < Grammar::FieldDescriptor || is_method != is_method_descriptor(descriptor))
    return false;
  auto is_sound = [&](Type type) {
    if (!type.has_name())
      return type != Type::Void && type != Type::Top;
    // `L[I;` has the same type as `[I`.
    return !type.is_array() &&
           (is_known(type.name(), Grammar::ClassName) || learn_from_text(type.name(), Grammar::ClassName));
  };
  Type value = value_type(descriptor);
  return ((is_method && value == Type::Void) || is_sound(value)) &&
         llvm::all_of(parameter_slots(descriptor), is_sound);
}

bool NameRules::is_plain_variable_name(StringRef text, size_t readable) const {
  if (identifiers_ || text.empty() || readable < text.size() + sizeof(ByteVector))
    return false;
  ByteVector odd = {};
  for (size_t at = 0; at < text.size(); at += sizeof(ByteVector)) {
    ByteVector bytes = vector_at(text.data() + at);
    odd |= (is_forbidden_in_names(bytes) | (bytes == '/')) & first_places(text.size() - at);
  }
  return !has_any(odd);
}

const char *NameRules::objection(StringRef text, Grammar grammar) const {
  if (text.empty())
    return "it is empty";
  if (grammar == Grammar::MethodDescriptor)
    return object_to_method_descriptor(text);
  if (grammar == Grammar::FieldDescriptor && !identifiers_ && text.front() == 'L' && text.back() == ';' &&
      is_plain_class_name(text.drop_front().drop_back()))
    return nullptr;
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
  if (grammar == Grammar::ClassName && is_plain_class_name(name))
    return nullptr;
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
  StringRef element = type.drop_while([](char c) { return c == '['; });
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

} // namespace classlint
