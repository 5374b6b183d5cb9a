#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

/// Modified UTF-8 in `length` bytes, which may be more than the character needs.
std::string encode_in(unsigned length, char32_t character) {
  std::string bytes(length, 0);
  for (unsigned i = length - 1; i > 0; --i, character >>= 6)
    bytes[i] = static_cast<char>(0x80 | (character & 0x3F));
  bytes[0] = static_cast<char>(length == 1 ? character : 0xFF00 >> length | character);
  return bytes;
}

std::string encode(char32_t character) {
  if (character > 0xFFFF)
    return encode_in(3, 0xD7C0 + (character >> 10)) + encode_in(3, 0xDC00 + (character & 0x3FF));
  return encode_in(character > 0x7FF ? 3 : character > 0x7F || character == 0 ? 2 : 1, character);
}

std::string odd_character(Random &random) {
  constexpr llvm::StringLiteral punctuation = "./;[<>()/.;[-$_ 1:\\\t\n\x01\x1b\x7f";
  // Letters, digits, marks, currency signs and ignorable characters; some are new in one release or another.
  constexpr char32_t beyond_ascii[] = {0,       0x80,    0xA2,    0xAD,    0xB7,    0xD7,    0xE9,    0x301,
                                       0x37F,   0x560,   0x661,   0x200B,  0x2028,  0x203F,  0x20BF,  0x20C0,
                                       0x2160,  0x32FF,  0x4E2D,  0x9FFF,  0xD800,  0xDC00,  0xFEFF,  0xFFFF,
                                       0x10400, 0x1D7CE, 0x1F600, 0x20000, 0x30000, 0xE0001, 0x10FFFF};
  constexpr const char *malformed[] = {"\x80",     "\xC3", "\xE4\xB8", "\xFF", "\xF0\x9F\x98\x80",
                                       "\xC3\x41", "\xF8"};
  size_t point = random.below(100);
  if (point < 45)
    return {random.pick(punctuation)};
  if (point < 68)
    return encode(random.pick(beyond_ascii));
  if (point < 82)
    return encode(random.below(random.one_of({0x80, 0x800, 0x10000, 0x20000})));
  if (point < 91)
    return encode_in(random.between(2, 3), random.pick(StringRef("a/;.[<1\0", 8)));
  return point < 98 ? random.pick(malformed) : std::string(1, '\0');
}

std::string repeated(StringRef text, size_t count) {
  std::string all;
  while (count-- > 0)
    all += text;
  return all;
}

std::string deep_array(Random &random) {
  std::string dimensions(random.between(254, 256), '[');
  return dimensions + random.one_of({"I", "Ljava/lang/Object;"});
}

/// Parameters that take about 255 slots.
std::string crowded_descriptor(Random &random) {
  size_t slots = random.between(253, 256);
  size_t pairs = random.one_of<size_t>({0, 1, slots / 2});
  StringRef single = random.one_of({"I", "[J", "Ljava/lang/Object;"});
  return "(" + repeated("J", pairs) + repeated(single, slots - 2 * pairs) + ")V";
}

} // namespace

std::string misspell(Random &random, std::string text) {
  size_t at = random.one_of({size_t{0}, text.size(), random.below(text.size()), random.below(text.size())});
  size_t point = random.below(100);
  if (point < 55 || at == text.size())
    return text.insert(at, odd_character(random));
  if (point < 70)
    return text.replace(at, 1, odd_character(random));
  if (point < 82)
    return text.replace(at, 1, encode_in(random.between(2, 3), text[at] & 0x7F));
  return text.erase(at, point < 94 ? 1 : std::string::npos);
}

std::string odd_class_name(Subject &subject) {
  constexpr const char *names[] = {"",
                                   "/",
                                   "/a",
                                   "a/",
                                   "a//b",
                                   "a/1b",
                                   "1a",
                                   "a-b",
                                   "a/package-info",
                                   "module-info",
                                   "a.b",
                                   "a;",
                                   "La;",
                                   "a[b",
                                   "a b",
                                   "<a>",
                                   "<init>",
                                   "I",
                                   "V",
                                   "[",
                                   "[V",
                                   "[I",
                                   "[II",
                                   "[L;",
                                   "[La",
                                   "[La;b",
                                   "[La/;",
                                   "[L/a;",
                                   "[La//b;",
                                   "[La.b;",
                                   "[La[b;",
                                   "[L[I;",
                                   "[a",
                                   "java/Own",
                                   "java/lang/Own",
                                   "javax/swing/Own",
                                   "sun/misc/Own"};
  size_t point = subject.random.below(100);
  if (point < 55)
    return subject.random.pick(names);
  return point < 62 ? deep_array(subject.random) : misspell(subject.random, some_class(subject));
}

std::string odd_member_name(Subject &subject) {
  constexpr const char *names[] = {"<init>", "<init>", "<init>", "<clinit>", "<clinit>", "<clinit>", "",
                                   "<",      ">",      "<a>",    "a<",       "<init",    "<init>a",  "a.b",
                                   "a/b",    "a;",     "[a",     "a-b",      "1a",       "a b",      "$",
                                   "/a",     "a(",     "clone",  "finalize", "this"};
  return subject.random.percent(60) ? subject.random.pick(names) : misspell(subject.random, "name");
}

std::string odd_field_descriptor(Subject &subject) {
  constexpr const char *types[] = {"",  "V",   "[V",  "[", "L",    "L;",       "La",    "La;;", "II",
                                   "X", "TT;", "()V", "i", "L[I;", "La<Lb;>;", "La[b;", "Qa;"};
  size_t point = subject.random.below(100);
  if (point < 35)
    return subject.random.pick(types);
  if (point < 75)
    return "L" + odd_class_name(subject) + ";";
  return point < 85 ? deep_array(subject.random) : misspell(subject.random, some_type(subject));
}

std::string odd_method_descriptor(Subject &subject) {
  constexpr const char *descriptors[] = {"",   "(", "()",   ")V",   "(V)V", "()VV",    "()[V",
                                         "(I", "I", "(()V", "())V", "()II", "(La)b;)V"};
  size_t point = subject.random.below(100);
  if (point < 20)
    return subject.random.pick(descriptors);
  if (point < 45)
    return "(" + odd_field_descriptor(subject) + ")V";
  if (point < 60)
    return "()" + odd_field_descriptor(subject);
  return point < 85 ? crowded_descriptor(subject.random)
                    : misspell(subject.random, some_method_descriptor(subject));
}

} // namespace classlint::fuzz
