#include "tools/cli/commands.h"

#include <llvm/Support/ErrorHandling.h>

#include <csignal>
#include <mutex>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/// Any thread may come here, and can allocate nothing.
[[noreturn]] static void end_for_lack_of_memory() {
  static std::mutex only_the_first;
  only_the_first.lock();
  constexpr llvm::StringLiteral message = "classlint: out of memory\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(classlint::ExitStatus::Trouble));
}

int main(int argc, const char **argv) {
  // A closed pipe or a file size limit is then a failed write, which is cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // Each small step in the heap's size would make one thread wait for the other's page faults.
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
  std::set_new_handler(end_for_lack_of_memory);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { end_for_lack_of_memory(); });
  return static_cast<int>(classlint::run_command({argv + std::min(argc, 1), argv + argc}));
}
