#include "tools/driver/triage.h"

#include "loader/pipeline/program.h"
#include "loader/reach/reachability.h"
#include "tools/driver/baseline.h"
#include "tools/driver/output.h"
#include "tools/report/wording.h"

namespace classlint {
namespace {

size_t remove_findings(std::vector<Finding> &findings, function_ref<bool(const Finding &)> is_unwanted) {
  size_t before = findings.size();
  llvm::erase_if(findings, is_unwanted);
  return before - findings.size();
}

/// The pattern matches the end of the path of the archive or folder, or of an archive around that.
bool is_in_jar(const Finding &finding, const std::string &pattern) {
  for (StringRef path = container_of(finding);; path = path.take_front(path.rfind("!/"))) {
    StringRef end = path;
    for (size_t parts = StringRef(pattern).count('/'); end.count('/') > parts;)
      end = end.split('/').second;
    if (matches_wildcards(pattern, end))
      return true;
    if (!path.contains("!/"))
      return false;
  }
}

bool covers(const Suppression &table, const Finding &finding) {
  auto allows = [](ArrayRef<std::string> list, function_ref<bool(const std::string &)> matches) {
    return list.empty() || llvm::any_of(list, matches);
  };
  return allows(table.rules, [&](const std::string &name) { return selects(name, finding.rule); }) &&
         (table.classes.empty() || table.classes.find(finding.class_name)) &&
         allows(table.jars, [&](const std::string &pattern) { return is_in_jar(finding, pattern); });
}

Result<void> write_baseline(Report &report, const std::string &path, Omissions &omitted) {
  if (!report.problems.empty())
    return problem(path, "the baseline is not written, because the check is incomplete");
  TRY(Baseline::check_replaceable(path));
  Baseline baseline(report.findings);
  if (write_output({path}, [&](llvm::raw_ostream &out) { baseline.write(out); }) != ExitStatus::Clean)
    return problem(path, "the baseline is not written");
  omitted.baselined = std::exchange(report.findings, {}).size();
  complain({path, "wrote a baseline of " + count_of(omitted.baselined, "finding")});
  return {};
}

Result<void> apply_baseline(Report &report, const std::string &path, const CheckOptions &checked,
                            Omissions &omitted) {
  constexpr size_t most_listed = 10;
  TRY_LET(baseline, Baseline::read(path));
  // What an incomplete check has not found may still be there.
  std::vector<Baseline::Stale> stale = baseline.stale_beside(Baseline(report.findings), [&](Rule rule) {
    return report.problems.empty() && checked.rules.has(rule) && info(rule).phase <= checked.until;
  });
  omitted.stale = stale.size();
  for (const Baseline::Stale &entry : ArrayRef<Baseline::Stale>(stale).take_front(most_listed))
    report.warnings.push_back({path + ":" + std::to_string(entry.line), "stale: " + entry.key});
  if (!stale.empty())
    report.warnings.push_back({path, "to drop what is stale, write it anew with --write-baseline"});
  size_t before = report.findings.size();
  baseline.remove_known(report.findings);
  omitted.baselined = before - report.findings.size();
  return {};
}

} // namespace

void drop_unwanted(std::vector<Finding> &findings, const RuleSet &rules, const TriageOptions &options,
                   Omissions &omitted) {
  omitted.ignored =
      remove_findings(findings, [&](const Finding &finding) { return !rules.has(finding.rule); });
  omitted.suppressed = remove_findings(findings, [&](const Finding &finding) {
    return llvm::any_of(options.suppressions,
                        [&](const Suppression &table) { return covers(table, finding); });
  });
}

void apply_severities(llvm::MutableArrayRef<Finding> findings, const TriageOptions &options) {
  for (Finding &finding : findings)
    if (auto chosen = options.severities.find(finding.rule);
        chosen != options.severities.end() && !finding.is_guarded)
      finding.severity = chosen->second;
}

Omissions triage(Report &report, const CheckOptions &checked, const TriageOptions &options) {
  Omissions omitted;
  auto note = [&](const auto &outcome) {
    if (!outcome)
      report.problems.push_back(outcome.error());
  };
  if (!options.entries.empty() && !checked.further_releases.empty())
    report.problems.push_back({"", "--entry follows uses on one release; run it for each"});
  else if (!options.entries.empty())
    note(keep_reachable(report, options.entries).map([&](size_t left_out) {
      omitted.unreachable = left_out;
    }));
  omitted.assumed = report.program->assumptions.names();
  drop_unwanted(report.findings, checked.rules, options, omitted);
  if (!options.write_baseline.empty())
    note(write_baseline(report, options.write_baseline, omitted));
  else if (!options.baseline.empty())
    note(apply_baseline(report, options.baseline, checked, omitted));
  // After the baseline, whose keys have classlint's own severities.
  apply_severities(report.findings, options);
  return omitted;
}

} // namespace classlint
