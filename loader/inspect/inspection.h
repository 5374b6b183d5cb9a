// What happens to one class, from the request for it to the layout of its instances.
#pragma once

#include "loader/inspect/initialization.h"
#include "loader/inspect/loading_order.h"
#include "loader/inspect/method_table.h"
#include "loader/inspect/object_layout.h"
#include "loader/inspect/origin.h"

namespace classlint::inspect {

/// It points into its program. Of a class that does not load, only the origin and the loading are known.
struct Inspection {
  std::string name; ///< As a Class constant has it.
  /// Of an array, these two are its element's; an array of primitives has only a loader.
  Origin origin;
  Loading loading;
  std::vector<TableEntry> methods;
  /// Has no triggers if the class's code is not at hand.
  Initialization initialization;
  bool lacks_code = false;
  std::optional<ObjectLayout> layout; ///< An interface has none.

  bool is_array() const { return starts_with(name, "["); }
};

/// Asks the application's loader for `name`, which is such as `p/C` or `[[I`, and is not absent.
Result<Inspection> inspect_class(Program &program, StringRef name, bool has_compact_headers);

} // namespace classlint::inspect
