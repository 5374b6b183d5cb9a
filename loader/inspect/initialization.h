// Initialisation (JVMS 5.5), as far as it can be told without running anything.
#pragma once

#include "loader/inspect/site.h"
#include "loader/link/lookup.h"

namespace classlint::inspect {

struct StaticField {
  Signature signature;
  std::string value; ///< Before any code runs, in Java spelling.
  bool is_constant;  ///< It comes from a ConstantValue.
};

/// A class that the inspected one's instructions initialise.
struct Triggered {
  const Class *target;
  /// The target last, without the classes that are initialised by the time the inspected one runs.
  std::vector<const Class *> order;
  std::vector<Site> sites;
};

struct Initialization {
  std::vector<StaticField> static_fields;
  std::vector<const Class *> order; ///< The inspected class last.
  std::vector<Triggered> triggered; ///< In the order of their first sites.
};

bool has_static_initializer(const Class &loaded);

/// `file` is that of `loaded`.
Initialization trace_initialization(Linker &linker, const Class &loaded, const ClassFile &file);

} // namespace classlint::inspect
