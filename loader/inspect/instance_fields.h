// The instance fields of one class, as HotSpot sees them before it places them.
#pragma once

#include "loader/inspect/object_layout.h"

namespace classlint::inspect {

struct InstanceFields {
  std::vector<PlacedField> fields; ///< In file order, and then the injected ones.
  bool is_contended = false;       ///< The class as a whole.
  /// Only a stub of its API is at hand, or the class of another release.
  bool is_unknown = false;
};

Result<InstanceFields> instance_fields_of(Program &program, const Class &owner);

} // namespace classlint::inspect
