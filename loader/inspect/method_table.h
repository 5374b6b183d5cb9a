// The instance methods that calls on a class select (JVMS 5.4.5 and 5.4.6).
#pragma once

#include "loader/link/lookup.h"

namespace classlint::inspect {

struct TableEntry {
  Found selected;
  /// The methods whose calls lead to it: those of superclasses, nearest first, and then those of interfaces.
  std::vector<Found> overridden;
  /// Other defaults that are as specific, so that a call fails.
  std::vector<Found> conflicting;
};

/// Inherited entries come first. An interface's table is without the methods of `Object`.
std::vector<TableEntry> method_table_of(const Class &loaded);

} // namespace classlint::inspect
