// What no checker can go below: lists the inputs' classes and inflates each, on all cores.
// Usage: bench_inflate INPUT...
#include "loader/source/class_path.h"

#include <atomic>
#include <cstdio>

int main(int count, char **arguments) {
  using namespace classlint;
  constexpr size_t classes_per_task = 64;
  std::vector<std::string> inputs(arguments + 1, arguments + count);
  Workers workers;
  ClassPath path({inputs}, workers);
  std::vector<ReadBuffer> buffers(workers.count());
  std::atomic<size_t> unread = 0;
  workers.for_each(path.inputs().size(), classes_per_task, [&](size_t index, unsigned worker) {
    if (!read(*path.inputs()[index], buffers[worker]))
      ++unread;
  });
  std::printf("Inflated %zu classes\n", path.inputs().size() - unread);
}
