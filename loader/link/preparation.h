// Method tables and selection (JVMS 5.4.2 and 5.4.6): which calls on an instance of a class would fail.
#pragma once

#include "loader/link/lookup.h"

namespace classlint {

/// An inherited or abstract method for which selection finds nothing that can run.
struct Obligation {
  Rule rule;
  Found method;
  Found obstacle;           ///< The other default, or the implementation that is not public.
  const Class *reported_by; ///< The topmost concrete input class that has it, if any.
};

/// The findings for a loaded class, without those that a concrete superclass among the inputs already gets.
std::vector<Finding> check_selection(const Class &checked, Linker &linker);

} // namespace classlint
