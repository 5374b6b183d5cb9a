// Absent classes that the user says will be there, and will fit.
#pragma once

#include "verifier/base/pattern.h"

#include <mutex>
#include <set>

namespace classlint {

/// Any thread may use it.
class Assumptions {
public:
  explicit Assumptions(ArrayRef<std::string> patterns) : patterns_(patterns) {}

  /// Whether the absent class is taken to exist. If so, it is remembered.
  bool assume(StringRef name) {
    if (!patterns_.find(name))
      return false;
    std::lock_guard lock(mutex_);
    names_.insert(name.str());
    return true;
  }

  /// Sorted.
  std::vector<std::string> names() const {
    std::lock_guard lock(mutex_);
    return {names_.begin(), names_.end()};
  }

private:
  ClassPatterns patterns_;
  mutable std::mutex mutex_;
  std::set<std::string> names_;
};

} // namespace classlint
