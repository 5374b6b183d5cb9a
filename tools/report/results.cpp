#include "tools/report/results.h"

#include "tools/report/wording.h"

namespace classlint {

void Summary::count(ArrayRef<Finding> findings) {
  for (const Finding &finding : findings)
    ++(finding.severity == Severity::Error     ? errors
       : finding.severity == Severity::Warning ? warnings
                                               : notes);
}

bool Summary::has_at_least(Severity least) const {
  return errors || (warnings && least <= Severity::Warning) || (notes && least == Severity::Note);
}

static std::string describe_omissions(const Omissions &omitted) {
  std::vector<std::string> parts;
  auto add = [&](size_t count, StringRef reason) {
    if (count)
      parts.push_back(
          format("{0} {1}", parts.empty() ? count_of(count, "finding") : std::to_string(count), reason));
  };
  add(omitted.ignored, "of ignored rules");
  add(omitted.suppressed, "suppressed by the configuration");
  add(omitted.unreachable, "in unreachable code");
  add(omitted.baselined, "in the baseline");
  return parts.empty() ? "" : ". Left out: " + enumerate(parts, parts.size());
}

static std::string describe_assumptions(ArrayRef<std::string> assumed) {
  constexpr size_t most_named = 3;
  std::vector<std::string> names;
  for (const std::string &name : assumed.take_front(most_named))
    names.push_back(printable(with_dots(name)));
  return assumed.empty() ? "" : ". Assumed to exist: " + enumerate(names, assumed.size());
}

std::string describe(const Results &results) {
  const Summary &summary = results.summary;
  if (summary.classes == 0 && summary.errors == 0)
    return "No class was checked.";
  std::vector<std::string> counts{summary.errors ? count_of(summary.errors, "error") : "no errors"};
  if (summary.warnings)
    counts.push_back(count_of(summary.warnings, "warning"));
  if (summary.notes)
    counts.push_back(count_of(summary.notes, "note"));
  std::string text = format("Checked {0} for Java {1}: {2}", count_of(summary.classes, "class"),
                            summary.releases.empty() ? std::to_string(summary.release)
                                                     : enumerate_releases(summary.releases),
                            enumerate(counts, counts.size()));
  if (summary.failing_classes)
    text += format("; {0} can fail on the JVM", count_of(summary.failing_classes, "class"));
  text += describe_omissions(summary.omitted) + describe_assumptions(summary.omitted.assumed);
  if (size_t stale = summary.omitted.stale)
    text += format(". The baseline has {0}", count_of(stale, "stale line"));
  if (!results.problems.empty())
    text += format(". The check is incomplete: it met {0}", count_of(results.problems.size(), "problem"));
  return text + ".";
}

} // namespace classlint
