// Holds layouts, the order of loading and that of initialisation against real JVMs: the one of JAVA_HOME or
// PATH, and each in CLASSLINT_TEST_JDKS.
#include "loader/inspect/inspection.h"
#include "tests/support/catch.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

#include <cstdlib>
#include <map>

namespace classlint::testing {
namespace {

using Lines = std::vector<std::string>;

Lines paths_in(const char *variable) {
  const char *value = std::getenv(variable);
  SmallVector<StringRef> paths;
  StringRef(value ? value : "").split(paths, ':', -1, /*KeepEmpty=*/false);
  return {paths.begin(), paths.end()};
}

std::vector<std::unique_ptr<Program>> on_each_jdk(const Lines &inputs = {}) {
  Lines homes = paths_in("CLASSLINT_TEST_JDKS");
  homes.emplace_back();
  std::vector<std::unique_ptr<Program>> programs;
  for (const std::string &home : homes) {
    Result<std::unique_ptr<Program>> opened =
        open_program({.inputs = inputs, .class_path = {INSPECT_CLASSES}, .jdk = home});
    REQUIRE(opened.has_value());
    programs.push_back(std::move(*opened));
  }
  return programs;
}

/// What the JVM prints after each of the probe's requests.
std::map<std::string, Lines> probe(const Program &program, const Lines &requests, StringRef flags = "") {
  ScratchFolder folder;
  Lines path = program.options.inputs;
  path.emplace_back(INSPECT_CLASSES);
  std::string command = classlint::format(
      "'{0}/bin/java' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx1g {1} '-javaagent:{2}' -cp '{3}' "
      "Probe '{4}' >'{5}' 2>&1",
      program.platform->home(), flags,
      folder.write("agent.jar", JarBuilder().manifest("Premain-Class: Probe\n").build()),
      llvm::join(path, ":"), folder.write("requests", llvm::join(requests, "\n")), folder.path_of("out"));
  int status = std::system(command.c_str());
  std::string output = read_file(folder.path_of("out")), request;
  INFO(output.substr(0, 2000));
  REQUIRE(status == 0);
  std::map<std::string, Lines> answers;
  for (StringRef line : llvm::split(output, '\n')) {
    if (line.consume_front("== "))
      request = line;
    else
      answers[request].push_back(line.str());
  }
  return answers;
}

Lines answers_among(const Lines &lines) {
  Lines answers;
  for (StringRef line : lines)
    if (line.consume_front("> "))
      answers.push_back(line.str());
  return answers;
}

inspect::Inspection inspected(Program &program, StringRef name, bool is_compact = false) {
  Result<inspect::Inspection> inspection = inspect::inspect_class(program, name, is_compact);
  REQUIRE(inspection.has_value());
  return std::move(*inspection);
}

/// Reflection hides some of the JDK's fields, so each that it shows must be among ours. Gives how many facts
/// it compared.
size_t compare_layouts(Program &program, const Lines &names, bool is_compact) {
  Lines requests;
  for (const std::string &name : names)
    requests.push_back("layout " + with_dots(name));
  auto answers = probe(program, requests, is_compact ? "-XX:+UseCompactObjectHeaders" : "");
  size_t facts = 0;
  Linker &linker = program.worker(0).linker;
  for (const std::string &name : names) {
    const Class &loaded = linker.load(program.application_loader, linker.interner().intern(name));
    Lines real = answers_among(answers["layout " + with_dots(name)]);
    if (real.empty())
      continue;
    REQUIRE(loaded.is_loaded);
    inspect::ObjectLayout layout = inspect::lay_out_instance(program, loaded, is_compact).value();
    Lines ours{"size " + std::to_string(layout.instance_size)};
    for (const inspect::PlacedField &field : layout.fields)
      ours.push_back(classlint::format("{0}.{1} {2}", with_dots(field.owner->name.text()),
                                       field.signature.name, field.offset));
    facts += real.size();
    llvm::erase_if(real, [&](const std::string &fact) { return llvm::is_contained(ours, fact); });
    INFO(name << " on " << program.release.number() << (is_compact ? ", compact: " : ": ")
              << llvm::join(ours, ", "));
    CAPTURE(real);
    CHECK(real.empty());
  }
  return facts;
}

size_t compare_layouts(Program &program, const Lines &names) {
  size_t facts = compare_layouts(program, names, false);
  if (program.release.number() >= inspect::compact_headers_release)
    CHECK(compare_layouts(program, names, true) > facts / 2); // Not every class initialises there.
  return facts;
}

Lines input_names(const Program &program, StringRef prefix = "") {
  Lines names;
  for (const Entry *input : program.class_path.inputs())
    if (starts_with(input->name, prefix))
      names.push_back(input->name.str());
  return names;
}

void add_samples(Lines &names, ArrayRef<const Class *> classes) {
  for (const Class *each : classes)
    if (!each->is_platform && !llvm::is_contained(names, with_dots(each->name.text())))
      names.push_back(with_dots(each->name.text()));
}

} // namespace

TEST_CASE("Offsets and sizes are the JVM's", "[jvm]") {
  for (auto &program : on_each_jdk({INSPECT_CLASSES})) {
    Lines names = input_names(*program, "samples/Layouts$");
    for (const char *name :
         {"lang/Object", "lang/String", "lang/Long", "lang/invoke/MutableCallSite", "util/HashMap",
          "util/concurrent/ForkJoinPool$WorkQueue", "util/concurrent/atomic/Striped64$Cell",
          "util/concurrent/Exchanger$Node", "util/concurrent/SubmissionPublisher$BufferedSubscription"})
      names.push_back(std::string("java/") + name);
    CHECK(compare_layouts(*program, names) > 150);
  }
}

// It initialises every class of those jars.
TEST_CASE("Offsets and sizes are the JVM's in the jars of CLASSLINT_TEST_JARS", "[.jars]") {
  for (auto &program : on_each_jdk(paths_in("CLASSLINT_TEST_JARS"))) {
    Lines names = input_names(*program);
    size_t facts = compare_layouts(*program, names);
    WARN("Java " << program->release.number() << ": " << facts << " offsets and sizes of " << names.size()
                 << " classes");
    CHECK(facts > 0);
  }
}

TEST_CASE("Classes are loaded and initialised in the JVM's order", "[jvm]") {
  for (auto &program : on_each_jdk()) {
    INFO("Java " << program->release.number());
    auto answers = probe(*program, {"run samples.Loads$Root", "run samples.Starts$Root"}, "-verbose:class");
    Lines logged, predicted;
    for (StringRef line : answers["run samples.Loads$Root"])
      if (size_t name = line.find(" samples."); name != StringRef::npos)
        logged.push_back(line.drop_front(name + 1).split(' ').first.str());
    for (const inspect::Load &load : inspected(*program, "samples/Loads$Root").loading.loads)
      add_samples(predicted, load.loaded);
    CHECK(logged.size() == 10);
    CHECK(predicted == logged);

    inspect::Initialization initialization = inspected(*program, "samples/Starts$Root").initialization;
    predicted.clear();
    add_samples(predicted, initialization.order);
    for (const inspect::Triggered &triggered : initialization.triggered)
      if (inspect::has_static_initializer(*triggered.target))
        add_samples(predicted, triggered.order);
    CHECK(predicted.size() == 10);
    CHECK(predicted == answers_among(answers["run samples.Starts$Root"]));
  }
}

} // namespace classlint::testing
