#include "classlint.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/scratch_folder.h"

#include <thread>

namespace classlint::testing {
namespace {

using Checker = std::unique_ptr<classlint_checker, decltype(&classlint_close)>;
using Answered = std::unique_ptr<classlint_result, decltype(&classlint_free)>;

Checker open_checker(std::vector<const char *> options = {}) {
  options.push_back(nullptr);
  char problem[200] = "";
  Checker checker(classlint_open(options.data(), problem, sizeof problem), classlint_close);
  INFO(problem);
  REQUIRE(checker);
  return checker;
}

std::string why_not_opened(std::vector<const char *> options) {
  options.push_back(nullptr);
  char problem[200] = "";
  CHECK(classlint_open(options.data(), problem, sizeof problem) == nullptr);
  return problem;
}

Answered check_all(const Checker &checker, const std::vector<std::string> &files) {
  std::vector<classlint_class> classes;
  classes.reserve(files.size());
  for (const std::string &file : files)
    classes.push_back({file.data(), file.size()});
  return {classlint_check_group(checker.get(), classes.data(), classes.size()), classlint_free};
}

std::string verdict_on(const Checker &checker, const std::vector<std::string> &files) {
  return classlint_verdict(check_all(checker, files).get());
}

/// `iconst_0`, and `ireturn` or `areturn`.
std::string with_return(StringRef name, bool is_sound, StringRef super = "java/lang/Object") {
  return ClassBuilder(name, super).method("zero", "()I", {is_sound ? "\x03\xac" : "\x03\xb0"}).build();
}

std::string calling(StringRef name, StringRef owner, StringRef method) {
  ClassBuilder builder(name);
  std::string call = "\xb8" + big_endian(builder.method_ref(owner, method, "()I"), 2) + "\xac";
  return builder.method("call", "()I", {call}).build();
}

} // namespace

TEST_CASE("the C API gives a finding's parts, and its text after the checker is closed") {
  Checker checker = open_checker();
  CHECK(verdict_on(checker, {with_return("p/Sound", true)}) == "OK");
  Answered result = check_all(checker, {with_return("p/Faulty", false)});
  checker.reset();

  CHECK(StringRef(classlint_verdict(result.get())) == "VerifyError");
  CHECK(classlint_problem(result.get()) == nullptr);
  REQUIRE(classlint_finding_count(result.get()) == 1);
  CHECK(classlint_finding_at(result.get(), 1) == nullptr);
  const classlint_finding &finding = *classlint_finding_at(result.get(), 0);
  CHECK(format("{0} {1} {2} {3}.{4}@{5} {6} {7}", finding.severity, finding.phase, finding.error,
               finding.class_name, finding.method, finding.offset, finding.opcode,
               finding.line) == "error verify VerifyError p/Faulty.zero()I@1 areturn -1");
  CHECK(finding.source == nullptr);
  CHECK(StringRef(classlint_text(result.get())).contains("0 | iconst_0"));
}

TEST_CASE("the classes of a group see each other, and no later request sees them") {
  Checker checker = open_checker();
  std::string caller = calling("p/Caller", "p/Callee", "zero"), sub = with_return("p/Sub", true, "p/Callee");
  CHECK(verdict_on(checker, {caller, sub, with_return("p/Callee", true)}) == "OK");
  CHECK(verdict_on(checker, {caller}) == "NoClassDefFoundError");
  CHECK(verdict_on(checker, {caller, ClassBuilder("p/Callee").build()}) == "NoSuchMethodError");

  Answered result = check_all(checker, {sub, caller, with_return("p/Callee", false)});
  CHECK(StringRef(classlint_verdict(result.get())) == "VerifyError");
  REQUIRE(classlint_finding_count(result.get()) == 1);
  CHECK(StringRef(classlint_finding_at(result.get(), 0)->class_name) == "p/Callee");
}

TEST_CASE("a request's advice is its own") {
  Checker checker = open_checker();
  auto help_beside = [&](StringRef method) {
    std::string callee = ClassBuilder("p/Callee").method(method, "()I", {"\x03\xac"}).build();
    Answered result = check_all(checker, {calling("p/Caller", "p/Callee", "counter"), callee});
    return std::string(classlint_text(result.get()));
  };
  CHECK(StringRef(help_beside("counted")).contains("counted"));
  CHECK(StringRef(help_beside("counters")).contains("counters"));
}

TEST_CASE("a request replaces its namesake for the dependencies too") {
  ScratchFolder folder;
  folder.write("Base.class", with_return("Base", true));
  folder.write("Middle.class", with_return("Middle", true, "Base"));
  Checker checker = open_checker({"-cp", folder.path().c_str()});
  std::string leaf = with_return("Leaf", true, "Middle");
  CHECK(verdict_on(checker, {leaf}) == "OK");
  CHECK(verdict_on(checker, {leaf, with_return("Base", false)}) == "VerifyError");
  CHECK(verdict_on(checker, {with_return("Base", true, "Middle")}) == "ClassCircularityError");
  CHECK(verdict_on(checker, {leaf}) == "OK");
}

TEST_CASE("the C API calls nothing OK that it has not checked") {
  Checker checker = open_checker();
  std::string sound = with_return("p/Twin", true);
  auto problem_of = [](const Answered &result) {
    CHECK(StringRef(classlint_verdict(result.get())) == "UNCHECKED");
    CHECK(StringRef(classlint_text(result.get())).contains(classlint_problem(result.get())));
    return std::string(classlint_problem(result.get()));
  };
  CHECK(problem_of(check_all(checker, {})) == "the request has no class");
  CHECK(problem_of(check_all(checker, {sound, sound})) == "two of the classes are named `p.Twin`");
  CHECK(StringRef(problem_of(check_all(checker, {sound + std::string(64 << 20, 0)}))).contains("64 MiB"));
  CHECK(problem_of({classlint_check(checker.get(), nullptr, 1), classlint_free}) == "the bytes are NULL");
  CHECK(problem_of({classlint_check(nullptr, "", 0), classlint_free}) == "the checker is NULL");
  CHECK(problem_of({nullptr, classlint_free}) == "out of memory");
  CHECK(verdict_on(checker, {""}) == "ClassFormatError");
}

TEST_CASE("the C API says why it cannot open") {
  ScratchFolder folder;
  std::string jar = folder.write("damaged.jar", "no archive");
  CHECK(StringRef(why_not_opened({"--untill", "verify"})).contains("`--until`"));
  CHECK(StringRef(why_not_opened({"--help"})).contains("unknown option"));
  CHECK(StringRef(why_not_opened({"a.jar"})).contains("-cp"));
  CHECK(StringRef(why_not_opened({"--jdk", folder.path().c_str()})).contains(folder.path()));
  CHECK(StringRef(why_not_opened({"-cp", jar.c_str()})).contains("damaged.jar"));

  const char *options[] = {"a.jar", nullptr};
  char cut[4];
  CHECK(classlint_open(options, cut, sizeof cut) == nullptr);
  CHECK(StringRef(cut) == "`a.");
  CHECK(classlint_open(options, nullptr, 0) == nullptr);
}

TEST_CASE("the C API takes a configuration that is named") {
  ScratchFolder folder;
  std::string file = folder.write("own.toml", "allow-missing = ['q.*']\n");
  std::string caller = calling("p/Caller", "q/Absent", "zero");
  CHECK(verdict_on(open_checker({"--config", file.c_str()}), {caller}) == "OK");
}

TEST_CASE("more threads than workers share a checker while its symbols are renewed", "[threads]") {
  Checker checker = open_checker({"-j", "2"});
  std::atomic<size_t> right = 0;
  constexpr size_t thread_count = 4, each = 100;
  auto check_some = [&](size_t thread) {
    for (size_t i = 0; i < each; ++i) {
      std::string name = format("p{0}/C{1}{2}", thread, i, std::string(30'000, 'x'));
      right += verdict_on(checker, {with_return(name, i % 2)}) == (i % 2 ? "OK" : "VerifyError");
    }
  };
  std::vector<std::jthread> threads;
  for (size_t thread = 0; thread < thread_count; ++thread)
    threads.emplace_back(check_some, thread);
  threads.clear();
  CHECK(right == thread_count * each);
}

} // namespace classlint::testing
