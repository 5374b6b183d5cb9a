#pragma once

#include "loader/pipeline/check.h"

namespace classlint {

/// The observer that runs the lints of `CheckOptions::rules`; null if there are none.
std::unique_ptr<Observer> make_linter(Program &program);

} // namespace classlint
