// The output formats. A report is planned first, so that only the findings it prints need be explained.
#pragma once

#include "tools/report/causes.h"
#include "tools/report/results.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

enum class OutputFormat : uint8_t { Full, Concise, Json, Verdicts, Html, Sarif, Junit, Github, Gitlab };

/// In the order of `OutputFormat`.
std::vector<StringRef> output_format_names();

/// Whether it is `full` or `concise`.
bool is_for_terminal(OutputFormat output_format);
/// Whether a CI service reads it. Such a format needs the places and fingerprints of `Results`.
bool is_for_ci(OutputFormat output_format);

struct ReportOptions {
  OutputFormat format = OutputFormat::Full;
  /// For `full` and `concise`: print every finding of these causes, each by itself, and no others.
  std::vector<std::string> show;
};

struct Plan {
  /// What gets a diagnostic or a line, in the order of printing.
  std::vector<Group> shown;
  /// What `full` only mentions; for `html`, everything.
  std::vector<Cause> causes;
  /// The findings whose listing, notes, related places or help are printed.
  std::vector<Finding *> detailed;
  Listings listed = Listings::Without;
};

Plan plan_report(const Results &results, const ReportOptions &options);

/// Uses colour if that is enabled on `out`.
void write_report(llvm::raw_ostream &out, const Results &results, const Plan &plan,
                  OutputFormat output_format);

} // namespace classlint
