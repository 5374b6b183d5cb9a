// Which file and line the reports point at.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"
#include "verifier/base/text.h"

namespace classlint::testing {
namespace {

/// A class whose one finding is at that line or, with line 0, is that its superclass is missing.
std::string faulty_class(StringRef name, StringRef source, uint16_t line,
                         const std::string &source_map = "") {
  ClassBuilder built(name, line ? "java/lang/Object" : "q/Gone");
  if (line)
    built.method(
        "run", "()V",
        {.code = "\xB8" + big_endian(built.method_ref("q/Gone", "run", "()V"), 2) + "\xB1", .line = line});
  if (!source.empty())
    built.class_attribute("SourceFile", big_endian(built.utf8(source), 2));
  if (!source_map.empty())
    built.class_attribute("SourceDebugExtension", source_map);
  return built.build();
}

class Repository {
public:
  Repository() { add(".git/HEAD", ""); }

  Repository &add(StringRef path, StringRef contents) {
    folder_.write(path, contents);
    return *this;
  }
  Repository &add_source(StringRef path, const std::string &text = "package p;\nclass C {") {
    return add(path, text + std::string(20, '\n'));
  }
  Repository &add_class(const std::string &folder, uint16_t line = 5) {
    return add(folder + "/p/C.class", faulty_class("p/C", "C.java", line));
  }
  Repository &add_jar(StringRef path, uint16_t line = 5) {
    return add(path, JarBuilder().add("p/C.class", faulty_class("p/C", "C.java", line)).build());
  }

