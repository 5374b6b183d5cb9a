// The reports of one run, and what keeps them from replacing other files.
#pragma once

#include "tools/driver/options.h"

namespace classlint {

/// Reads `FORMAT=FILE`.
Result<ReportFile> parse_report_file(StringRef text);

/// The main report, and then those of `--report`.
std::vector<ReportFile> all_reports(const Options &options);

/// Fails if a report would replace an input, a baseline, the configuration or another report.
Result<void> protect_files(const Options &options);

} // namespace classlint
