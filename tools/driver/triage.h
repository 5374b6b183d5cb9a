// Which of a run's findings the user wants to hear of.
#pragma once

#include "loader/pipeline/check.h"
#include "tools/driver/selection.h"
#include "tools/report/results.h"

#include <map>

namespace classlint {

struct TriageOptions {
  std::map<Rule, Severity> severities;
  std::vector<Suppression> suppressions;
  std::vector<std::string> entries;
  std::string baseline, write_baseline;
  Severity fail_on = Severity::Error;
};

/// Takes the unwanted findings out of the report, and counts them. Verdicts stay the JVM's.
/// What goes wrong on the way joins the report's problems.
Omissions triage(Report &report, const CheckOptions &checked, const TriageOptions &options);

// The steps of `triage` that need no whole program.

/// By the choice of rules and by `[[suppress]]`.
void drop_unwanted(std::vector<Finding> &findings, const RuleSet &rules, const TriageOptions &options,
                   Omissions &omitted);
void apply_severities(llvm::MutableArrayRef<Finding> findings, const TriageOptions &options);

} // namespace classlint
