// The parts of each format, for the table in report.cpp.
#pragma once

#include "tools/report/report.h"

namespace classlint {

Plan plan_full(const Results &results, const ReportOptions &options);
Plan plan_concise(const Results &results, const ReportOptions &options);
Plan plan_json(const Results &results, const ReportOptions &options);
Plan plan_html(const Results &results, const ReportOptions &options);

void write_full(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_concise(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_json(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_html(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_sarif(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_junit(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_github(llvm::raw_ostream &out, const Results &results, const Plan &plan);
void write_gitlab(llvm::raw_ostream &out, const Results &results, const Plan &plan);

/// The findings that `options.show` asks for, each in a group of its own.
std::vector<Group> requested_findings(const Results &results, const ReportOptions &options);
/// A group on one line, as `concise` prints it.
void write_line(llvm::raw_ostream &out, const Group &group);
/// The last lines of `full` and `concise`.
void write_summary(llvm::raw_ostream &out, const Results &results, const Plan &plan);

} // namespace classlint
