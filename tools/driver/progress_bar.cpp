#include "tools/driver/progress_bar.h"

namespace classlint {

static std::string progress_line(const Progress &progress) {
  constexpr size_t width = 30;
  size_t total = progress.total, done = std::min<size_t>(progress.done, total);
  if (total == 0)
    return progress.pass.load();
  std::string bar(done * width / total, '=');
  bar.resize(width, ' ');
  return format("{0,-8} [{1}] {2}/{3}", progress.pass.load(), bar, done, total);
}

ProgressBar::ProgressBar(llvm::raw_ostream &terminal, const Progress &progress,
                         std::chrono::milliseconds delay)
    : terminal_(terminal), progress_(progress),
      painter_(std::async([this, delay] { draw_until_finished(delay); })) {}

ProgressBar::~ProgressBar() {
  {
    std::scoped_lock lock(mutex_);
    is_finished_ = true;
  }
  finishing_.notify_one();
  painter_.wait();
}

void ProgressBar::draw_until_finished(std::chrono::milliseconds delay) {
  constexpr const char *wipe_line = "\r\x1b[K";
  std::unique_lock lock(mutex_);
  auto finishes_within = [&](std::chrono::milliseconds time) {
    return finishing_.wait_for(lock, time, [this] { return is_finished_; });
  };
  if (finishes_within(delay))
    return;
  do {
    terminal_ << wipe_line + progress_line(progress_);
  } while (!finishes_within(std::chrono::milliseconds(100)));
  terminal_ << wipe_line;
}

} // namespace classlint
