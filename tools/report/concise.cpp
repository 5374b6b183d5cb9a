// One line for each finding, but one for all uses of a missing package.
#include "tools/report/formats.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"

namespace classlint {

static std::string other_uses(const Group &group) {
  size_t others = group.findings.size() - 1;
  if (group.lead->missing_class.empty())
    return format("and {0} alike", others);
  size_t classes = missing_classes_of(group).size();
  return format("and {0} of {1}", count_of(others, "more use"),
                classes == 1 ? "that class" : format("{0} classes of that package", classes));
}

Plan plan_concise(const Results &results, const ReportOptions &options) {
  if (!options.show.empty())
    return {.shown = requested_findings(results, options)};
  Plan plan;
  for (Cause &cause : group_by_cause(results.findings))
    if (cause.is_missing_package())
      plan.shown.push_back(std::move(cause.groups.front()));
  for (Finding &finding : results.findings)
    if (finding.missing_class.empty())
      plan.shown.push_back({&finding, {&finding}});
  llvm::sort(plan.shown, [](const Group &a, const Group &b) { return a.lead < b.lead; });
  return plan;
}

void write_line(llvm::raw_ostream &out, const Group &group) {
  const Finding &finding = *group.lead;
  out << Painted{Tone::Strong, printable(finding.file)} << ": ";
  if (std::string source = source_place(finding); !source.empty())
    out << printable(source) << ": ";
  if (!finding.method.empty()) {
    out << printable(method_name(finding));
    if (finding.offset)
      out << '@' << *finding.offset;
    out << ": ";
  }
  out << Painted{tone_of(finding.severity), name_of(finding.severity)} << '[' << name_of(finding.rule) << "] "
      << printable(finding.message);
  if (finding.error != JvmError::None)
    out << " (" << name_of(finding.error) << ')';
  if (finding.takes_down)
    out << "; takes down " << count_of(finding.takes_down, "other class");
  if (group.findings.size() > 1)
    out << "; " << other_uses(group);
  out << '\n';
}

void write_summary(llvm::raw_ostream &out, const Results &results, const Plan &plan) {
  if (plan.shown.empty() && !results.findings.empty())
    out << "No finding has a cause that --show names.\n";
  const Summary &summary = results.summary;
  Tone tone = summary.errors || !results.problems.empty() ? Tone::Error
              : summary.warnings                          ? Tone::Warning
                                                          : Tone::Good;
  out << Painted{tone, describe(results)} << '\n';
}

void write_concise(llvm::raw_ostream &out, const Results &results, const Plan &plan) {
  for (const Group &group : plan.shown)
    write_line(out, group);
  write_summary(out, results, plan);
}

} // namespace classlint
