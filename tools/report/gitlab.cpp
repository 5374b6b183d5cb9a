// GitLab's Code Quality report.
#include "tools/report/annotation.h"
#include "tools/report/formats.h"
#include "tools/report/json_string.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

StringRef gitlab_severity(Severity severity) {
  return severity == Severity::Error ? "critical" : severity == Severity::Warning ? "minor" : "info";
}

/// GitLab needs a path and a line in each.
void write_issue(llvm::raw_ostream &out, StringRef rule, StringRef severity, StringRef description,
                 const FilePlace &place, uint64_t fingerprint) {
  out << "\n  "
      << R"({"check_name": ")" << rule << R"(", "severity": ")" << severity << R"(", "description": )"
      << JsonString{description} << R"(, "fingerprint": ")" << spell_fingerprint(fingerprint)
      << R"(", "location": {"path": )" << JsonString{place.path.empty() ? "." : StringRef(place.path)}
      << R"(, "lines": {"begin": )" << std::max(place.line, 1U) << "}}}";
}

std::string description_of(const Finding &finding) {
  std::string place = finding.class_name.empty() ? finding.file : with_dots(finding.class_name);
  if (!finding.method.empty())
    place.append(".").append(method_name(finding));
  return headline_of(finding) + (place.empty() ? "" : " in " + printable(place));
}

} // namespace

void write_gitlab(llvm::raw_ostream &out, const Results &results, const Plan &) {
  llvm::ListSeparator comma(",");
  out << '[';
  for (auto [trouble, place, fingerprint] :
       llvm::zip(results.problems, results.problem_places, results.problem_fingerprints))
    write_issue(out << comma, incomplete_check, "blocker", printable(describe(trouble)), place, fingerprint);
  for (auto [finding, place, fingerprint] : llvm::zip(results.findings, results.places, results.fingerprints))
    write_issue(out << comma, name_of(finding.rule), gitlab_severity(finding.severity),
                description_of(finding), place, fingerprint);
  out << (results.findings.empty() && results.problems.empty() ? "" : "\n") << "]\n";
}

} // namespace classlint
