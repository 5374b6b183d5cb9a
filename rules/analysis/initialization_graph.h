// Which inputs' initialisations wait for which (JVMS 5.5).
#pragma once

#include "rules/analysis/triggers.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {

/// A class, and those whose initialisation its own waits for.
struct InitializationNode {
  const Class *type = nullptr;
  ArrayRef<InitializationTrigger> triggers;
  ArrayRef<const InitializationNode *> next;

  /// Null if it waits for the other only as its supertype.
  const InitializationTrigger *trigger_of(const InitializationNode &other) const;
};

/// Classes of which each waits for every other, directly or not.
using InitializationKnot = std::vector<const InitializationNode *>;

/// The nodes live in `arena`.
std::vector<InitializationKnot> find_knots(const PathView &view, Arena &arena);

/// A shortest way from one class of a knot to another and back, without the last step's end.
std::vector<const InitializationNode *>
round_trip(const InitializationKnot &knot, const InitializationNode &from, const InitializationNode &to);

} // namespace classlint
