#include "tests/report/samples.h"
#include "tests/support/catch.h"
#include "tools/report/diagnostic.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"

namespace classlint::testing {

static std::string diagnostic_of(Finding finding) {
  std::string text = "\n";
  llvm::raw_string_ostream out(text);
  write_diagnostic(out, {&finding, {&finding}});
  return text;
}

TEST_CASE("A diagnostic says what, where, why and what to do") {
  CHECK(diagnostic_of(wrong_operand()) == R"(
error[operand-type]: expected `Number`, found `Object` (VerifyError)
  --> app.jar!/demo/Pick.class (Pick.java:7) in Number one(boolean)
   |                                     stack before
 5 | invokestatic Integer.valueOf(int)   [int]
 8 | goto 15                             [Integer]
   | ---- jumps here with `Integer`
11 | lconst_1                            []
12 | invokestatic Long.valueOf(long)     [long]
15 | areturn                             [Object]
   | ^^^^^^^                              ^^^^^^ expected `Number`
   = note: `Object` comes from the stack map frame at 15
   = help: recompute the frames with the full class path
)");
}

TEST_CASE("Distant places are set apart, and carets count slots and columns") {
  Finding finding(Rule::OperandType, "wrong");
  finding.file = "A.class";
  finding.offset = 1001;
  finding.mismatch = {Mismatch::Place::Stack, 3, "int", "Größe"};
  finding.related = {{990, "pushed here"}, {4, "not an instruction"}};
  auto listing = std::make_shared<Listing>();
  finding.listing = listing;
  for (uint32_t offset = 990; offset <= 1001; ++offset)
    listing->push_back({offset, "nop"});
  listing->back().stack = {"long", "漢字", "Größe", "a", "b", "c", "d", "e", "f"};
  CHECK(diagnostic_of(finding) == R"(
error[operand-type]: wrong (VerifyError)
    --> A.class
     |       stack before
 990 | nop
     | --- pushed here
 ... |
 998 | nop
 999 | nop
1000 | nop
1001 | nop   [(2 more), Größe, a, b, c, d, e, (1 more)]
     | ^^^              ^^^^^ expected `int`
     = note: at offset 4: not an instruction
)");
  listing->back().stack->resize(3);
  CHECK(StringRef(diagnostic_of(finding))
            .contains("nop   [long, 漢字, Größe]\n     | ^^^                ^^^^^ expected `int`\n"));
}

TEST_CASE("A value that the listing does not show is described instead") {
  Finding finding = wrong_operand();
  finding.mismatch = {Mismatch::Place::Local, 2, "int", "float"};
  CHECK(StringRef(diagnostic_of(finding)).contains("| ^^^^^^^ local 2 holds `float`; expected `int`\n"));
  finding.mismatch = {Mismatch::Place::Stack, 0, "Object", "int"};
  CHECK(
      StringRef(diagnostic_of(finding)).contains("| ^^^^^^^ stack slot 0 holds `int`; expected `Object`\n"));
}

TEST_CASE("Without a listing, the finding's own instruction is shown") {
  Finding finding = use_of_missing("p/Gone", "demo/User");
  finding.method = "<init>(I)V";
  finding.takes_down = 2;
  CHECK(diagnostic_of(finding) == R"(
error[missing-class]: no class `p.Gone` (NoClassDefFoundError)
  --> app.jar!/demo/User.class in User(int)
   |
 3 | new p.Gone
   |     ^^^^^^
   = note: 2 other classes cannot link because of this
)");
}

TEST_CASE("A class that the verifier needs is not shown as an operand") {
  Finding finding = wrong_operand();
  finding.target = "p/Gone";
  CHECK(bare_instruction(finding) == "areturn");
}

TEST_CASE("A fault of format has its byte and its path, and long remarks are wrapped") {
  Finding finding(Rule::AttributeLength, "too long");
  finding.file = "A.class";
  finding.byte_offset = 419;
  finding.path = "methods[3].Code";
  for (int i = 0; i < 10; ++i)
    finding.help += i ? " ninechars" : "ninechars";
  CHECK(diagnostic_of(finding) == R"(
error[attribute-length]: too long (ClassFormatError)
  --> A.class
   = note: at byte 419 (0x1a3) of the file, in `methods[3].Code`
   = help: ninechars ninechars ninechars ninechars ninechars ninechars ninechars ninechars ninechars
           ninechars
)");
}

TEST_CASE("A method's name may hold parentheses") {
  Finding finding = wrong_operand();
  finding.method = "adds (two) numbers(IJ)V";
  CHECK(java_method(finding) == "void adds (two) numbers(int, long)");
  finding.method = "broken(Q";
  CHECK(java_method(finding) == "broken(Q");
}

TEST_CASE("No wrapped line starts as a workflow command does") {
  for (size_t length = 80; length <= 100; ++length) {
    std::string text;
    llvm::raw_string_ostream out(text);
    write_wrapped(out, std::string(length, 'a') + " ::error::b   ::error::c d", 4);
    for (StringRef rest = text; !rest.empty(); rest = rest.split('\n').second)
      CHECK(!starts_with(rest.ltrim(' '), "::"));
    CHECK(StringRef(text).count('\n') == 2);
  }
}

TEST_CASE("A finding's container is its archive or its package root") {
  auto container = [](const char *file) {
    Finding finding = wrong_operand();
    finding.file = file;
    return container_of(finding).str();
  };
  CHECK(container("a.war!/lib/b.jar!/demo/Pick.class") == "a.war!/lib/b.jar");
  CHECK(container("build/classes/demo/Pick.class") == "build/classes");
  CHECK(container("demo/Pick.class") == ".");
  CHECK(container("/demo/Pick.class") == "/");
  CHECK(container("mutants/17.class") == "mutants");
  CHECK(container("xdemo/Pick.class") == "xdemo");
  CHECK(container("whole.jar") == "whole.jar");
}

} // namespace classlint::testing
