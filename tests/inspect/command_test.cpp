#include "tests/support/catch.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"
#include "tools/inspect/inspect.h"

namespace classlint::testing {
namespace {

struct Inspected {
  ExitStatus status;
  std::string text; ///< A run of spaces is one.

  bool has(StringRef part) const { return StringRef(text).contains(part); }
};

Inspected run_inspect(const std::string &name, inspect::Request request = {}) {
  ScratchFolder folder;
  if (request.program.inputs.empty())
    request.program.inputs = {INSPECT_CLASSES};
  request.class_name = name;
  request.destination.file = folder.write("out", "");
  ExitStatus status = inspect::run(request);
  std::string text = read_file(request.destination.file);
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             text.end());
  UNSCOPED_INFO(text);
  return {status, text};
}

std::string compiled(StringRef name) {
  return read_file(INSPECT_CLASSES "/" + name.str() + ".class");
}

std::string jar_of(const ScratchFolder &folder, StringRef file, const std::vector<std::string> &names) {
  JarBuilder jar;
  for (const std::string &name : names)
    jar.add(name + ".class", compiled(name));
  return folder.write(file, jar.build());
}

} // namespace

TEST_CASE("The origin has the loader, the way to it and the shadowed copies", "[inspect]") {
  ScratchFolder folder;
  std::string first = jar_of(folder, "a.jar", {"samples/Tables"}),
              second = jar_of(folder, "b.jar", {"samples/Tables"});
  Inspected own =
      run_inspect("Tables", {.program = {.inputs = {first, second}, .class_path = {INSPECT_CLASSES}}});
  CHECK(own.status == ExitStatus::Clean);
  CHECK(own.has("loader application\n file " + first + "!/samples/Tables.class\n"));
  CHECK(own.has("platform does not have it\n application defines it\n shadows " + second +
                "!/samples/Tables.class\n shadows " INSPECT_CLASSES "/samples/Tables.class\n"));
  CHECK(run_inspect("java.sql.Date")
            .has("module java.sql\n delegation application hands it to the loader of its "
                 "module\n platform defines it\n"));
  CHECK(run_inspect("java.sql.Date", {.program = {.release = 8}}).has("bootstrap defines it\n"));
}

TEST_CASE("A class is found by each of its spellings, and by nothing else", "[inspect]") {
  std::string text = run_inspect("samples/Loads$Base").text;
  for (const char *name : {"samples.Loads.Base", "samples.Loads$Base", "Loads.Base"})
    CHECK(run_inspect(name).text == text);
  CHECK(run_inspect("String").has("java.lang.String on Java"));
  for (const char *name : {"samples.Lods", "", "[", "[]", "void[]", "[X", "."})
    CHECK(run_inspect(name).status == ExitStatus::Trouble);
}

TEST_CASE("An array has its element's loader, and loads without linking", "[inspect]") {
  Inspected array = run_inspect("samples.Loads.Root[][]");
  CHECK(array.text == run_inspect("[[Lsamples/Loads$Root;").text);
  CHECK(array.has("loader application\n"));
  CHECK(array.has("superclass of Loads$Root"));
  CHECK(!array.has("to verify"));
  CHECK(run_inspect("long[]").text == run_inspect("[J").text);
  CHECK(run_inspect("long[]").has("loader bootstrap\n"));
  CHECK(run_inspect("long[]").has("12 4 (array length)\n 16 0 long <elements>, 8 bytes each"));
}

TEST_CASE("Each load has its reason, and a failure ends them", "[inspect]") {
  Inspected sound = run_inspect("Loads.Root");
  CHECK(sound.has("samples.Loads$Circle application to verify Loads$Base.round() at 7: areturn\n"));
  CHECK(sound.has(
      "samples.Loads$Trouble application to verify Loads$Root.service(Object): a handler's type\n"));

  ScratchFolder folder;
  inspect::Request partial{
      .program = {.inputs = {jar_of(folder, "a.jar", {"samples/Loads$Base", "samples/Loads$Square"})}}};
  Inspected unlinked = run_inspect("Loads.Base", partial), unloaded = run_inspect("Loads.Square", partial);
  CHECK(unlinked.status == ExitStatus::ErrorsFound);
  CHECK(unlinked.has("samples.Loads$Shape missing to verify Loads$Base.round() at 7: areturn\n "
                     "error[verifier-needs-class]"));
  CHECK(unloaded.status == ExitStatus::ErrorsFound);
  CHECK(unloaded.has("missing superclass of Loads$Square\n samples.Loads$Square fails asked for\n "
                     "error[missing-supertype]"));
  CHECK(!unloaded.has("Object layout"));
}

TEST_CASE("Static fields have their prepared values", "[inspect]") {
  CHECK(run_inspect("Starts.Root")
            .has(" String TEXT = \"a\"b\" (ConstantValue)\n char LETTER = 'x' (ConstantValue)\n"
                 " boolean ON = true (ConstantValue)\n double unset = 0.0\n Object sink = null\n"));
}

TEST_CASE("The method table follows the rules of overriding and selection", "[inspect]") {
  Inspected bottom = run_inspect("other.Bottom");
  CHECK(bottom.has(" void closed() Tables\n"
                   " void reopened() Bottom; overrides Tables$Middle, Tables\n"
                   " void closed() Bottom\n"
                   " void run() Bottom; implements Runnable\n"
                   " void chosen() Tables$Special (default); implements Tables$General\n"
                   " void left() Tables$General (abstract)\n\n"));
}

TEST_CASE("A layout from stubs says that it may be off", "[inspect]") {
  CHECK(run_inspect("Layouts.OfThread", {.program = {.release = 8}})
            .has("lacks the private fields of Thread in Java 8"));
  Inspected exact = run_inspect("Layouts.InWidesGap", {.program = {.release = 8}});
  CHECK(!exact.has("warning"));
  CHECK(exact.has(
      " 12 4 (alignment/padding gap)\n 16 8 long Layouts$Wide.j\n 24 1 byte Layouts$InWidesGap.b\n"));
  CHECK(exact.has(
      "Instance size: 32 bytes\n Space losses: 7 bytes internal + 0 bytes external = 7 bytes total\n"));
  CHECK(run_inspect("String", {.program = {.release = 8}, .has_compact_headers = true}).status ==
        ExitStatus::Trouble);
}

TEST_CASE("JSON has the contract's keys, and names stay text", "[inspect]") {
  Inspected json = run_inspect("Layouts.InWidesGap", {.format = inspect::Format::Json});
  for (const char *part :
       {R"("class": "samples/Layouts$InWidesGap",)", R"("loader": "application",)", R"("instance_size": )",
        R"({"owner": "samples/Layouts$Wide", "name": "j", "descriptor": "J", "offset": 16, "size": 8})"})
    CHECK(json.has(part));

  ScratchFolder folder;
  std::string bytes = compiled("samples/Tables");
  bytes.replace(bytes.find("closed"), 6, "a\x1b\"\nbc");
  inspect::Request request{.program = {.inputs = {folder.write("Tables.class", bytes)}}};
  CHECK(run_inspect("Tables", request).has(R"(void a\u001b"\u000abc())"));
  request.format = inspect::Format::Json;
  CHECK(run_inspect("Tables", request).has(R"("name": "a\u001b\")"));
}

} // namespace classlint::testing
