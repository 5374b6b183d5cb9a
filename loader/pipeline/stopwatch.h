#pragma once

#include "loader/pipeline/check.h"

#include <chrono>
#include <ctime>

namespace classlint {

class Stopwatch {
public:
  /// The time since the last lap, or since the watch was made.
  PassTime lap(const char *pass) {
    Stopwatch start = std::exchange(*this, Stopwatch());
    return {pass, std::chrono::duration<double>(wall_ - start.wall_).count(),
            static_cast<double>(cpu_ - start.cpu_) / CLOCKS_PER_SEC};
  }

private:
  std::chrono::steady_clock::time_point wall_ = std::chrono::steady_clock::now();
  std::clock_t cpu_ = std::clock();
};

} // namespace classlint
