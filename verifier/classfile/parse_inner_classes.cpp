// JVMS 4.7.6.
#include "verifier/classfile/parser.h"

#include "verifier/base/text.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {
namespace {

/// Whether the chain of outer classes from any of the first `count` entries runs in a circle.
bool has_outer_cycle(const ClassFile &file, Bytes entries, size_t count) {
  auto id_of = [&](uint16_t index) { return index ? file.pool.symbol(index).id() : 0; };
  llvm::DenseMap<uint32_t, uint32_t> outer_of, walk_of;
  for (size_t i = 0; i < entries.size() / InnerClass::size; ++i) {
    InnerClass entry = InnerClass::at(entries, i, file.major);
    outer_of.try_emplace(id_of(entry.inner), id_of(entry.outer));
  }
  for (uint32_t walk = 0; walk < count; ++walk) {
    InnerClass entry = InnerClass::at(entries, walk, file.major);
    if (id_of(entry.inner) == id_of(entry.outer))
      return true;
    for (uint32_t name = id_of(entry.outer); name != 0; name = outer_of.lookup(name)) {
      auto [visit, first_time] = walk_of.try_emplace(name, walk);
      if (!first_time && visit->second == walk)
        return true;
      if (!first_time)
        break;
    }
  }
  return false;
}

} // namespace

Status Parser::parse_inner_classes(Bytes attribute) {
  // Before version 49 HotSpot ignores the length, and so reads on into whatever follows.
  bool exact = file_.major >= since::java5;
  ByteReader in({attribute.begin(), exact ? attribute.end() : file_.bytes.end()});
  enter("InnerClasses");
  ++attribute_depth_;
  TRY_LET(count, table_length(in, 0));
  Bytes entries = in.rest().take_front(count * InnerClass::size);
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(need(in, InnerClass::size));
    in.skip(InnerClass::size);
    InnerClass entry = InnerClass::at(entries, i, file_.major);
    TRY(expect(entry.inner, Tag::Class, "the inner class"));
    TRY(expect_or_zero(entry.outer, Tag::Class, "the outer class"));
    TRY(expect_or_zero(entry.name, Tag::Utf8, "the inner class's simple name"));
    if (entry.outer && file_.pool.symbol(entry.outer).starts_with('['))
      return fail(Rule::InnerClasses, "the outer class of `{0}` is an array type",
                  spell(file_.pool.symbol(entry.inner)))
          .help("name the declaring class, or write 0 for a local or anonymous class");
    if (entry.inner == entry.outer)
      return fail(Rule::InnerClasses, "`{0}` is listed as its own outer class",
                  spell(file_.pool.symbol(entry.inner)))
          .help("name the declaring class, or write 0 for a local or anonymous class");
    TRY(check_class_flags_of(entry.flags, "the inner class"));
  }
  if (exact && in.has(1))
    return fail(Rule::AttributeLength, "`InnerClasses` is {0} longer than its entries",
                count_of(in.remaining(), "byte"))
        .help("write the attribute's length and its counts after its contents are final");
  if (exact)
    TRY(check_repeated_inner_classes(entries));
  --attribute_depth_;
  leave();
  return {};
}

/// HotSpot compares each entry with the later ones, and gives up silently at the first cycle or the first
/// pair that shares only its inner class.
Status Parser::check_repeated_inner_classes(Bytes entries) {
  size_t count = entries.size() / InnerClass::size;
  auto entry_at = [&](size_t index) { return InnerClass::at(entries, index, file_.major); };
  // A Class constant has no second operand, so it is free to hold its first entry's number.
  for (size_t i = count; i-- > 0;)
    file_.pool.constants_[entry_at(i).inner].second = i;
  size_t first = count, second = 0;
  for (size_t i = 0; i < count; ++i)
    if (size_t earlier = file_.pool[entry_at(i).inner].second; earlier != i && earlier < first)
      first = earlier, second = i;
  if (first == count)
    return {};
  InnerClass one = entry_at(first), other = entry_at(second);
  if (one.outer != other.outer || one.name != other.name || one.flags.bits != other.flags.bits ||
      has_outer_cycle(file_, entries, first + 1))
    return {};
  at_entry(second, entries.data() + InnerClass::size * second);
  return fail(Rule::InnerClasses, "`{0}` has two identical entries in `InnerClasses`",
              spell(file_.pool.symbol(one.inner)))
      .help("add an entry only if the class is not listed yet");
}

} // namespace classlint
