// Properties of the whole pipeline, on mutants of real compiler output.
#include "tests/pipeline/checking.h"
#include "tests/support/class_builder.h"
#include "tests/support/property.h"
#include "tools/driver/driver.h"
#include "tools/fuzz/cli/seeds.h"

namespace classlint::testing {
namespace {

uint64_t any_seed() {
  return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
}

std::string mutant_of(fuzz::Seeds &seeds, uint64_t seed, size_t number) {
  return seeds.mutant(seed, number, {since::interface_code}).value().bytes;
}

std::vector<std::string> places_of(const Report &report) {
  std::vector<std::string> places;
  for (const Finding &finding : report.findings)
    places.push_back(format("{0} {1}@{2}: {3}", name_of(finding.rule), finding.method,
                            finding.offset.value_or(0), finding.message));
  return places;
}

} // namespace

// On a class path a class is scanned, and read again only on a doubt. With `isolate` it gets the exact run at
// once.
TEST_CASE("the fast path and the exact run agree") {
  fuzz::Seeds seeds({FUZZ_SEEDS});
  ScratchFolder folder;
  check_property(400, [&] {
    CheckOptions options =
        options_for({folder.write("Mutant.class", mutant_of(seeds, any_seed(), 0))}, {FUZZ_SEEDS});
    Report fast = report_of(options);
    options.isolate = true;
    Report exact = report_of(options);
    // The two loaders differ in the JDK's own packages, and where the file's name is that of another class.
    StringRef name = fast.verdicts.at(0).entry->name;
    RC_PRE(starts_with(name, "seeds/"));
    RC_ASSERT(verdicts_of(fast) == verdicts_of(exact));
    RC_ASSERT(places_of(fast) == places_of(exact));
  });
}

TEST_CASE("the scan leaves code that cannot be decoded to the exact run, even beside a name that only Java 8 "
          "allows") {
  ClassBuilder odd("A");
  odd.type("a//b");
  ScratchFolder folder;
  CheckOptions options = options_for({folder.write("A.class", odd.method("m", "()V", {"\xFF"}).build())});
  options.release = 8;
  Report report = report_of(options);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].rule == Rule::IllegalOpcode);
}

TEST_CASE("the output is the same for any number of threads", "[threads]") {
  fuzz::Seeds seeds({FUZZ_SEEDS});
  check_property(3, [&] {
    ScratchFolder folder;
    Options options;
    uint64_t seed = any_seed();
    // The first copy of each name is on the class path, so broken classes meet; the rest stand alone.
    for (size_t number = 0; number < 700; ++number)
      options.check.inputs.push_back(
          folder.write(format("{0}.class", number), mutant_of(seeds, seed, number)));
    options.report.format = OutputFormat::Json;
    options.destination.file = folder.path_of("report.json");
    auto output_with = [&](unsigned threads) {
      options.check.threads = threads;
      Report report = run_check(options).value();
      RC_ASSERT(deliver(report, options) == ExitStatus::ErrorsFound);
      return read_file(options.destination.file);
    };
    std::string alone = output_with(1);
    for (unsigned threads : {2, 7})
      RC_ASSERT((output_with(threads) == alone));
  });
}

} // namespace classlint::testing
