// The classes that loading and linking one class load, in the order in which the JVM logs them.
#pragma once

#include "loader/inspect/site.h"
#include "loader/pipeline/program.h"

namespace classlint::inspect {

enum class LoadReason : uint8_t { Requested, Superclass, Interface, Verification };

struct Load {
  const Class *loaded; ///< It may be absent or broken.
  LoadReason reason;
  const Class *needed_by = nullptr;
  std::optional<Site> site; ///< For verification.
};

struct Loading {
  std::vector<Load> loads;
  /// What the JVM throws, after which nothing more is loaded. It has its class and file.
  std::optional<Finding> failure;
};

/// The JVM takes a class's methods in an order that differs from run to run; this takes them in file order.
Result<Loading> trace_loading(Program &program, const Class &requested, bool links);

} // namespace classlint::inspect
