#pragma once

#include "tools/report/json_string.h"
#include "verifier/base/finding.h"

namespace classlint {

/// `release` is that of the run, for a finding that names none.
void write_json_finding(llvm::raw_ostream &out, const Finding &finding, unsigned release);

} // namespace classlint
