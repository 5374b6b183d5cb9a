// Lets threads write numbered pieces of one text, in bounded memory however long a piece is.
#pragma once

#include "verifier/base/support.h"

#include <llvm/Support/raw_ostream.h>

#include <condition_variable>
#include <map>
#include <mutex>

namespace classlint::dump {

class OrderedOutput {
public:
  static constexpr size_t default_room = size_t{8} << 20;

  /// `room` is how many bytes may wait for their turn before their writers have to.
  explicit OrderedOutput(llvm::raw_ostream &out, size_t room = default_room) : out_(out), room_(room) {}

  /// Pieces are numbered from 0, and must be started in that order.
  void write_piece(size_t number, function_ref<void(llvm::raw_ostream &)> write);

private:
  class Stream;
  struct Waiting {
    std::string text;
    bool is_finished = false;
  };

  void add(size_t number, StringRef text);
  void finish(size_t number);

  llvm::raw_ostream &out_;
  size_t room_;
  std::mutex mutex_;
  std::condition_variable advanced_;
  size_t turn_ = 0;
  std::map<size_t, Waiting> waiting_;
};

} // namespace classlint::dump
