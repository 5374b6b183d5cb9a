#include "tests/fuzz/seed_classes.h"
#include "tools/fuzz/cli/commands.h"

#include <llvm/Support/FileSystem.h>

namespace classlint::fuzz {
namespace {

// The mocks do what the "class file" that they are given says.
constexpr const char *mock_java = R"(
for folder; do :; done
printf 'a warning\njudge\tREADY\t55.0\n'
while read -r i end; do
  while [ "$i" -lt "$end" ]; do
    if grep -q jvm-crash "$folder/$i.class"; then kill -ABRT $$; fi
    if grep -q jvm-hang "$folder/$i.class"; then exec sleep 60; fi
    printf 'judge\tOK\t\n'
    i=$((i + 1))
  done
done
)";
constexpr const char *mock_classlint = R"(
shift 7
if grep -q our-crash "$@"; then kill -SEGV $$; fi
if grep -q our-hang "$@"; then exec sleep 60; fi
grep -L our-refusal "$@" | sed 's/$/\tOK\t/'
)";

struct MockJudges {
  testing::ScratchFolder folder;
  JudgeOptions options{.jdk = folder.path(), .classlint = script("classlint", mock_classlint)};

  MockJudges() {
    script("bin/java", mock_java);
    script("bin/javac", "");
  }

  std::string script(StringRef name, StringRef body) const {
    std::string path = folder.write(name, "#!/bin/sh\n" + body.str());
    REQUIRE_FALSE(llvm::sys::fs::setPermissions(path, llvm::sys::fs::owner_all));
    return path;
  }

  std::vector<std::string> verdicts(ArrayRef<std::string> class_files) const {
    std::vector<Opinions> answers = Judges::start(options).value()->ask(class_files).value();
    std::vector<std::string> pairs;
    for (const auto &[jvm, ours] : answers)
      pairs.push_back(jvm.name + "/" + ours.name);
    return pairs;
  }
};

} // namespace

TEST_CASE("a crash of either side is blamed on one class") {
  CHECK(MockJudges().verdicts({"jvm-crash", "a", "our-crash", "our-refusal", "b", "jvm-crash"}) ==
        std::vector<std::string>{"CRASH/OK", "OK/OK", "OK/CRASH", "OK/NO VERDICT", "OK/OK", "CRASH/OK"});
}

TEST_CASE("a hang of either side is blamed on one class") {
  MockJudges mocks;
  mocks.options.timeout_seconds = 4;
  CHECK(mocks.verdicts({"jvm-hang", "our-hang"}) == std::vector<std::string>{"HANG/OK", "OK/HANG"});
}

TEST_CASE("a side that does not work is an error that gives its last words") {
  MockJudges mocks;
  mocks.script(GENERATE("bin/java", "bin/javac", "classlint"), "echo out of order >&2; exit 2");
  auto judges = Judges::start(mocks.options);
  REQUIRE_FALSE(judges.has_value());
  CHECK(ends_with(judges.error().message, ": out of order"));
}

TEST_CASE("the exit status tells agreement, a fault and trouble apart") {
  MockJudges mocks;
  CommandOptions options{.inputs = {mocks.folder.write("in/a.class", "fine")},
                         .out = mocks.folder.path_of("out"),
                         .judges = mocks.options};
  CHECK(run_judge(options) == 0);
  options.inputs.push_back(mocks.folder.write("in/b.class", "our-crash"));
  CHECK(run_judge(options) == 1);
  CHECK(testing::read_file(options.out + "/group-001a.class") == "our-crash");
  CHECK(StringRef(testing::read_file(options.out + "/summary.txt")).contains("Group 1: no verdict, 1 file"));
  options.inputs.push_back(mocks.folder.path_of("absent.jar"));
  CHECK(run_judge(options) == 2);
}

TEST_CASE("mutate writes the numbered mutants and their origins") {
  testing::ScratchFolder folder;
  REQUIRE(run_mutate({.inputs = {FUZZ_SEEDS}, .out = folder.path(), .seed = 4, .count = 40}) == 0);
  CHECK(testing::read_file(folder.path_of("0000039.class")) == some_mutants(4, 40).back());
  CHECK(StringRef(testing::read_file(folder.path_of("origins.txt"))).count('\n') == 40);
}

TEST_CASE("on a real JVM, many mutants reach the verifiers and many pass them") {
  MockJudges mocks;
  mocks.options.jdk = FUZZ_JDK;
  std::unique_ptr<Judges> judges = std::move(Judges::start(mocks.options).value());
  std::vector<std::string> mutants = some_mutants(1, 600, {uint16_t(judges->newest_class_version())});
  std::vector<Opinions> answers = judges->ask(mutants).value();
  std::map<std::string, size_t> counts;
  for (const Opinions &opinions : answers)
    ++counts[opinions.jvm.name];
  CHECK(counts["OK"] > 120);
  CHECK(counts["VerifyError"] > 120);
  CHECK(counts["ClassFormatError"] > 60);
  CHECK(counts["NoClassDefFoundError"] > 5);
}

} // namespace classlint::fuzz
