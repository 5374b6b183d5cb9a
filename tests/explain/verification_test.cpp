#include "tests/explain/explained.h"
#include "tests/support/catch.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

using namespace classlint;

static Finding explained_fault(StringRef row) {
  return explained("verify/explanations/" + row.str());
}

/// Requires each part in what is said of a row of corpus/verify/explanations.cases.
static void check_says(StringRef row, std::initializer_list<StringRef> parts, StringRef never = "\n\n") {
  std::string remarks = remarks_of(explained_fault(row));
  INFO(row.str() << remarks);
  for (StringRef part : parts)
    CHECK(StringRef(remarks).contains(part));
  CHECK_FALSE(StringRef(remarks).contains(never));
}

TEST_CASE("A listing has each instruction in Java spelling, with the verifier's stack") {
  Finding finding = explained_fault("frames/widened");
  std::string text = "\n";
  for (const ListedInstruction &listed : finding.instructions())
    text += format("{0} {1} [{2}]\n", listed.offset, listed.text, llvm::join(listed.stack.value(), ", "));
  CHECK(text == R"(
0 iload_0 []
1 ifeq 11 [int]
4 iconst_0 []
5 invokestatic Integer.valueOf(int) [int]
8 goto 15 [Integer]
11 lconst_0 []
12 invokestatic Long.valueOf(long) [long]
15 areturn [Object]
)");
  CHECK(finding.instructions()[1].targets == std::vector<uint32_t>{11});
}

TEST_CASE("A listing ends with the bytes that are no instruction") {
  Finding finding = explained("verify/decoding/opcodes/unassigned.52.255");
  CHECK(finding.instructions().back().text == "0xFF");
  CHECK(finding.instructions().back().offset == finding.offset);
}

TEST_CASE("Without listings, and in a fresh loader, as much is said") {
  CheckOptions options = options_for("verify/explanations/frames/widened");
  std::string remarks = remarks_of(explained(options));
  Finding unlisted = explained(options, Listings::Without);
  CHECK(unlisted.instructions().empty());
  CHECK(remarks_of(unlisted) == remarks);
  options.isolate = true;
  CHECK(remarks_of(explained(options)) == remarks);
}

TEST_CASE("A wrong value is followed to its origins") {
  check_says("origins/through-copies", {"\n0: `float` comes from here"}, "`int` comes");
  check_says("origins/parameter", {"the value is parameter 2"});
  check_says("origins/argument", {"\n0: `String` comes from here", "argument 1 of `Math.max(int, int)`"});
  check_says("origins/one-path",
             {"5: `int` is stored here", "carry nothing (from the method's start) and `int` (from 5)"});
  check_says("origins/subroutine", {"the subroutine at 15 uses local 1", "before every `jsr 15`"});
}

TEST_CASE("A cast is recommended only where it can succeed") {
  check_says("origins/superclass", {"add `checkcast Number`"});
  check_says("origins/unrelated-class", {"would only make it throw"}, "add `checkcast");
}

TEST_CASE("Sound code gets the right frame") {
  check_says("frames/widened",
             {"`Object` comes from the stack map frame at 15; the paths into it carry `Integer` (from 5) and "
              "`Long` (from 12)",
              "it needs `max_stack` 2 and `max_locals` 1",
              "the right frame at 15: locals [int], stack [Number]", "with the full class path"},
             "checkcast");
  check_says("frames/none", {"the right frame at 7: locals [int, long], stack []", "with 1 frame"});
}

TEST_CASE("Dead code gets no frame") {
  check_says("frames/dead-code", {"no path leads to the code at 1"}, "the right frame");
  check_says("frames/dead-code-in-a-guarded-range",
             {"the right frame at 6", "no path leads to the code at 5"});
}

TEST_CASE("New frames are not recommended for code that they cannot mend") {
  check_says("code/later-fault", {"6: the code fails here", "expected `int`, found `float`", "`f2i`"},
             "is sound");
  check_says("code/operand-across-try", {"store the stack's values in locals before 1"}, "is sound");
  check_says("code/subroutine", {"no frames can mend", "inline the subroutines"}, "is sound");
  check_says("code/guarded-super-call", {"no frames can mend", "start the guarded range at 4"}, "is sound");
}

TEST_CASE("The limits are those that the whole method needs") {
  check_says("limits/both", {"raise `max_stack` to 5 and `max_locals` to 6"});
  check_says("limits/not-enough", {"a higher limit is not enough", "store a value of this type in local 9"},
             "raise");
}

TEST_CASE("A class that the verifier needs is said to fail the whole class") {
  CHECK(StringRef(remarks_of(explained("verify/handlers/catch-types/missing.52"))).contains("never runs"));
}

TEST_CASE("A message spells a member without packages, unless they tell two classes apart") {
  CHECK(short_member("p/C", "m", "([Lq/D;I)Lq/D;") == "D C.m(D[], int)");
  CHECK(short_member("p/C", "m", "(Ljava/sql/Date;)Ljava/util/Date;") ==
        "java.util.Date p.C.m(java.sql.Date)");
}
