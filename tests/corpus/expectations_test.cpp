#include "json_report.h"
#include "programs.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace classlint::corpus {

static std::string spell(const CaseFinding &finding) {
  return finding.severity + "[" + finding.rule + "] " + finding.phase + " " + finding.error + " at " +
         finding.class_name + (finding.method.empty() ? "" : "." + finding.method) +
         (finding.offset.empty() ? "" : "@" + finding.offset) +
         (finding.related.empty() ? "" : " ~" + finding.related);
}

static std::string sorted_lines(std::vector<std::string> lines) {
  llvm::sort(lines);
  return llvm::join(lines, "\n");
}

static std::string spell_all(const std::vector<CaseFinding> &findings) {
  std::vector<std::string> lines;
  for (const CaseFinding &finding : findings)
    lines.push_back(spell(finding));
  return sorted_lines(lines);
}

static std::string verdicts_in(StringRef report) {
  std::vector<std::string> lines;
  for (StringRef line : llvm::split(report.rtrim('\n'), "\n"))
    lines.push_back(line.rsplit('\t').first.str());
  return sorted_lines(lines);
}

static std::string expected_verdicts(const Case &one) {
  std::vector<std::string> lines;
  for (const ExpectedVerdict &expected : one.verdicts)
    lines.push_back(one.file_of(expected.class_name) + "\t" + expected.verdict);
  return sorted_lines(lines);
}

static std::string expected_status(const Case &one) {
  bool has_error =
      llvm::any_of(one.findings, [](const CaseFinding &finding) { return finding.severity == "error"; });
  return std::to_string(std::max<int>(one.status, has_error));
}

/// The first way in which classlint departs from the case, or nothing.
static std::string difference(const Case &one, const Output &json, const Output &verdicts) {
  std::optional<std::vector<CaseFinding>> findings = findings_in(json.out, one);
  std::pair<std::string, std::string> comparisons[] = {
      {spell_all(one.findings), findings ? spell_all(*findings) : "no report in `" + json.out + "`"},
      {expected_verdicts(one), verdicts_in(verdicts.out)},
      {"exit status " + expected_status(one), "exit status " + std::to_string(json.status)},
      {"exit status " + expected_status(one), "exit status " + std::to_string(verdicts.status)}};
  for (const auto &[expected, found] : comparisons)
    if (expected != found)
      return one.where + ": " + one.name + "\nexpected: " + expected + "\nfound:    " + found + "\n" +
             json.err;
  return "";
}

TEST_CASE("every rule has a failing case", "[jvm]") {
  std::set<std::string> covered;
  for (const Case &one : all_cases())
    for (const CaseFinding &finding : one.findings)
      covered.insert(finding.rule);
  std::string arrangements = testing::read_file(CORPUS_ARRANGEMENTS "/loaders.arrangements") +
                             testing::read_file(CORPUS_ARRANGEMENTS "/modules.arrangements");
  for (StringRef expectation : llvm::drop_begin(llvm::split(arrangements, " => ")))
    covered.insert(expectation.split(' ').first.str());
  for (const char *rule : {
#define RULE(identifier, name, phase, error, severity) name,
#include "verifier/base/rules.def"
       }) {
    INFO(rule);
    CHECK(covered.contains(rule));
  }
}

TEST_CASE("the JVM does what each case expects", "[jvm]") {
  for (const Jdk &jdk : jdks_under_test()) {
    Output judged = run_judge(jdk);
    INFO(judged.out << judged.err);
    CHECK(judged.status == 0);
  }
}

TEST_CASE("classlint reports exactly what each case expects", "[findings]") {
  for (const Jdk &jdk : jdks_under_test()) {
    std::vector<Case> cases = cases_for(jdk.release);
    REQUIRE(!cases.empty());
    std::vector<Output> json = run_classlint(cases, jdk, {"--output-format", "json"});
    std::vector<Output> verdicts = run_classlint(cases, jdk, {"--output-format", "verdicts"});
    for (size_t i = 0; i < cases.size(); i++) {
      std::string departure = difference(cases[i], json[i], verdicts[i]);
      INFO("Java " << jdk.release << ", " << departure);
      CHECK(departure.empty());
    }
  }
}

} // namespace classlint::corpus
