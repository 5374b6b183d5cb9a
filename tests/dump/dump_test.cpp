#include "tests/support/catch.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"
#include "tools/dump/dump.h"
#include "tools/dump/ordered_output.h"
#include "tools/fuzz/mutator/mutator.h"
#include "tools/fuzz/mutator/random.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <cstdlib>
#include <thread>

namespace classlint::testing {
namespace {

struct Dumped {
  ExitStatus status;
  std::string text;

  /// A run of spaces counts as one.
  bool has(StringRef part) const {
    std::string squeezed = text;
    auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
    squeezed.erase(std::unique(squeezed.begin(), squeezed.end(), are_spaces), squeezed.end());
    return StringRef(squeezed).contains(part);
  }
};

Dumped dumped(const std::string &input, const std::string &selection = "", dump::Request request = {}) {
  ScratchFolder folder;
  request.program.inputs = {input};
  request.program.class_path = {DUMP_CLASSES};
  request.program.jdk = DUMP_JDK;
  request.selection = selection;
  request.destination.file = folder.write("out", "");
  ExitStatus status = dump::run(request);
  return {status, read_file(request.destination.file)};
}

std::string sample_bytes() {
  return read_file(DUMP_CLASSES "/sample/Sample.class");
}

Dumped dumped_bytes(StringRef bytes, const std::string &selection = "") {
  ScratchFolder folder;
  return dumped(folder.write("Sample.class", bytes), selection);
}

std::string sample_with(StringRef old, StringRef fresh) {
  std::string bytes = sample_bytes();
  REQUIRE(StringRef(bytes).count(old) == 1);
  return bytes.replace(StringRef(bytes).find(old), old.size(), fresh.str());
}

std::string output_of(const std::string &command) {
  ScratchFolder folder;
  REQUIRE(std::system(format("{0} >'{1}'", command, folder.path_of("out")).c_str()) == 0);
  return read_file(folder.path_of("out"));
}

/// The first group of each line that matches.
std::vector<std::string> matches_in(StringRef text, const char *pattern) {
  llvm::Regex regex(pattern);
  std::vector<std::string> found;
  SmallVector<StringRef, 2> groups;
  for (StringRef line : llvm::split(text, '\n'))
    if (regex.match(line, &groups))
      found.push_back(groups[1].str());
  return found;
}

void write_mutants(const ScratchFolder &folder, size_t count) {
  for (size_t number = 0; number < count; ++number) {
    fuzz::Random random(number);
    folder.write(format("M{0}.class", number), fuzz::mutate(as_bytes(sample_bytes()), random).bytes);
  }
}

} // namespace

TEST_CASE("Constants, instructions and attributes are those that javap lists", "[dump]") {
  std::string ours = dumped(DUMP_CLASSES).text, files;
  for (const std::string &file : matches_in(ours, "^// (.*), [0-9]+ bytes$"))
    files += " '" + file + "'";
  std::string theirs = output_of("'" DUMP_JDK "/bin/javap' -v -p -c" + files);
  for (const char *pattern : {"^ +(#[0-9]+ = [A-Za-z8]+)", "^ {6,}([0-9]+: [a-z][a-z0-9_]+)( |$)"}) {
    CHECK(matches_in(ours, pattern).size() > 50);
    CHECK(matches_in(ours, pattern) == matches_in(theirs, pattern));
  }
  const char *attribute = "^ *([A-Z][a-z]+([A-Z][a-z]+)+|Code|Signature|Exceptions|Record|Deprecated):";
  CHECK(matches_in(ours, attribute) == matches_in(theirs, attribute));
  CHECK(!StringRef(ours).contains("not decoded"));
}

TEST_CASE("Attributes are decoded", "[dump]") {
  Dumped all = dumped(DUMP_CLASSES);
  CHECK(all.status == ExitStatus::Clean);
  for (const char *part :
       {("@sample.Sample$Mark(text=\"a\\u001bb\", numbers={1, 2}, nested=@java.lang.annotation.Target("
         "value={java.lang.annotation.ElementType.TYPE}), on=true)"),
        "AnnotationDefault: int[].class", "FIELD, path TYPE_ARGUMENT(0): @sample.Sample$Typed",
        "parameter 1:\n @sample.Sample$Mark\n", " key, flags 0x0010 (ACC_FINAL)", " 1099511627776L\n",
        " 0.33333334f\n", "same_locals_1_stack_item (", "public class sample.Sample\n"}) {
    INFO(part);
    CHECK(all.has(part));
  }
}

TEST_CASE("A module's descriptor is found in a file, a folder and a jar", "[dump]") {
  ScratchFolder folder;
  std::string file = DUMP_CLASSES "/module-info.class";
  std::string jar = folder.write("m.jar", JarBuilder().add("module-info.class", read_file(file)).build());
  for (const Dumped &module :
       {dumped(file), dumped(DUMP_CLASSES, "module-info"), dumped(jar, "module-info")}) {
    CHECK(module.status == ExitStatus::Clean);
    CHECK(module.has("java.logging, flags 0x0060 (ACC_TRANSITIVE, ACC_STATIC_PHASE)"));
    CHECK(module.has("java/lang/Runnable with [#"));
    CHECK(!module.has("not decoded"));
  }
}

TEST_CASE("One method is shown with its frames, however it is named", "[dump]") {
  Dumped pick = dumped(DUMP_CLASSES, "sample.Sample.pick");
  CHECK(pick.has("0: iload_0 [] {0: int}\n"));
  CHECK(pick.has("Long.valueOf(long) [long]\n"));
  CHECK(pick.has(": areturn [Number]\n"));
  CHECK(!pick.has("branch"));
  for (const char *name : {"Sample.pick", "sample/Sample.pick(Z)Ljava/lang/Number;"})
    CHECK(dumped(DUMP_CLASSES, name).text == pick.text);
  CHECK(dumped(DUMP_CLASSES, "Sample.Point").has("final class sample.Sample$Point"));
  CHECK(dumped(DUMP_CLASSES, "Sample.pik").status == ExitStatus::Trouble);
  CHECK(dumped(DUMP_CLASSES, "ample").status == ExitStatus::Trouble);
}

TEST_CASE("A fault is marked where it is, and the listing goes on", "[dump]") {
  Dumped wrong_type = dumped_bytes(sample_with(StringRef("\x1a\x99\x00", 3), StringRef("\x01\x99\x00", 3)));
  CHECK(wrong_type.status == ExitStatus::ErrorsFound);
  CHECK(wrong_type.has("[null]\n ^^^ error[operand-type]"));

  Dumped illegal = dumped_bytes(sample_with(StringRef("\x1a\x99\x00", 3), StringRef("\xee\x99\x00", 3)));
  CHECK(illegal.has("0: (byte 0xee)\n ^^^ error[illegal-opcode]"));
  CHECK(illegal.has("1: ifeq"));

  Dumped bad_text = dumped_bytes(sample_with("pick", "p\xff\x1bk"));
  CHECK(bad_text.has("Utf8 p\\xff\\u001bk\n ^^^ error[malformed-utf8]"));

  Dumped trailing = dumped_bytes(sample_bytes() + "tail");
  CHECK(trailing.has("|tail|\n ^^^ error[trailing-bytes]"));
  CHECK(trailing.has(": areturn [Number]\n"));
  for (const Dumped *each : {&wrong_type, &illegal, &bad_text, &trailing})
    CHECK(each->has("InnerClasses:"));
}

TEST_CASE("Frames are inferred where the stack map is missing, and shown for a class that is too new",
          "[dump]") {
  Dumped no_map = dumped_bytes(sample_with("StackMapTable", "StackMapTablo"), "Sample.pick");
  CHECK(no_map.has("error[missing-frame]"));
  CHECK(no_map.has(": areturn [Number]\n"));
  CHECK(no_map.has("StackMapTablo:\n (7 bytes not decoded)\n 00 02 "));

  std::string bytes = sample_bytes();
  bytes[7] = 120;
  Dumped too_new = dumped_bytes(bytes);
  CHECK(too_new.has("version: 120.0\n ^^^ error[unsupported-version]"));
  CHECK(too_new.has(": areturn [Number]\n"));
}

TEST_CASE("Every truncation is marked", "[dump]") {
  ScratchFolder folder;
  std::string bytes = sample_bytes();
  size_t count = 0;
  for (size_t size = 0; size < bytes.size(); size += size < 16 ? 1 : 7)
    folder.write(format("T{0}.class", count++), bytes.substr(0, size));
  CHECK(StringRef(dumped(folder.path()).text).count("^^^ error[truncated-class]") == count);
}

TEST_CASE("Mutants stay text, and their listing does not depend on the threads", "[dump]") {
  ScratchFolder folder;
  write_mutants(folder, 300);
  Dumped one = dumped(folder.path(), "", {.program = {.threads = 1}});
  CHECK(matches_in(one.text, "^// (.*), [0-9]+ bytes?$").size() == 300);
  CHECK((one.text == dumped(folder.path(), "", {.program = {.threads = 5}}).text));
  CHECK(llvm::all_of(llvm::split(one.text, '\n'), [](StringRef line) { return printable(line) == line; }));
}

TEST_CASE("Pieces come out in order when there is no room to wait in", "[dump]") {
  for (size_t room : {0, 3, 100}) {
    std::string text;
    llvm::raw_string_ostream out(text);
    dump::OrderedOutput ordered(out, room);
    std::vector<std::jthread> writers;
    for (size_t piece = 8; piece-- > 0;)
      writers.emplace_back([&ordered, piece] {
        ordered.write_piece(piece,
                            [&](llvm::raw_ostream &stream) { (stream << piece).flush(), stream << ';'; });
      });
    writers.clear();
    CHECK(out.str() == "0;1;2;3;4;5;6;7;");
  }
}

TEST_CASE("A graph has the method's blocks and edges", "[dump]") {
  Dumped pick = dumped(DUMP_CLASSES, "Sample.pick", {.wants_graph = true});
  CHECK(matches_in(pick.text, "(_[0-9]+\" -> [^ ]+)") ==
        std::vector<std::string>{R"(_0" -> "0_0_11")", R"(_0" -> "0_0_4")", R"(_4" -> "0_0_17")",
                                 R"(_11" -> "0_0_17")"});
  Dumped branch = dumped(DUMP_CLASSES, "Sample.branch", {.wants_graph = true});
  CHECK(branch.has(R"(label="1, 2, 3\l")"));
  CHECK(branch.has(R"([style=dashed, label="IllegalStateException\l"])"));
}

TEST_CASE("Graphviz draws names as they are, and reads the graphs of mutants", "[.graphviz]") {
  ScratchFolder folder, mutants;
  std::string graph =
      folder.write("a.dot", dumped(DUMP_CLASSES, "Sample.branch", {.wants_graph = true}).text);
  CHECK(
      StringRef(output_of("dot -Tsvg '" + graph + "'")).contains("&quot;&lt;b&gt;&amp;amp;&quot;\\N&quot;"));
  write_mutants(mutants, 50);
  graph = folder.write("b.dot", dumped(mutants.path(), "", {.wants_graph = true}).text);
  CHECK(StringRef(output_of("dot -Tcanon '" + graph + "'")).contains("color=red"));
}

} // namespace classlint::testing
