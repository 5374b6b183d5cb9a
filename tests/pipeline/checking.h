#pragma once

#include "loader/pipeline/check.h"
#include "loader/source/entry.h"
#include "tests/support/catch.h"
#include "tests/support/jar_builder.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {

inline Report report_of(const CheckOptions &options) {
  Progress progress;
  Result<Report> report = check(options, progress);
  if (!report)
    FAIL(report.error().message);
  return std::move(*report);
}

inline CheckOptions options_for(std::vector<std::string> inputs, std::vector<std::string> class_path = {}) {
  CheckOptions options;
  options.inputs = std::move(inputs);
  options.class_path = std::move(class_path);
  options.until = Phase::Resolve;
  return options;
}

/// `name verdict` for each input.
inline std::vector<std::string> verdicts_of(const Report &report) {
  std::vector<std::string> lines;
  for (const Verdict &verdict : report.verdicts)
    lines.push_back(format("{0} {1}", verdict.entry->name, name_of(verdict.error)));
  return lines;
}

} // namespace classlint::testing
