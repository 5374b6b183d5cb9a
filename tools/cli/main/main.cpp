#include "tools/cli/commands.h"

#include <csignal>

int main(int argc, const char **argv) {
  // A closed pipe or a file size limit is then a failed write, which is cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(classlint::run_command({argv + std::min(argc, 1), argv + argc}));
}
