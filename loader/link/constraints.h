// Loader constraints (JVMS 5.3.4): two loaders must mean the same by each class in a descriptor that they
// share. Only a loader that `is_custom` can break one.
#pragma once

#include "loader/link/lookup.h"

namespace classlint {

/// For a member that `user` resolves.
std::optional<Finding> check_use_constraints(const Class &user, Found member, Linker &linker);

/// For the methods by which a loaded class overrides or implements another loader's (JVMS 5.4.2).
std::vector<Finding> check_override_constraints(const Class &linked, Linker &linker);

} // namespace classlint
