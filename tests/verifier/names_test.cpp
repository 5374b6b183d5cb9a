#include "tests/support/property.h"
#include "verifier/base/symbol_table.h"
#include "verifier/base/text.h"
#include "verifier/classfile/names.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::testing {
namespace {

/// Types, and near misses. Some class names are long enough for the vector checks.
std::string any_types(size_t most) {
  static const std::vector<std::string> pieces = {"I",
                                                  "J",
                                                  "V",
                                                  "[",
                                                  "[I",
                                                  "Lp/A;",
                                                  "Ljava/util/concurrent/Future;",
                                                  "L;",
                                                  "L[I;",
                                                  "L(I)V;",
                                                  "Lp.A;",
                                                  "Lp/;",
                                                  "L1;",
                                                  "Ljava/util//concurrent/Future;",
                                                  "Ljava/util/concurrent/Future",
                                                  "Ljava/util/concurrent/Fu[ture;",
                                                  "X",
                                                  ")"};
  size_t count = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, most + 1));
  return llvm::join(*rc::gen::container<std::vector<std::string>>(count, rc::gen::elementOf(pieces)), "");
}

} // namespace

TEST_CASE("a descriptor's symbol is judged as its text is") {
  Release release(GENERATE(Release::oldest, Release::newest_known));
  NameRules rules(release, GENERATE(since::first_version, since::java5));
  SymbolTable table;
  Interner interner(table);
  check_property(3000, [&] {
    std::string text = *rc::gen::arbitrary<bool>() ? "(" + any_types(2) + ")" : "";
    text += any_types(2);
    for (Grammar grammar : {Grammar::FieldDescriptor, Grammar::MethodDescriptor})
      RC_ASSERT(rules.allows(interner.intern(text), grammar) == !rules.objection(text, grammar));
  });
}

TEST_CASE("a field descriptor of a long class name has only one type") {
  NameRules rules(Release(Release::newest_known), since::java5);
  CHECK_FALSE(rules.objection("Ljava/util/concurrent/Future;", Grammar::FieldDescriptor));
  for (StringRef text : {"Ljava/util/concurrent/Future;Lp/A;", "Ljava/util/concurrent/Future;;",
                         "Ljava/util/concurrent/;", "L", "L;"})
    CHECK(rules.objection(text, Grammar::FieldDescriptor));
}

TEST_CASE("a name is split at its last slash, whatever its length") {
  for (size_t length = 0; length < 50; ++length) {
    std::string simple(length, 'C');
    CHECK(package_of(simple).empty());
    CHECK(simple_name_of(simple).str() == simple);
    for (std::string package : {"p", "java/util/concurrent/atomic"}) {
      std::string name = format("{0}/{1}", package, simple);
      CHECK(package_of(name).str() == package);
      CHECK(simple_name_of(name).str() == simple);
    }
  }
}

} // namespace classlint::testing
