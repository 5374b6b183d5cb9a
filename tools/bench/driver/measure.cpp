// Runs a command, and writes its exit status, wall seconds, CPU seconds and peak KiB to a file.
// Usage: bench_measure FILE SECONDS COMMAND...      A command that outlasts SECONDS ends by SIGALRM.
// A JVM cannot do this itself: it has no wait4, and a child's peak memory starts at that of its parent.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

int main(int count, char **arguments) {
  constexpr int not_started = 127, first_signal = 128;
  if (count < 4) {
    std::fputs("usage: bench_measure FILE SECONDS COMMAND...\n", stderr);
    return 2;
  }
  auto start = std::chrono::steady_clock::now();
  pid_t child = fork();
  if (child == 0) {
    alarm(std::strtoul(arguments[2], nullptr, 10));
    execvp(arguments[3], arguments + 3);
    std::perror(arguments[3]);
    _exit(not_started);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
    std::perror("bench_measure");
    return 2;
  }
  std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  std::ofstream out(arguments[1]);
  out << (WIFEXITED(status) ? WEXITSTATUS(status) : first_signal + WTERMSIG(status)) << ' ' << wall.count()
      << ' ' << seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime) << ' ' << usage.ru_maxrss
      << std::flush;
  return out ? 0 : 2;
}
