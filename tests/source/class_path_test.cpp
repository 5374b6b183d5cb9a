#include "tests/source/samples.h"

#include <sys/stat.h>
#include <unistd.h>

namespace classlint::testing {

TEST_CASE_METHOD(PathFixture, "The first copy on the class path wins, in a jar or a folder") {
  write("input.jar", jar_of("p/A", "input"));
  write("one.jar", JarBuilder()
                       .add("p/A.class", class_named("p/A", "one"))
                       .add("p/B.class", class_named("p/B", "one"))
                       .build());
  for (StringRef name : {"p/A", "p/B", "p/C"})
    write_class("classes", name, "classes");
  write("two.jar", jar_of("p/C", "two"));
  open({"input.jar"}, {"one.jar", "classes", "two.jar"});
  CHECK(Texts{found("p/A"), found("p/B"), found("p/C"), found("p/D")} ==
        Texts{"input", "one", "classes", "absent"});

  const Entry *looked_up = class_path->find("p/C");
  CHECK(looked_up == class_path->find("p/C"));
  CHECK(looked_up->input == Entry::not_an_input);
  CHECK(relative(file_of(*looked_up)) == "classes/p/C.class");
  CHECK(relative(looked_up->source->path()) == "classes");
  CHECK(looked_up->source->manifest() == nullptr);

  Texts indexed;
  class_path->for_each_entry([&](const Entry &entry) { indexed.push_back(mark_of(&entry)); });
  CHECK(indexed == Texts{"input", "one", "one", "two"});
}

TEST_CASE_METHOD(PathFixture, "The copies of a class come in class-path order, from jars and folders") {
  for (const char *mark : {"one", "two", "three", "four"})
    write(std::string(mark) + ".jar", jar_of("p/A", mark));
  write_class("classes", "p/A", "classes");
  write("other.jar", jar_of("p/B", "other"));
  open({"one.jar"}, {"two.jar", "other.jar", "classes", "three.jar", "four.jar"});
  auto copies_of = [&](StringRef name) {
    Texts marks;
    for (const Entry *copy : class_path->copies_of(name))
      marks.push_back(mark_of(copy));
    return marks;
  };
  CHECK(copies_of("p/A") == Texts{"one", "two", "classes", "three", "four"});
  CHECK(copies_of("p/B") == Texts{"other"});
  CHECK(copies_of("p/C").empty());
}

TEST_CASE_METHOD(PathFixture, "No class name leads out of a folder of dependencies") {
  write_class("classes", "A");
  write_class(".", "Outside");
  open({}, {"classes"});
  for (const std::string &name : {std::string("../Outside"), path_of("Outside"), std::string()})
    CHECK(found(name) == "absent");
}

TEST_CASE_METHOD(PathFixture, "A class file given by itself has the name that it declares") {
  write("Any.class", class_named("p/A", "any"));
  write("crash-1", class_named("p/B", "crash"));
  write("Empty.class", "");
  write("Cut.class", class_named("p/C").substr(0, 20));
  write("module-info.class", "");
  open({"Any.class", "crash-1", "Empty.class", "Cut.class", "module-info.class"});
  CHECK(files() == Texts{"Any.class", "crash-1", "Empty.class", "Cut.class"});
  CHECK(names() == Texts{"p/A", "p/B", "", ""});
  CHECK(Texts{found("p/A"), found("p/B"), found("")} == Texts{"any", "crash", "absent"});
  CHECK(relative(class_path->inputs()[0]->source->path()) == "Any.class");
}

TEST_CASE_METHOD(PathFixture, "A file counts once, however often it is given") {
  write("lib/a.jar", jar_of("p/A"));
  link("alias.jar", "lib/a.jar");
  write_class("classes", "p/B");
  write_class("classes", "p/C");
  open({"lib/a.jar", "alias.jar", "lib", "classes", "classes/p", "classes/", "classes/p/C.class",
        "classes/p/C.class"},
       {"lib/a.jar", "lib/*", "classes"});
  CHECK(files() == Texts{"lib/a.jar!/p/A.class", "classes/p/B.class", "classes/p/C.class"});
  size_t copies = 0;
  class_path->for_each_entry([&](const Entry &) { ++copies; });
  CHECK(copies == 3);
}

TEST_CASE_METHOD(PathFixture, "A wildcard stands for a folder's jars") {
  write("lib/b.JAR", jar_of("p/A", "b"));
  write("lib/c.jar", jar_of("p/A", "c"));
  write("lib/a.zip", jar_of("p/A", "zip"));
  write("lib/._a.jar", "litter");
  write("lib/a.jar/nested.jar", jar_of("p/A", "nested"));
  open({}, {"lib/*"});
  CHECK(found("p/A") == "b");
  open({"lib/*"});
  CHECK(files() == Texts{"lib/b.JAR!/p/A.class", "lib/c.jar!/p/A.class"});
  CHECK(problems().empty());
}

TEST_CASE_METHOD(PathFixture, "Unusable inputs are problems, and the rest is still listed") {
  write("good.jar", jar_of("p/A"));
  REQUIRE(mkfifo(path_of("pipe.jar").c_str(), 0600) == 0);
  REQUIRE(truncate(write("Huge.class", "").c_str(), (64 << 20) + 1) == 0);
  write("empty/readme.txt", "");
  open({"absent.jar", "empty/*", "pipe.jar", "Huge.class", "good.jar"});
  CHECK(files() == Texts{"good.jar!/p/A.class"});
  CHECK(problems() == Texts{"absent.jar: no such file or directory", "empty/*: no jar matches",
                            "pipe.jar: not a regular file",
                            "Huge.class: its 67,108,865 bytes are over the limit of 64 MiB for a class"});
}

TEST_CASE_METHOD(PathFixture, "On the class path, only a missing or damaged archive is a problem") {
  write("damaged.jar", "");
  write("parent.pom", "<project/>");
  write("A.class", class_named("A"));
  open({}, {"absent.jar", "damaged.jar", "build/resources/main", "nowhere/*", "parent.pom", "A.class"});
  CHECK(problems() ==
        Texts{"absent.jar: no such file or directory", "damaged.jar: not a jar: the file is empty"});
  CHECK(warnings() == Texts{"build/resources/main: no such file or directory",
                            "nowhere/: no such file or directory",
                            "parent.pom: not a jar: it is HTML or XML, such as a failed download leaves",
                            "A.class: not a jar: it is a class file"});
}

TEST_CASE_METHOD(PathFixture, "Isolated inputs are listed under any names, and are not found") {
  write("mutants/1.class", class_named("p/A"));
  write("mutants/.more/2.class", class_named("p/A"));
  write("both.jar", jar_of("p/B", "both"));
  isolate = true;
  open({"mutants", "both.jar"}, {"both.jar"});
  CHECK(files() == Texts{"mutants/1.class", "mutants/.more/2.class", "both.jar!/p/B.class"});
  CHECK(Texts{found("p/A"), found("1"), found("p/B")} == Texts{"absent", "absent", "both"});
  CHECK(class_path->find("p/B")->input == Entry::not_an_input);
}

TEST_CASE_METHOD(PathFixture, "The class path is the same on any number of threads") {
  for (int i = 0; i < 40; ++i) {
    std::string number = std::to_string(i);
    write("all/" + number + "/a.jar", jar_of("p/A", number));
    write_class("all/" + number, "q/B" + number);
  }
  threads = 1;
  open({"all"});
  Texts expected = files();
  CHECK(expected.size() == 80);
  threads = 8;
  open({"all"});
  CHECK(files() == expected);
  CHECK(found("p/A") == "0");
}

TEST_CASE_METHOD(PathFixture, "A folder's package roots are inferred") {
  write_class("build/classes/java/main", "p/A");
  write_class("build/classes/java/main", "p/q/B");
  write_class("build/classes/kotlin/main", "C");
  write("build/classes/java/main/r/Damaged.class", "");
  write("build/tmp/Other.class", class_named("p/D"));
  open({"build//"});
  CHECK(names() == Texts{"p/A", "p/q/B", "r/Damaged", "C", "tmp/Other"});
  CHECK(files()[0] == "build/classes/java/main/p/A.class");
}

TEST_CASE_METHOD(PathFixture, "A folder that is itself a package keeps its classes' names") {
  write_class("classes", "p/q/A", "a");
  link("alias", "classes/p/q");
  open({GENERATE("classes/p", "classes/p/q", "alias")});
  CHECK(found("p/q/A") == "a");
}

TEST_CASE_METHOD(PathFixture, "A class in the wrong place has the name that its path implies") {
  write_class("out/old", "p/A");
  write_class("out/q", "A");
  write_class("out", "q/B");
  write_class("out/BOOT-INF/classes", "p/C");
  open({"out"});
  CHECK(names() == Texts{"old/p/A", "q/A", "q/B", "p/C"});
}

TEST_CASE_METHOD(PathFixture, "Litter, metadata and hidden folders are passed over") {
  write_class("classes", "p/A");
  for (StringRef name : {"p/._A", "__MACOSX/p/A", ".git/A", "module-info", "META-INF/versions/9/p/A"})
    write_class("classes", name);
  REQUIRE(mkfifo(path_of("classes/Pipe.class").c_str(), 0600) == 0);
  open({"classes"});
  CHECK(names() == Texts{"p/A"});
}

TEST_CASE_METHOD(PathFixture, "Links are followed, but never in a circle or upwards") {
  write_class("work/classes", "p/A");
  write_class("work/sibling", "r/C");
  write_class("elsewhere", "q/B");
  link("work/classes/a-second-name", "p");
  link("work/classes/p/loop", "..");
  link("work/classes/up", "..");
  link("work/classes/q", "../../elsewhere/q");
  link("work/classes/p/Dangling.class", "nowhere");
  open({"work/classes"});
  CHECK(names() == Texts{"p/A", "p/Dangling", "q/B"});
  CHECK(found("p/Dangling") == "no such file or directory");
}

} // namespace classlint::testing
