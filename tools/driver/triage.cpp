#include "tools/driver/triage.h"

#include "tools/report/wording.h"

namespace classlint {
namespace {

size_t remove_findings(Report &report, function_ref<bool(const Finding &)> is_unwanted) {
  size_t before = report.findings.size();
  llvm::erase_if(report.findings, is_unwanted);
  return before - report.findings.size();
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

} // namespace

Omissions triage(Report &report, const RuleSet &rules, const TriageOptions &options) {
  Omissions omitted;
  omitted.ignored = remove_findings(report, [&](const Finding &finding) { return !rules.has(finding.rule); });
  omitted.suppressed = remove_findings(report, [&](const Finding &finding) {
    return llvm::any_of(options.suppressions,
                        [&](const Suppression &table) { return covers(table, finding); });
  });
  for (Finding &finding : report.findings)
    if (auto chosen = options.severities.find(finding.rule); chosen != options.severities.end())
      finding.severity = chosen->second;
  return omitted;
}

} // namespace classlint
