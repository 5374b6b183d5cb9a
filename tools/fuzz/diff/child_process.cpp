#include "tools/fuzz/diff/child_process.h"

#include <llvm/Support/Errno.h>

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace classlint::fuzz {
namespace {

[[noreturn]] void become(char *const *arguments, int channel, const char *error_file) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(channel, STDIN_FILENO);
  dup2(channel, STDOUT_FILENO);
  dup2(open(error_file, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDERR_FILENO);
  execv(arguments[0], arguments);
  _exit(127);
}

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(ArrayRef<std::string> command,
                                                          const std::string &error_file) {
  if (access(command[0].c_str(), X_OK) != 0)
    return problem(command[0], "cannot be run: " + llvm::sys::StrError());
  std::vector<char *> arguments;
  for (const std::string &word : command)
    arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);

  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return problem(command[0], "cannot be started: " + llvm::sys::StrError());
  pid_t id = fork();
  if (id == 0)
    become(arguments.data(), ends[1], error_file.c_str());
  if (id < 0) {
    std::string cause = llvm::sys::StrError();
    close(ends[0]);
    close(ends[1]);
    return problem(command[0], "cannot be started: " + cause);
  }
  close(ends[1]);
  return std::unique_ptr<ChildProcess>(new ChildProcess(id, ends[0]));
}

ChildProcess::~ChildProcess() {
  close(channel_);
  if (id_ != 0) {
    kill(id_, SIGKILL);
    wait();
  }
}

void ChildProcess::send(StringRef text) const {
  ::send(channel_, text.data(), text.size(), MSG_NOSIGNAL);
}

std::optional<std::string> ChildProcess::read_line(unsigned timeout_seconds) {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    pollfd readable{channel_, POLLIN, 0};
    timed_out_ = llvm::sys::RetryAfterSignal(-1, poll, &readable, 1, int(timeout_seconds * 1000)) == 0;
    char chunk[4096];
    ssize_t size = timed_out_ ? 0 : recv(channel_, chunk, sizeof chunk, 0);
    if (size <= 0)
      return std::nullopt;
    unread_.append(chunk, size);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

std::optional<int> ChildProcess::wait() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, id_, &status, 0);
  id_ = 0;
  return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

} // namespace classlint::fuzz
