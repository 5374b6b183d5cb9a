#include "tests/source/samples.h"

namespace classlint::testing {
namespace {

struct ZipFixture : PathFixture {
  const std::string sample = class_named("p/A", "first");

  JarBuilder jar() const { return JarBuilder().add("p/A.class", sample); }
  JarBuilder::Item item() const { return {"p/A.class", sample}; }

  /// The mark of `p/A` in the archive, or why the archive is refused.
  std::string outcome(const std::string &archive) {
    class_path.reset();
    write("a.jar", archive);
    open({"a.jar"});
    return class_path->problems().empty() ? found("p/A") : class_path->problems().front().message;
  }
  std::string outcome(JarBuilder::Item entry) { return outcome(JarBuilder().add(std::move(entry)).build()); }
  std::string outcome_beside(JarBuilder::Item other) { return outcome(jar().add(std::move(other)).build()); }
};

const std::string skips = "the JVM skips this archive: ", unreadable = "the JVM cannot read this entry: ";
const std::string launch_script = "#!/bin/sh\nexec java -jar $0\n";

std::string with_entry_count(std::string archive, uint16_t count) {
  return archive.replace(archive.size() - 12, 2, little_endian(count, 2));
}

} // namespace

TEST_CASE_METHOD(ZipFixture, "An archive may be stored, deflated or zip64, with bytes around it") {
  CHECK(outcome(jar().build()) == "first");
  CHECK(files() == Texts{"a.jar!/p/A.class"});
  CHECK(class_path->inputs()[0]->size == sample.size());
  CHECK(relative(class_path->inputs()[0]->source->path()) == "a.jar");
  CHECK(outcome(JarBuilder().store("p/A.class", sample).build()) == "first");
  CHECK(outcome(jar().zip64().build()) == "first");
  CHECK(outcome(jar().zip64().build(launch_script)) == "first");
  CHECK(outcome(jar().build(launch_script)) == "first");
  CHECK(outcome(launch_script + jar().build()) == "first");
  CHECK(outcome(jar().build() + "trailing bytes") == "first");
  CHECK(outcome(jar().comment(std::string(65535, '.')).build()) == "first");
  CHECK(outcome(jar().comment("PK\5\6" + std::string(30, '.')).build()) == "first");
  CHECK(outcome(JarBuilder().build()) == "absent");
}

TEST_CASE_METHOD(ZipFixture, "A file that is no archive is named for what it is") {
  auto cause = [&](const std::string &contents) { return outcome(contents).substr(sizeof "not a jar:"); };
  CHECK(cause("") == "the file is empty");
  CHECK(cause(jar().build().substr(0, 60)) == "it has no zip directory at its end, so it may be truncated");
  CHECK(cause("\n<html>404</html>") == "it is HTML or XML, such as a failed download leaves");
  CHECK(cause("version https://git-lfs.github.com/spec/v1\n") ==
        "it is a Git LFS pointer; `git lfs pull` fetches the real file");
  CHECK(cause("\x1F\x8B\x08") == "it is compressed with gzip");
  CHECK(cause("plain text") == "it has no zip directory");
}

TEST_CASE_METHOD(ZipFixture, "A damaged directory spoils the archive") {
  std::string archive = jar().build();
  size_t record = archive.find("PK\1\2");
  CHECK(outcome(archive.substr(10)) == skips + "its zip directory lies outside the file");
  CHECK(outcome(std::string(archive).replace(record, 2, "XX")) == skips + "its zip directory is damaged");
  CHECK(outcome(std::string(archive).replace(record + 28, 1, "\x7F")) ==
        skips + "its zip directory is damaged");
  CHECK(starts_with(outcome(launch_script + jar().zip64().build()), skips + "its zip64 record is not where"));
  CHECK(starts_with(outcome(with_entry_count(jar().zip64().build(), 7)), skips + "its zip64 record"));
  CHECK(files().empty());
}

TEST_CASE_METHOD(ZipFixture, "One bad entry makes the JVM skip the archive") {
  const std::string entry = skips + "its entry `r` ";
  CHECK(outcome_beside({.name = "r", .flags = 1}) == entry + "is encrypted");
  CHECK(outcome_beside({.name = "r", .method = 12}) == entry + "is neither stored nor deflated");
  CHECK(found("p/A") == "absent");
}

TEST_CASE_METHOD(ZipFixture, "Later releases refuse more archives") {
  release = GENERATE(8, 11, 17, 21, 25);
  auto refused_from = [&](unsigned first, const std::string &result) {
    return release >= first ? starts_with(result, skips) : result == "first";
  };
  auto block = [](uint16_t tag, size_t size) {
    return little_endian(tag, 2) + little_endian(size, 2) + std::string(size, '\0');
  };
  CHECK(refused_from(11, outcome_beside({.name = "a long name with \xFF"})));
  CHECK(refused_from(11, outcome_beside({.name = "r", .extra = block(7, 9).substr(0, 6)})));
  CHECK(refused_from(11, outcome_beside({.name = "r", .extra = block(1, 3)})));
  CHECK(refused_from(11, outcome_beside({.name = "r", .extra = block(1, 0), .declared_size = UINT32_MAX})));
  CHECK(refused_from(21, outcome_beside({.name = "r", .comment = "\xFF"})));
  CHECK(refused_from(25, outcome_beside({.name = "r", .extra = block(1, 8)})));
  CHECK(refused_from(25, outcome_beside({.name = "r", .declared_size = UINT32_MAX})));
  CHECK(refused_from(
      25, outcome_beside({.name = "r", .extra = block(7, 40000), .comment = std::string(40000, '.')})));
  CHECK(refused_from(25, outcome(with_entry_count(jar().build(), 9))));
  CHECK(outcome(with_entry_count(jar().build(), 0)) == "first");
}

TEST_CASE_METHOD(ZipFixture, "Java 8 refuses a zip64 record that is not called for") {
  std::string archive = jar().zip64().build();
  size_t directory = archive.find("PK\1\2"), end = archive.find("PK\6\6");
  archive.replace(archive.size() - 12, 10,
                  little_endian(1, 2) + little_endian(end - directory, 4) + little_endian(directory, 4));
  CHECK(outcome(archive) == "first");
  release = 8;
  CHECK(outcome(archive) == "Java 8 skips this archive: it has a zip64 record that it does not need");
}

TEST_CASE_METHOD(ZipFixture, "Exactly the declared size of an entry is read") {
  JarBuilder::Item entry = item();
  entry.method = GENERATE(JarBuilder::stored, JarBuilder::deflated);
  SECTION("A longer one is cut") {
    entry.contents += std::string(GENERATE(1, 1000, 1000000), 'x');
    entry.declared_size = sample.size();
    CHECK(outcome(entry) == "first");
    ReadBuffer buffer;
    CHECK(as_text(*read(*class_path->inputs()[0], buffer)).str() == sample);
  }
  SECTION("A shorter one is unreadable") {
    entry.declared_size = sample.size() + GENERATE(1, 10000000);
    CHECK(ends_with(outcome(entry), "data ends before the declared size"));
  }
  SECTION("An empty one is an empty class") {
    entry.declared_size = 0;
    CHECK(outcome(entry) == "no class");
  }
  SECTION("One past the limit is refused unread") {
    entry.declared_size = 1 << 30;
    CHECK(outcome(entry) == "its 1,073,741,824 bytes are over the limit of 64 MiB for a class");
  }
}

TEST_CASE_METHOD(ZipFixture, "A damaged entry hides later copies, and spoils no other") {
  write("a.jar", JarBuilder()
                     .add({.name = "p/A.class", .contents = sample, .packed_data = "\xFF\xFF\xFF"})
                     .add({.name = "p/B.class", .contents = sample, .offset = 1})
                     .add({.name = "p/C.class", .contents = sample, .offset = 1 << 20})
                     .add("p/D.class", sample)
                     .build());
  write("b.jar", jar_of("p/A"));
  open({"a.jar", "b.jar"});
  CHECK(found("p/A") == unreadable + "its compressed data is corrupt");
  CHECK(found("p/B") == unreadable + "its local header is damaged");
  CHECK(found("p/C") == unreadable + "its local header is damaged");
  CHECK(found("p/D") == "first");
}

TEST_CASE_METHOD(ZipFixture, "Of entries with one name, the last is the class") {
  CHECK(outcome(jar().add("p/A.class", class_named("p/A", "second")).add("p/B.class", sample).build()) ==
        "second");
  CHECK(names() == Texts{"p/A", "p/B"});
  CHECK(found("p/B") == "first");
}

TEST_CASE_METHOD(ZipFixture, "Entries that share their bytes many times over are refused") {
  JarBuilder bomb = jar().store("large", std::string(100000, 'x'));
  for (int i = 0; i < 40; ++i)
    bomb.add({.name = std::to_string(i), .packed_data = ""});
  std::string archive = bomb.build();
  for (size_t record = 0; (record = archive.find("PK\1\2", record + 1)) != std::string::npos;)
    archive.replace(record + 20, 4, little_endian(100000, 4));
  CHECK(outcome(archive) == "its entries overlap many times over, as those of a zip bomb do");
}

TEST_CASE_METHOD(ZipFixture, "Descriptors, metadata and litter are no classes") {
  JarBuilder builder = jar();
  for (StringRef name : {"module-info.class", "p/module-info.class", "META-INF/X.class", "p/._A.class",
                         "__MACOSX/p/A.class", "p/", "p/A.class/", "p/A.txt", "p/._A.jar"})
    builder.add(name, "x");
  outcome(builder.add("_p/A.class", sample).add("v1.0/A.class", sample).build());
  CHECK(names() == Texts{"p/A", "_p/A", "v1.0/A"});
  CHECK(problems().empty());
}

TEST_CASE_METHOD(ZipFixture, "A name beyond U+FFFF is found as class files spell it") {
  const std::string in_utf8 = "p/é\xF0\x9F\x98\x80", in_class = "p/é\xED\xA0\xBD\xED\xB8\x80";
  write("a.jar", jar_of(in_utf8, "jar"));
  write("classes/" + in_utf8 + ".class", class_named(in_class, "folder"));
  open({"a.jar", "classes"});
  CHECK(names() == Texts{in_class, in_class});
  CHECK(files() == Texts{"a.jar!/" + in_utf8 + ".class", "classes/" + in_utf8 + ".class"});
  open({}, {"classes"});
  CHECK(found(in_class) == "folder");
}

TEST_CASE_METHOD(ZipFixture, "Entries can be read again after their pages are released") {
  JarBuilder builder;
  for (int i = 0; i < 8; ++i)
    builder.store(std::to_string(i) + ".class", class_named("A", std::string(60000, 'a' + i)));
  write("a.jar", builder.build());
  write("b.war", JarBuilder().add("WEB-INF/lib/a.jar", builder.build()).build());
  write_class("classes", "A", "loose");
  open({"a.jar", "b.war", "classes"});
  ClassPath::release_pages(class_path->inputs());
  CHECK(mark_of(class_path->inputs()[3]) == std::string(60000, 'd'));
  CHECK(mark_of(class_path->inputs()[11]) == std::string(60000, 'd'));
  CHECK(mark_of(class_path->inputs()[16]) == "loose");
}

} // namespace classlint::testing
