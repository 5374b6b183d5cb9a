// Findings built by hand, and reports of them.
#pragma once

#include "tools/report/report.h"

namespace classlint::testing {

/// A wrong operand at the join of two branches, with its listing.
Finding wrong_operand();
/// An instruction of class `user` in `jar` that names an absent class.
Finding use_of_missing(StringRef missing, StringRef user, StringRef jar = "app.jar");
/// Every string of this finding ends with `text`.
Finding finding_full_of(StringRef text);
/// Mostly uses of 40 missing packages from 7 jars; every tenth is a wrong operand.
std::vector<Finding> many_findings(size_t count);

Results results_of(llvm::MutableArrayRef<Finding> findings);
std::string report_of(std::vector<Finding> findings, const ReportOptions &options = {}, bool colored = false);

} // namespace classlint::testing
