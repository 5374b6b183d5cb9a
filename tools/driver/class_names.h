// Class names as users type them.
#pragma once

#include "loader/source/entry.h"

namespace classlint {

/// The entries that `p.Outer.Inner`, `p/Outer$Inner` or `p/Outer$Inner.class` names, in their order.
/// If none has that full name, those whose name ends so, as with `Outer.Inner`.
std::vector<const Entry *> entries_named(StringRef typed, ArrayRef<const Entry *> entries);

/// Says that no entry has that name, and which is near.
Problem no_such_class(StringRef typed, ArrayRef<const Entry *> entries);

} // namespace classlint
