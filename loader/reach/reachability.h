#pragma once

#include "loader/pipeline/check.h"

namespace classlint {

/// Keeps the findings that the entry points may lead to, adds those of the dependencies on the way, and gives
/// each its shortest chain of uses. Returns how many it has left out. A failure leaves the report as it is.
Result<size_t> keep_reachable(Report &report, ArrayRef<std::string> entries);

} // namespace classlint