  std::string output(const std::string &script) const { return shell(script, folder_.path().c_str()).out; }
  /// `file:line` of each error, after a space.
  std::string places(const std::string &arguments, const std::string &from = ".") const {
    return output("cd " + from + "; classlint --until resolve --output-format github " + arguments +
                  R"( | sed -n 's/,line=/:/; s/^::error file=\([^,]*\),.*/ \1/p' | tr -d '\n')");
  }

private:
  ScratchFolder folder_;
};

} // namespace

TEST_CASE("Sources are found in the usual layouts, from the repository's root", "[sources]") {
  for (auto [classes, sources] : std::initializer_list<std::pair<std::string, std::string>>{
           {"target/classes", "src/main/java"},
           {"m/target/classes", "m/target/generated-sources/annotations"},
           {"m/build/classes/java/main", "m/build/generated/sources/annotationProcessor/java/main"},
           {"m/target/scala-2.13/classes", "m/target/scala-2.13/src_managed/main"},
           {"out/production/m", "m/src"},
           {"m/flat", "m/flat"}}) {
    Repository repository;
    repository.add("m/pom.xml", "").add_class(classes).add_source(sources + "/p/C.java");
    CHECK(repository.places("../" + classes, "m") == " " + sources + "/p/C.java:5");
  }
}

TEST_CASE("Each module and source set gets its own file", "[sources]") {
  Repository repository;
  for (const char *folder : {"a/src/main/java", "a/src/test/java", "a/src/main/java11", "b/src/main/java"})
    repository.add_source(std::string(folder) + "/p/C.java");
  repository.add_class("a/target/classes")
      .add_class("a/target/test-classes")
      .add_class("a/build/classes/java/java11");
  repository.add_class("b/build/classes/java/main")
      .add_jar("b/build/libs/b.jar")
      .add_jar("dist/b-1.2.jar")
      .add_jar("dist/all.jar");
  for (const char *given : {"", " --source-path a/src:b/src/main/java", " --source-path a/src"}) {
    auto place = [&](const std::string &input) { return repository.places(input + given); };
    INFO(given);
    CHECK(place("a/target/classes") == " a/src/main/java/p/C.java:5");
    CHECK(place("a/target/test-classes") == " a/src/test/java/p/C.java:5");
    CHECK(place("a/build/classes/java/java11") == " a/src/main/java11/p/C.java:5");
    CHECK(place("b/build/classes/java/main") == " b/src/main/java/p/C.java:5");
    CHECK(place("b/build/libs/b.jar") == " b/src/main/java/p/C.java:5");
  }
  CHECK(repository.places("dist/b-1.2.jar") == " b/src/main/java/p/C.java:5");
  CHECK(repository.places("dist/all.jar") == " dist/all.jar");
}

TEST_CASE("A file that only looks like the source is not pointed at", "[sources]") {
  CHECK(Repository()
            .add_class("out")
            .add_source("src/a/p/C.java", "// package p;\npackage a.p; class C {")
            .places("out") == " out/p/C.class");
  CHECK(Repository()
            .add("b/pom.xml", "")
            .add_class("b/target/classes")
            .add_source("a/src/p/C.java")
            .places("b") == " b/target/classes/p/C.class");
  CHECK(Repository().add_class("target/test-classes").add_source("src/main/java/p/C.java").places("target") ==
        " target/test-classes/p/C.class");
  Repository patched;
  patched.add_source("src/p/C.java")
      .add_jar("lib/long.jar", 500)
      .add_jar("lib/other.jar", 6)
      .add_jar("own.jar");
  CHECK(patched.places("lib/long.jar") == " lib/long.jar");
  patched.add_class("target/classes");
  CHECK(patched.places("lib/other.jar") == " lib/other.jar");
  CHECK(patched.places("own.jar") == " src/p/C.java:5");
}

TEST_CASE("Each language's files are known by what they declare", "[sources]") {
  struct Case {
    std::string name, path, text;
  };
  for (const Case &one : std::initializer_list<Case>{
           {"a/b/UtilKt", "src/main/kotlin/x/y/Util.kt",
            "@file:Suppress(\"package c\")\r\npackage a.`b`\r\nfun f() {}"},
           {"a/b/Named", "src/jvmMain/kotlin/Util.kt", "\xEF\xBB\xBF@file:JvmName(\"Named\")\npackage a.b"},
           {"a/b/Second$", "src/main/scala/All.scala", "package a\npackage b\nclass First\nobject Second"},
           {"a/b/package$", "src/main/scala/a/b/package.scala", "package a\n\npackage object b {"},
           {"a/run$_closure1", "src/main/groovy/a/run.groovy", "#!/usr/bin/env groovy\npackage a\nprintln 1"},
           {"my_app/core$go", "src/my_app/core.clj", "(ns ^:x my-app.core)"}}) {
    Repository repository;
    repository.add("out/" + one.name + ".class", faulty_class(one.name, simple_name_of(one.path), 7));
    repository.add_source("src/" + simple_name_of(one.path).str(), "package other\nclass Second");
    CHECK(repository.add_source(one.path, one.text).places("out") == " " + one.path + ":7");
  }
}

TEST_CASE("A finding without a line points at the declaration", "[sources]") {
  Repository repository;
  repository.add_source("src/p/C.java",
                        "package p;\n/* class C\n class D */\nclass C {\n  D d;\n  class D {");
  repository.add("out/p/C.class", faulty_class("p/C", "", 0))
      .add("out/p/C$D.class", faulty_class("p/C$D", "C.java", 0));
  CHECK(repository.places("out/p/C.class 'out/p/C$D.class'") == " src/p/C.java:4 src/p/C.java:6");
}

TEST_CASE("A method without lines is found by its name, unless that is used twice", "[sources]") {
  ClassBuilder built("p/C");
  for (const char *name : {"once", "twice"})
    built.method(name, "()V", {"\xB8" + big_endian(built.method_ref("q/Gone", "run", "()V"), 2) + "\xB1"});
  Repository repository;
  repository.add("out/p/C.class", built.build());
  repository.add_source("src/p/C.java",
                        "package p;\rclass C {\r\n// once()\nvoid once() { twice(); }\nvoid twice() {");
  CHECK(repository.places("out") == " src/p/C.java:4 src/p/C.java:2");
}

TEST_CASE("Code that Kotlin has inlined is reported at the call", "[sources]") {
  std::string inlined =
      "SMAP\nMain.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Main.kt\np/MainKt\n+ 2 Lib.kt\nq/LibKt\n"
      "*L\n1#1,21:1\n3#2,4:22\n*S KotlinDebug\n*F\n+ 1 Main.kt\np/MainKt\n*L\n8#1:22,4\n*E\n";
  std::string copied =
      "SMAP\nLib.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Lib.kt\nq/LibKt$by$1\n+ 2 Main.kt\np/MainKt\n"
      "*L\n1#1,328:1\n11#2,2:329\n*E\n";
  Repository repository;
  repository.add_source("src/Main.kt", "package p").add_source("src/Lib.kt", "package p");
  auto place = [&](const std::string &bytes) {
    return repository.add("out/X.class", bytes).places("out/X.class");
  };
  CHECK(place(faulty_class("p/MainKt", "Main.kt", 24, inlined)) == " src/Main.kt:8");
  CHECK(place(faulty_class("p/MainKt", "Main.kt", 13, inlined)) == " src/Main.kt:13");
  CHECK(place(faulty_class("p/MainKt$f$$inlined$by$1", "Lib.kt", 330, copied)) == " src/Main.kt:12");
  CHECK(place(faulty_class("p/MainKt$f$$inlined$by$1", "Lib.kt", 2, copied)) == " src/Main.kt");
  CHECK(place(faulty_class("p/MainKt", "Main.kt", 99, "*S Kotlin\n*F\n+ 1\n*L\n#,:,0\n1#7,9:90,0")) ==
        " src/Main.kt");
}

TEST_CASE("full and concise print real paths only with --source-path", "[sources]") {
  Repository repository;
  repository.add_class("m/out").add_source("m/src/p/C.java").add_source("elsewhere/p/C.java");
  CHECK(has(repository.output("classlint m/out"), "m/out/p/C.class (C.java:5) in"));
  CHECK(has(repository.output("classlint m/out --source-path absent --source-path m/src"),
            "(m/src/p/C.java:5) in"));
  CHECK(starts_with(
      repository.output(
          "rm -r m/src/p; cd m; classlint out --source-path ../elsewhere --output-format concise"),
      "out/p/C.class: ../elsewhere/p/C.java:5: run@0: "));
}

} // namespace classlint::testing
