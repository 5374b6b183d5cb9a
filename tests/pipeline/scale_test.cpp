// The limits, and causes that many classes share.
#include "tests/pipeline/checking.h"
#include "tests/support/class_builder.h"
#include "verifier/base/limits.h"

namespace classlint::testing {
namespace {

using Lines = std::vector<std::string>;

std::string level(size_t number) {
  return format("Level{0}", number);
}

/// The deepest class comes first, and is `depth` below Object.
std::string chain_of(size_t depth, StringRef root = "java/lang/Object") {
  JarBuilder jar;
  for (size_t number = depth; number > 0; --number)
    jar.store(level(number) + ".class",
              ClassBuilder(level(number), number == 1 ? root.str() : level(number - 1)).build());
  return jar.build();
}

std::string unverifiable(StringRef name) {
  return ClassBuilder(name).method("broken", "()V", {"\x57\xB1"}).build();
}

std::string calling(StringRef name, StringRef callee) {
  ClassBuilder caller(name);
  return caller
      .method("call", "()V", {"\xB8" + big_endian(caller.method_ref(callee, "run", "()V"), 2) + "\xB1"})
      .build();
}

} // namespace

TEST_CASE("a hierarchy at the limit loads, and a deeper one is refused once") {
  ScratchFolder folder;
  Report report = report_of(options_for({folder.write("deep.jar", chain_of(limits::hierarchy_depth + 10))}));
  CHECK(report.findings.empty());
  CHECK(report.verdicts.size() == limits::hierarchy_depth);
  REQUIRE(report.problems.size() == 1);
  CHECK(ends_with(report.problems[0].file, "Level4097.class"));
  CHECK(report.problems[0].message == "its hierarchy is deeper than the limit of 4096 classes");
}

TEST_CASE("a long cycle is one finding at any number of threads", "[threads]") {
  ScratchFolder folder;
  CheckOptions options = options_for({folder.write("cycle.jar", chain_of(1000, level(1000)))});
  options.threads = GENERATE(1, 4);
  Report report = report_of(options);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].class_name == "Level1");
  CHECK(report.findings[0].takes_down == 999);
  CHECK(llvm::all_of(report.verdicts, [](const Verdict &verdict) {
    return verdict.error == JvmError::ClassCircularityError;
  }));
}

TEST_CASE("a method past the limit of slot operations is refused, and the other inputs are checked") {
  // Each of many handlers guards a stretch of its own and all that follow.
  constexpr uint16_t stretches = 40000;
  ClassBuilder::Body body{std::string(stretches, '\0') + "\xB1\xBF"};
  for (uint32_t i = 0; i < UINT16_MAX; ++i)
    body.handlers.push_back(big_endian(i % stretches, 2) + big_endian(stretches, 2) +
                            big_endian(stretches + 1, 2) + big_endian(0, 2));
  ScratchFolder folder;
  folder.write("in/Huge.class",
               ClassBuilder("Huge", "java/lang/Object", GENERATE(49, 52)).method("run", "()V", body).build());
  folder.write("in/Other.class", unverifiable("Other"));
  folder.write("in/Sub.class", ClassBuilder("Sub", "Huge").build());
  Report report = report_of(options_for({folder.path_of("in")}));
  CHECK(verdicts_of(report) == Lines{"Other VerifyError"});
  REQUIRE(report.problems.size() == 1);
  CHECK(report.problems[0].message ==
        "verifying `void run()` takes more than the limit of 1073741824 slot operations");
}

TEST_CASE("call sites that pass too many bootstrap arguments between them are refused") {
  auto with_sites = [](StringRef name, size_t sites) {
    constexpr size_t arguments = 1 << 15;
    ClassBuilder builder(name);
    std::string code, handle = "\17\6" + big_endian(builder.method_ref(name, "run", "()V"), 2);
    for (size_t i = 0; i < sites; ++i) {
      uint16_t signature = builder.constant("\14" + big_endian(builder.utf8(format("site{0}", i)), 2) +
                                            big_endian(builder.utf8("()V"), 2));
      code += "\xBA" + big_endian(builder.constant("\22" + big_endian(signature, 4)), 2) + big_endian(0, 2);
    }
    std::string table = big_endian(1, 2) + big_endian(builder.constant(handle), 2) + big_endian(arguments, 2);
    for (size_t i = 0; i < arguments; ++i)
      table += big_endian(builder.type(name), 2);
    return builder.method("run", "()V", {code + "\xB1"}).class_attribute("BootstrapMethods", table).build();
  };
  ScratchFolder folder;
  folder.write("in/At.class", with_sites("At", 128));
  folder.write("in/Past.class", with_sites("Past", 129));
  Report report = report_of(options_for({folder.path_of("in")}));
  CHECK(verdicts_of(report) == Lines{"At BootstrapMethodError"});
  REQUIRE(report.problems.size() == 1);
  CHECK(report.problems[0].message ==
        "its call sites pass more than the limit of 4,194,304 bootstrap arguments");
}

TEST_CASE("a class that cannot be read leaves no verdict on those that need it") {
  JarBuilder::Item damaged{"Base.class", ClassBuilder("Base").build()};
  damaged.packed_data = std::string(20, '\xFF');
  JarBuilder jar;
  jar.add(damaged)
      .add("Sub.class", ClassBuilder("Sub", "Base").build())
      .add("Free.class", ClassBuilder("Free").build());
  ScratchFolder folder;
  CheckOptions options = options_for({folder.write("a.jar", jar.build())});
  Report report = report_of(options);
  CHECK(verdicts_of(report) == Lines{"Free OK"});
  REQUIRE(report.problems.size() == 1);
  CHECK(ends_with(report.problems[0].file, "a.jar!/Base.class"));

  options.until = Phase::Format;
  CHECK(verdicts_of(report_of(options)) == Lines{"Sub OK", "Free OK"});
}

TEST_CASE("a dependency's fault is reported on the first input that it takes down") {
  ScratchFolder folder;
  folder.write("lib/Base.class", unverifiable("Base"));
  folder.write("lib/Orphan.class", ClassBuilder("Orphan", "Gone").build());
  for (const char *name : {"A", "B"})
    folder.write(format("in/{0}.class", name), ClassBuilder(name, "Base").build());
  for (const char *name : {"C", "D"})
    folder.write(format("in/{0}.class", name), calling(name, "Orphan"));
  CheckOptions options = options_for({folder.path_of("in")}, {folder.path_of("lib")});
  options.isolate = GENERATE(false, true);
  Report report = report_of(options);
  CHECK(verdicts_of(report) ==
        Lines{"A VerifyError", "B VerifyError", "C NoClassDefFoundError", "D NoClassDefFoundError"});
  REQUIRE(report.findings.size() == 2);
  CHECK(report.findings[0].class_name == "A");
  CHECK(report.findings[0].rule == Rule::StackUnderflow);
  CHECK(report.findings[0].takes_down == 1);
  CHECK(report.findings[1].class_name == "C");
  CHECK(report.findings[1].missing_class == "Gone");
}

} // namespace classlint::testing
