// What the JVM checks while it defines a class (JVMS 5.3.5), in HotSpot's order.
#pragma once

#include "loader/link/linker.h"

namespace classlint {

/// One reason why a class does not load: a fault of its own, or a supertype's.
struct LoadFault {
  std::optional<Failure> own;
  const Failure *inherited = nullptr;
};

/// Reports each fault, for as long as `report` returns true. The JVM stops at the first.
void check_loading(const Class &checked, Linker &linker, function_ref<bool(LoadFault)> report);

/// Whether the class is rejected before any other is loaded for it.
bool fails_before_supertypes(const Class &checked);

Failure refused(const Entry &culprit, Problem reason);

} // namespace classlint
