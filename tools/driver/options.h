// What a user can ask for, by any way in.
#pragma once

#include "loader/pipeline/check.h"
#include "rules/lint/linter.h"
#include "tools/driver/output.h"
#include "tools/driver/triage.h"
#include "tools/report/report.h"

namespace classlint {

constexpr unsigned highest_release = 999, most_threads = 1024;

struct ReportFile {
  OutputFormat format;
  std::string file;
};

struct Options {
  CheckOptions check{.observers = {make_linter}};
  RuleSelection selection; ///< What is still to be applied to `check.rules`.
  TriageOptions triage;
  ReportOptions report;
  Destination destination;
  std::vector<ReportFile> report_files; ///< Beside the report that goes to `destination`.
  std::vector<std::string> source_path;
  std::string configuration_file; ///< The one that was read, if any.
  bool timings = false;
};

} // namespace classlint
