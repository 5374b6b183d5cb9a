#pragma once

#include "loader/pipeline/check.h"

#include <llvm/Support/raw_ostream.h>

#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

namespace classlint {

/// Draws a run's progress on a terminal from `delay` on, and wipes it off at the end of its own life.
class ProgressBar {
public:
  ProgressBar(llvm::raw_ostream &terminal, const Progress &progress,
              std::chrono::milliseconds delay = std::chrono::milliseconds(500));
  ~ProgressBar();

private:
  void draw_until_finished(std::chrono::milliseconds delay);

  llvm::raw_ostream &terminal_;
  const Progress &progress_;
  std::mutex mutex_;
  std::condition_variable finishing_;
  bool is_finished_ = false;
  std::future<void> painter_; ///< If no thread can be had, there is no bar.
};

} // namespace classlint
