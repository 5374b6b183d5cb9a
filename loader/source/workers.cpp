#include "loader/source/workers.h"

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Threading.h>

#include <atomic>
#include <future>

namespace classlint {

Workers::Workers(unsigned count) : count_(llvm::hardware_concurrency(count).compute_thread_count()) {}

void Workers::for_each(size_t size, size_t grain, function_ref<void(size_t, unsigned)> body) const {
  std::atomic<size_t> next = 0;
  auto work = [&](unsigned worker) {
    for (size_t start; (start = next.fetch_add(grain, std::memory_order_relaxed)) < size;)
      for (size_t index = start; index < std::min(size, start + grain); ++index)
        body(index, worker);
  };
  // A future hands on what its thread throws, which can only be the lack of memory, and waits for it.
  std::vector<std::future<void>> helpers;
  for (unsigned worker = 1; worker < std::min<size_t>(count_, llvm::divideCeil(size, grain)); ++worker)
    helpers.push_back(std::async(work, worker));
  work(0);
  for (std::future<void> &helper : helpers)
    helper.get();
}

} // namespace classlint
