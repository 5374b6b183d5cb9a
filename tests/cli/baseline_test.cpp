#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tools/driver/baseline.h"

namespace classlint::testing {
namespace {

Finding missing_call() {
  Finding finding(Rule::MissingMethod, "no such method");
  finding.file = "/home/a/lib/app-1.0.jar!/p/C$1.class";
  finding.class_name = "p/C$1";
  finding.method = "lambda$my test$0()V";
  finding.target = "q/D.m:()V";
  finding.offset = finding.line = 3;
  return finding;
}

/// How many of the findings `now` are reported, with a baseline that has been through a file.
size_t reported(const std::vector<Finding> &then, std::vector<Finding> now) {
  std::string text;
  llvm::raw_string_ostream out(text);
  Baseline(then).write(out);
  ScratchFolder folder;
  Result<Baseline> baseline = Baseline::read(folder.write("baseline", out.str()));
  REQUIRE(baseline);
  baseline->remove_known(now);
  return now.size();
}

} // namespace

TEST_CASE("A baseline survives what moves a fault", "[baseline]") {
  Finding moved = missing_call();
  moved.file = "ci/app-2.0.jar!/p/C$2.class";
  moved.class_name = "p/C$2";
  moved.method = "lambda$my test$17()V";
  moved.offset = moved.line = 40;
  moved.message = "other words";
  CHECK(reported({missing_call()}, {moved}) == 0);

  Finding of_jar(Rule::IgnoredVersions, "");
  of_jar.file = "a/tool-1.2.jar";
  Finding of_newer = of_jar, of_other = of_jar;
  of_newer.file = "b/tool-1.3-beta.jar";
  of_other.file = "a/other-1.2.jar";
  CHECK(reported({of_jar}, {of_newer}) == 0);
  CHECK(reported({of_jar}, {of_other}) == 1);
}

TEST_CASE("A baseline hides no new fault", "[baseline]") {
  Finding known = missing_call();
  CHECK(reported({known}, {known, known}) == 2);
  CHECK(reported({known, known}, {known}) == 0);
  for (void (*change)(Finding &) : std::initializer_list<void (*)(Finding &)>{
           [](Finding &f) { f.target = "q/D.m:(I)V"; }, [](Finding &f) { f.method = "other()V"; },
           [](Finding &f) { f.class_name = "p/E"; }, [](Finding &f) { f.rule = Rule::StaticMismatch; },
           [](Finding &f) { f.missing_class = "q/E"; }, [](Finding &f) { f.takes_down = 1; }}) {
    Finding other = known;
    change(other);
    CHECK(reported({known}, {other}) == 1);
  }
  Finding guarded = known;
  guarded.severity = Severity::Note;
  CHECK(reported({guarded}, {known}) == 1);
}

TEST_CASE("A baseline of version 1 is still written and read", "[baseline]") {
  std::string sample = PROJECT_FOLDER "/tests/cli/adoption/version-1.baseline";
  CHECK(shell("broken --write-baseline b >/dev/null && cat b").out == read_file(sample));
  Outcome run = shell("sed 's/$/\\r/' '" + sample +
                      "' >b; mv shop.jar shop-2.jar; echo \"baseline = 'b'\" >classlint.toml; "
                      "cd shop; classlint ../shop-2.jar -cp ../pricing-2");
  CHECK(run.status == 0);
  CHECK(has(run.out, "Left out: 3 findings in the baseline."));
  CHECK(run.err.empty());
}

TEST_CASE("A baseline spells odd names as version 1 always has", "[baseline]") {
  Finding finding = missing_call();
  finding.class_name = "#a##[\n\xFF";
  CHECK(starts_with(baseline_key(finding), "\\u0023a##[\\u000a\\xff "));
}

TEST_CASE("Stale lines are reported, but not for what was not checked", "[baseline]") {
  std::string written = "broken --write-baseline b >/dev/null 2>&1; ";
  Outcome run = shell(written + "classlint shop.jar -cp pricing-1.jar --baseline b");
  CHECK(run.status == 0);
  CHECK(has(run.out, "The baseline has 3 stale lines."));
  CHECK(has(run.err, "b:3: warning: stale: shop/Checkout "));
  CHECK(shell(written + "broken --baseline b --until verify").err.empty());
  CHECK(shell(written + "broken --baseline b --ignore verify").err.empty());
}

TEST_CASE("A baseline that cannot be read or written is trouble, and nothing is lost", "[baseline]") {
  for (auto [script, complaint] : std::initializer_list<std::pair<const char *, const char *>>{
           {"broken --baseline b", "b: cannot read this baseline"},
           {": >b; broken --baseline b", "b: this is no baseline"},
           {"echo 'classlint baseline 2' >b; broken --baseline b", "format version 2"},
           {"printf 'classlint baseline 1\\n=======\\n' >b; broken --baseline b", "b:2: expected a class"},
           {"broken --write-baseline pricing-1.jar", "this file is no baseline, so it is not replaced"},
           {"broken --write-baseline absent/b", "the baseline is not written"},
           {"broken absent.jar --write-baseline b; s=$?; test ! -e b && exit $s",
            "the check is incomplete"}}) {
    Outcome run = shell(script);
    INFO(script << '\n' << run.err);
    CHECK(run.status == 2);
    CHECK(has(run.out, ": 3 errors"));
    CHECK(has(run.err, complaint));
  }
}

} // namespace classlint::testing
