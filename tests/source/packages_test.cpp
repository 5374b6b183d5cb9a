#include "tests/source/samples.h"

namespace classlint::testing {

TEST_CASE_METHOD(PathFixture,
                 "A Spring Boot jar is its launcher, its classes, and its libraries in index order") {
  write("app.jar", JarBuilder()
                       .store("BOOT-INF/lib/unlisted.jar", jar_of("q/B", "unlisted"))
                       .store("BOOT-INF/lib/b.jar", "replaced by the later entry")
                       .store("BOOT-INF/lib/b.jar", jar_of("q/B", "b"))
                       .store("BOOT-INF/lib/c.jar", jar_of("q/B", "c"))
                       .add("BOOT-INF/classes/p/A.class", class_named("p/A", "app"))
                       .add("BOOT-INF/classes/META-INF/X.class", "")
                       .add("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/c.jar\"\r\n- \"b.jar\"\n")
                       .add("boot/Launcher.class", class_named("boot/Launcher"))
                       .build("#!/bin/sh\n"));
  open({"app.jar"});
  CHECK(files() == Texts{"app.jar!/boot/Launcher.class", "app.jar!/BOOT-INF/classes/p/A.class",
                         "app.jar!/BOOT-INF/lib/c.jar!/q/B.class", "app.jar!/BOOT-INF/lib/b.jar!/q/B.class",
                         "app.jar!/BOOT-INF/lib/unlisted.jar!/q/B.class"});
  CHECK(Texts{found("p/A"), found("q/B")} == Texts{"app", "c"});
  CHECK(problems().empty());

  open({}, {"app.jar"});
  CHECK(Texts{found("p/A"), found("q/B")} == Texts{"absent", "absent"});
}

TEST_CASE_METHOD(PathFixture, "An unpacked Spring Boot jar follows its index too") {
  write("app/BOOT-INF/lib/a.jar", jar_of("q/B", "a"));
  write("app/BOOT-INF/lib/b.jar", jar_of("q/B", "b"));
  write("app/BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/b.jar\"\n- \"BOOT-INF/lib/a.jar\"\n");
  open({"app"});
  CHECK(found("q/B") == "b");
}

TEST_CASE_METHOD(PathFixture, "An ear is its libraries, and then its modules") {
  std::string war = JarBuilder()
                        .add("WEB-INF/lib/a.jar", jar_of("p/A", "library"))
                        .add("WEB-INF/classes/p/A.class", class_named("p/A", "web"))
                        .build();
  write("app.ear", JarBuilder().add("web.war", war).add("lib/shared.jar", jar_of("p/B")).build());
  open({"app.ear"});
  CHECK(files() == Texts{"app.ear!/lib/shared.jar!/p/B.class", "app.ear!/web.war!/WEB-INF/classes/p/A.class",
                         "app.ear!/web.war!/WEB-INF/lib/a.jar!/p/A.class"});
  REQUIRE(class_path->search_paths().size() == 3);
  CHECK(class_path->search_paths()[2].parent == 1);
  CHECK(mark_of(class_path->find("p/A", 2)) == "web");
  CHECK(class_path->find("p/B", 1) != nullptr);
  CHECK(class_path->find("p/A") == nullptr);
}

TEST_CASE_METHOD(PathFixture, "A jar that is only a resource is checked, and shadows nothing") {
  write("app.jar", JarBuilder().add("tools/agent.jar", jar_of("p/A", "resource")).build());
  write("lib.jar", jar_of("p/A", "library"));
  open({"app.jar"}, {"lib.jar"});
  CHECK(files() == Texts{"app.jar!/tools/agent.jar!/p/A.class"});
  CHECK(found("p/A") == "library");
}

TEST_CASE_METHOD(PathFixture, "A jmod's classes are under `classes/`") {
  write("a.jmod", std::string("JM\1\0", 4) + JarBuilder()
                                                 .add("classes/p/A.class", class_named("p/A", "jmod"))
                                                 .add("classes/module-info.class", "")
                                                 .add("lib/B.class", "")
                                                 .add("lib/b.jar", "")
                                                 .build());
  open({"a.jmod"});
  CHECK(files() == Texts{"a.jmod!/classes/p/A.class"});
  CHECK(found("p/A") == "jmod");
  CHECK(problems().empty());
}

TEST_CASE_METHOD(PathFixture, "A damaged part of a package is named, and the rest is listed") {
  write("app.war", JarBuilder()
                       .add("WEB-INF/lib/bad.jar", "text")
                       .add({.name = "WEB-INF/lib/huge.jar", .declared_size = (1 << 30) + 1})
                       .add({.name = "WEB-INF/classpath.idx", .contents = "x", .offset = 1})
                       .add("WEB-INF/lib/good.jar", jar_of("p/A"))
                       .build());
  open({"app.war"});
  CHECK(names() == Texts{"p/A"});
  CHECK(problems() ==
        Texts{"app.war!/WEB-INF/lib/huge.jar: it takes the nested archives of one file past the limit of "
              "1024 MiB",
              "app.war!/WEB-INF/classpath.idx: the JVM cannot read this entry: its local header is damaged",
              "app.war!/WEB-INF/lib/bad.jar: not a jar: it has no zip directory"});
}

TEST_CASE_METHOD(PathFixture, "Archives nest up to the limit") {
  unsigned depth = GENERATE(8, 9);
  std::string archive = jar_of("p/A");
  for (unsigned i = 0; i < depth; ++i)
    archive = JarBuilder().add("a.jar", archive).build();
  write("app.jar", archive);
  open({"app.jar"});
  CHECK(names().size() == (depth == 8 ? 1 : 0));
  REQUIRE(problems().size() == (depth == 8 ? 0 : 1));
  CHECK((depth == 8 || ends_with(problems()[0], "a.jar: archives are nested deeper than the limit of 8")));
}

TEST_CASE_METHOD(PathFixture, "Nested archives may not share their bytes") {
  std::string inner = JarBuilder().store("data", std::string(5000, 'x')).build();
  std::string archive = JarBuilder().store("a.jar", inner).store("b.jar", "").build();
  size_t last_record = archive.rfind("PK\1\2");
  archive.replace(last_record + 20, 4, little_endian(inner.size(), 4));
  archive.replace(last_record + 42, 4, little_endian(0, 4));
  write("app.jar", archive);
  open({"app.jar"});
  CHECK(problems() == Texts{"app.jar!/b.jar: it overlaps another entry of its archive"});
}

TEST_CASE_METHOD(PathFixture, "The copies that a build makes of a class count once") {
  write_class("target/classes", "p/A", "new");
  write_class("target/app/WEB-INF/classes", "p/A", "new");
  write("target/app/WEB-INF/lib/b.jar", jar_of("q/B"));
  write("target/app.war", JarBuilder()
                              .add("WEB-INF/classes/p/A.class", class_named("p/A", "new"))
                              .add("WEB-INF/lib/b.jar", jar_of("q/B"))
                              .build());
  write("target/stale.jar", jar_of("p/A", "old"));
  write("outside.jar", jar_of("p/A", "new"));
  open({"target", "outside.jar"});
  CHECK(files() == Texts{"target/classes/p/A.class", "target/app.war!/WEB-INF/lib/b.jar!/q/B.class",
                         "target/stale.jar!/p/A.class", "outside.jar!/p/A.class"});
  size_t copies = 0;
  class_path->for_each_entry([&](const Entry &) { ++copies; });
  CHECK(copies == 4);
}

TEST_CASE_METHOD(PathFixture,
                 "Equal classes in a folder of libraries are separate, unless Gradle built them") {
  std::string folder = GENERATE("lib", "build/libs");
  write(folder + "/a.jar", jar_of("p/A"));
  write(folder + "/b.jar", jar_of("p/A"));
  open({folder});
  CHECK(files().size() == (folder == "lib" ? 2 : 1));
}

} // namespace classlint::testing
