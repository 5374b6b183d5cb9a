#include "loader/source/workers.h"

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Threading.h>

#include <atomic>
#include <thread>

namespace classlint {

Workers::Workers(unsigned count) : count_(llvm::hardware_concurrency(count).compute_thread_count()) {}

void Workers::for_each(size_t size, size_t grain, function_ref<void(size_t, unsigned)> body) const {
  std::atomic<size_t> next = 0;
  auto work = [&](unsigned worker) {
    for (size_t start; (start = next.fetch_add(grain, std::memory_order_relaxed)) < size;)
      for (size_t index = start; index < std::min(size, start + grain); ++index)
        body(index, worker);
  };
  std::vector<std::jthread> helpers;
  for (unsigned worker = 1; worker < std::min<size_t>(count_, llvm::divideCeil(size, grain)); ++worker)
    helpers.emplace_back(work, worker);
  work(0);
}

} // namespace classlint
