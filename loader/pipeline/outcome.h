#pragma once

#include "loader/link/class.h"

namespace classlint {

/// One thing that the JVM would throw for an input.
struct Incident {
  /// The input's own fault or, with a cause, the place where it meets another class's.
  Finding finding;
  std::shared_ptr<const Failure> cause;
};

/// All that is wrong with one input, in the JVM's order. A sound class has no outcome at all.
struct Outcome {
  std::vector<Incident> incidents;
  /// Set if the input could not be checked.
  std::optional<Problem> refusal;

  void add(Finding finding) { incidents.push_back({std::move(finding), nullptr}); }
  /// The cause is copied, since its loader may be gone before the run ends.
  void add(Finding place, const Failure &cause) {
    incidents.push_back({std::move(place), std::make_shared<Failure>(cause)});
  }
  bool is_clean() const { return incidents.empty() && !refusal; }
};

} // namespace classlint
