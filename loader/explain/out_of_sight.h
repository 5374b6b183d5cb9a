#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

/// If a missing class is there, but in a loader or module that `user` does not see, says so and gives true.
bool explain_out_of_sight(Finding &finding, const Class &user, const Program &program);

} // namespace classlint
