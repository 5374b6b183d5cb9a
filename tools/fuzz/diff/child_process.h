#pragma once

#include "verifier/base/support.h"

#include <memory>

namespace classlint::fuzz {

/// A program that is spoken to in lines. It leaves no core file, and is killed when this object goes.
class ChildProcess {
public:
  /// `command[0]` is a path. The program's stderr replaces `error_file`.
  static Result<std::unique_ptr<ChildProcess>> start(ArrayRef<std::string> command,
                                                     const std::string &error_file);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess();

  /// Text for a program that has ended is dropped; `read_line` tells of the end.
  void send(StringRef text) const;
  /// Nothing if the output has ended, or if the program stayed silent for that long.
  std::optional<std::string> read_line(unsigned timeout_seconds);
  bool timed_out() const { return timed_out_; }
  /// After the output has ended: the exit status, or nothing if a signal ended the program.
  std::optional<int> wait();

private:
  ChildProcess(int id, int channel) : id_(id), channel_(channel) {}

  int id_; ///< Zero once it has been waited for.
  int channel_;
  std::string unread_;
  bool timed_out_ = false;
};

} // namespace classlint::fuzz
