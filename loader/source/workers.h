#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// Spreads loops over a number of threads.
class Workers {
public:
  /// Zero means one for each core that the process may use.
  explicit Workers(unsigned count = 0);

  unsigned count() const { return count_; }

  /// Calls `body(index, worker)` for each index below `size`, and returns when all are done. A worker takes
  /// `grain` neighbouring indexes at a time, so a loop no longer than that starts no thread.
  void for_each(size_t size, size_t grain, function_ref<void(size_t, unsigned)> body) const;

private:
  unsigned count_;
};

} // namespace classlint
