#pragma once

#include "loader/pipeline/check.h"

namespace classlint {

/// The `allow-missing` list, sorted, that would add the wholly absent packages behind the report's errors to
/// the run's own. Empty if there are none: a class missing from a package that is there is a sign of a wrong
/// version.
std::vector<std::string> patterns_for_missing_packages(const Report &report);

} // namespace classlint
