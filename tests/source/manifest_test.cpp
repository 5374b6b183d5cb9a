#include "loader/source/manifest.h"
#include "tests/source/samples.h"

namespace classlint::testing {

/// The value of the attribute `A`, or the manifest's fault.
static std::string attribute_a(const std::string &text, unsigned release = 17) {
  tl::expected<Manifest, std::string> manifest = Manifest::parse(text, Release(release));
  return manifest ? manifest->value("A").str() : manifest.error();
}

static Manifest parsed(const std::string &text) {
  return Manifest::parse(text, Release(17)).value();
}

TEST_CASE("A manifest's headers are read as the JVM reads them") {
  CHECK(attribute_a("A: one\r\n") == "one");
  CHECK(attribute_a("a: one\n") == "one");
  CHECK(attribute_a("B: x\rA: one\r") == "one");
  CHECK(attribute_a("B: x\rA: one\r", 8).empty());
  CHECK(attribute_a("A: o\r\n n\r\n  e\r\n", GENERATE(8, 17)) == "on e");
  CHECK(attribute_a("A: one\nA: two\n") == "two");
  CHECK(attribute_a("B: x\n\n\nName: p/\nA: one\n").empty());
  CHECK(attribute_a("A: " + std::string(508, 'x') + "\n") == std::string(508, 'x'));
}

TEST_CASE("A last header with no line break is dropped") {
  CHECK(attribute_a("A: one").empty());
  CHECK(attribute_a("A: one\n more").empty());
  CHECK(attribute_a("A: one\nnonsense") == "one");
}

TEST_CASE("A manifest's fault is named with its line") {
  CHECK(attribute_a("A: one\nB:two\n more\n") == "line 2 is not of the form `Name: value`");
  CHECK(attribute_a("A\n : one\n") == "line 1 is not of the form `Name: value`");
  CHECK(attribute_a(" A: one\n") == "line 1 continues no header");
  CHECK(attribute_a("\xEF\xBB\xBF"
                    "A: one\n") == "line 1 starts with a byte-order mark");
  CHECK(attribute_a("A.B: one\n") == "line 1 has an illegal header name");
  CHECK(attribute_a(std::string(71, 'A') + ": one\n") == "line 1 has an illegal header name");
  CHECK(attribute_a("A: " + std::string(509, 'x') + "\n") == "line 1 is longer than 512 bytes");
  CHECK(attribute_a("A: one\n\nB: two\n") == "line 3 follows a blank line, so it must start with `Name: `");
}

TEST_CASE("Multi-Release must be `true`, in any case, and nothing more") {
  CHECK(parsed("multi-release: TRUE\n").is_multi_release());
  CHECK_FALSE(parsed("Multi-Release: true \n").is_multi_release());
  CHECK_FALSE(parsed("Multi-Release: tr\n ue\n").is_multi_release());
  CHECK_FALSE(parsed("A: b\n\nName: c\nMulti-Release: true\n").is_multi_release());
}

TEST_CASE("A package's own section overrides `Sealed`") {
  Manifest manifest = parsed("Sealed: true\n\nName: p/q/\nSealed: false\n");
  CHECK(manifest.seals("p"));
  CHECK_FALSE(manifest.seals("p/q"));
  CHECK_FALSE(manifest.seals(""));
  CHECK(parsed("A: b\n\nName: p/\nSealed: TRUE\n").seals("p"));
}

TEST_CASE("Class-Path holds URLs") {
  auto paths = [](const std::string &urls) {
    return parsed("Class-Path: " + urls + "\n").class_path("/app/lib");
  };
  CHECK(paths("a.jar\tb%20c.jar  ../d.jar#part") ==
        Texts{"/app/lib/a.jar", "/app/lib/b c.jar", "/app/d.jar"});
  CHECK(paths(". .. classes/ /") == Texts{"/app/lib/", "/app/", "/app/lib/classes/", "/"});
  CHECK(paths("file:/a.jar file:///b.jar FILE://localhost/c.jar file:d.jar") ==
        Texts{"/a.jar", "/b.jar", "/c.jar", "/app/lib/d.jar"});
  CHECK(paths("https://example.org/a.jar file://example.org/b.jar %zz.jar 100% a%00.jar #").empty());
  CHECK(parsed("Class-Path: a.jar https://example.org/b.jar 1:c.jar\n").malformed_url().empty());
  CHECK(parsed("Class-Path: a.jar C:/b.jar\n").malformed_url().str() == "C:/b.jar");
}

TEST_CASE_METHOD(PathFixture, "Class-Path is followed from the real jar, and searched right after it") {
  write("store/app.jar", JarBuilder().manifest("Class-Path: absent.jar one.jar classes/ other\n").build());
  write("store/one.jar", JarBuilder().manifest("Class-Path: app.jar deep/two.jar\n").build());
  write("store/deep/two.jar", jar_of("p/A", "two"));
  write_class("store/classes", "p/A", "classes");
  write_class("store/classes", "p/B", "classes");
  write_class("store/other", "p/C");
  write("later.jar", jar_of("p/B", "later"));
  link("app.jar", "store/app.jar");
  open({"app.jar", "later.jar"});
  CHECK(files() == Texts{"later.jar!/p/B.class"});
  CHECK(found("p/A") == "two");
  CHECK(found("p/B") == "classes");
  CHECK(found("p/C") == "absent");
  CHECK(problems().empty());
  CHECK(warnings().empty());
}

TEST_CASE_METHOD(PathFixture, "An input that a manifest names moves up, and is still an input") {
  write("a.jar", JarBuilder().manifest("Class-Path: c.jar\n").build());
  write("b.jar", jar_of("p/A", "b"));
  write("c.jar", jar_of("p/A", "c"));
  open({"a.jar", "b.jar", "c.jar"});
  CHECK(files() == Texts{"c.jar!/p/A.class", "b.jar!/p/A.class"});
  CHECK(found("p/A") == "c");
}

TEST_CASE_METHOD(PathFixture, "A jar index turns Class-Path off up to release 17") {
  write("a.jar", JarBuilder().manifest("Class-Path: b.jar\n").add("META-INF/INDEX.LIST", "").build());
  write("b.jar", jar_of("p/A", "b"));
  release = GENERATE(17, 21);
  open({"a.jar"});
  CHECK(found("p/A") == (release == 17 ? "absent" : "b"));
}

TEST_CASE_METHOD(PathFixture, "A bad manifest hides classes, and is named") {
  JarBuilder jar = JarBuilder().add("p/A.class", class_named("p/A")).add("B.class", class_named("B"));
  write("packages.jar", JarBuilder(jar).manifest("nonsense\n").build());
  write("whole.jar", JarBuilder(jar).manifest("Class-Path: a.jar\nnonsense\n").build());
  write("url.jar", JarBuilder(jar).manifest("Class-Path: C:/a.jar\n").build());
  write("corrupt.jar",
        jar.add({.name = "meta-inf/manifest.mf", .contents = "A", .packed_data = "\xFF"}).build());
  open({"packages.jar", "whole.jar", "url.jar", "corrupt.jar"});
  CHECK(files() == Texts{"packages.jar!/B.class"});
  CHECK(
      problems() ==
      Texts{"packages.jar: the JVM loads no class of a named package from this archive: in its manifest, "
            "line 2 is not of the form `Name: value`",
            "whole.jar: the JVM skips this archive: in its manifest, line 3 is not of the form `Name: value`",
            "url.jar: the JVM skips this archive: `C:/a.jar` in its manifest's `Class-Path` is not a URL",
            "corrupt.jar!/meta-inf/manifest.mf: the JVM cannot read this entry: its compressed data is "
            "corrupt"});
}

static JarBuilder versioned_jar() {
  JarBuilder jar;
  for (std::string version : {"17", "7", "8", "010", "12", "x", "99999999999"})
    jar.add("META-INF/versions/" + version + "/p/A.class", class_named("p/A", version));
  return jar.add("p/A.class", class_named("p/A", "base"))
      .add("META-INF/versions/16/p/B.class", class_named("p/B", "16"))
      .add("META-INF/versions/9/module-info.class", "")
      .add("META-INF/versions/8/p/C.class", class_named("p/C", "8"));
}

TEST_CASE_METHOD(PathFixture, "The release selects among a multi-release jar's entries") {
  write("a.jar", versioned_jar().manifest("Multi-Release: true\n").build());
  auto selected = [&](unsigned target) {
    release = target;
    open({"a.jar"});
    return Texts{found("p/A"), found("p/B"), found("p/C")};
  };
  CHECK(selected(8) == Texts{"base", "absent", "absent"});
  CHECK(selected(11) == Texts{"base", "absent", "absent"});
  CHECK(selected(16) == Texts{"12", "16", "8"});
  CHECK(selected(25) == Texts{"17", "16", "8"});
  CHECK(files() == Texts{"a.jar!/META-INF/versions/17/p/A.class", "a.jar!/META-INF/versions/8/p/C.class",
                         "a.jar!/META-INF/versions/16/p/B.class"});
  CHECK(class_path->findings().empty());
  CHECK(class_path->inputs()[0]->source->manifest()->is_multi_release());
}

TEST_CASE_METHOD(PathFixture, "Versions in a jar that is not multi-release get one note") {
  write("a.jar", versioned_jar().build());
  open({"a.jar"});
  CHECK(files() == Texts{"a.jar!/p/A.class"});
  REQUIRE(class_path->findings().size() == 1);
  CHECK(class_path->findings()[0].rule == Rule::IgnoredVersions);
  CHECK(relative(class_path->findings()[0].file) == "a.jar");
  open({}, {"a.jar"});
  CHECK(class_path->findings().empty());
}

} // namespace classlint::testing
