#include "tests/support/catch.h"
#include "verifier/base/rule.h"
#include "verifier/base/text.h"
#include "verifier/classfile/modified_utf8.h"
#include "verifier/classfile/names.h"

namespace classlint {

TEST_CASE("names stay text, whatever their bytes") {
  CHECK(printable("a\x1b[31m\n") == "a\\u001b[31m\\u000a");
  CHECK(printable("#[a###[error]") == "#[a###\\u005berror]");
  CHECK(printable("\xC0\x80") == "\\u0000");
  CHECK(printable("\xFF\xE2\x28") == "\\xff\\xe2(");
  CHECK(printable("\xF4\x90\x80\x80") == "\\xf4\\x90\\x80\\x80");
  CHECK(printable("\xE2\x80\xAE") == "\\u202e");
  CHECK(printable("Gr\xC3\xB6\xC3\x9F") == "Gr\xC3\xB6\xC3\x9F");
  CHECK(to_utf8("\xED\xA0\xBD\xED\xB8\x80") == "\xF0\x9F\x98\x80");
  CHECK(to_utf8("\xED\xA0\xBDx\xFF") == "\xEF\xBF\xBDx\xEF\xBF\xBD");
}

TEST_CASE("types and members are spelled as in Java") {
  CHECK(java_class_name("java/lang/String") == "String");
  CHECK(java_class_name("java/lang/ref/Reference") == "java.lang.ref.Reference");
  CHECK(java_type("[[Z") == "boolean[][]");
  CHECK(java_type("Lunclosed") == "Lunclosed");
  CHECK(java_member("p/A", "m", "(BCDFIJS[Lp/B;)V") ==
        "void p.A.m(byte, char, double, float, int, long, short, p.B[])");
  CHECK(java_member("p/A", "<init>", "(I)V") == "p.A(int)");
  CHECK(java_member("", "<clinit>", "()V") == "static {}");
  CHECK(java_member("", "m", "(X") == "m(X");
  CHECK(count_of(2, "class") == "2 classes");
}

TEST_CASE("each rule is found by its name") {
  for (const RuleInfo &row : all_rules())
    CHECK(find_rule(row.name) == row.rule);
  CHECK_FALSE(find_rule("no-such-rule"));
}

TEST_CASE("the vector check for ASCII finds a stray byte anywhere, and none beyond the text") {
  for (size_t size = 0; size < 200; ++size) {
    std::string padded = std::string(size, 'a') + std::string(80, '\xFF');
    for (size_t readable : {size, padded.size()}) {
      REQUIRE(is_ascii_without_nul({padded.data(), size}, readable));
      for (size_t at = 0; at < size; ++at) {
        padded[at] = at % 2 ? '\0' : '\x80';
        if (is_ascii_without_nul({padded.data(), size}, readable))
          FAIL("byte " << at << " of " << size);
        padded[at] = 'a';
      }
    }
  }
}

TEST_CASE("the vector checks of names find punctuation anywhere, and none beyond the name") {
  NameRules rules(Release(Release::newest_known), since::java5);
  for (size_t size = 1; size < 70; ++size) {
    std::string sound = std::string(size, 'a') + std::string(20, '.');
    REQUIRE(rules.is_plain_variable_name({sound.data(), size}, sound.size()));
    for (size_t at = 0; at < size; ++at) {
      for (StringRef mark : {".", ";", "[", "/", "//"}) {
        std::string padded = std::string(sound).replace(at, mark.size(), mark.str());
        StringRef name(padded.data(), size);
        bool is_class_name = mark == "/" && at > 0 && at + 1 < size;
        if (rules.is_plain_variable_name(name, padded.size()) ||
            (rules.objection(name, Grammar::ClassName) == nullptr) != is_class_name)
          FAIL(name.str());
      }
    }
  }
}

TEST_CASE("a release newer than the table has the newest rules and its own class version") {
  Release newest(Release::newest_known), future(Release::newest_known + 5);
  CHECK(future.newest_class_version() == newest.newest_class_version() + 5);
  for (size_t quirk = 0; quirk < static_cast<size_t>(Quirk::Count); ++quirk)
    CHECK(future.has(static_cast<Quirk>(quirk)) == newest.has(static_cast<Quirk>(quirk)));
}

} // namespace classlint
