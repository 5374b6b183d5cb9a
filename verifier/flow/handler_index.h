#pragma once

#include "verifier/classfile/class_file.h"

namespace classlint {

/// Cuts a method into stretches with the same handlers, so that no instruction searches the table.
class HandlerIndex {
public:
  struct Stretch {
    uint32_t end;
    ArrayRef<uint16_t> handlers; ///< Indexes in the exception table, in its order.
  };

  /// Returns how many entries `fill` will write, so that the caller can refuse first.
  uint64_t plan(const Code &code);
  void fill(const Code &code);

  /// The stretch that holds this offset.
  Stretch at(uint32_t offset) const;

private:
  size_t stretch_of(uint32_t offset) const {
    return llvm::upper_bound(starts_, offset) - starts_.begin() - 1;
  }

  std::vector<uint32_t> starts_; ///< Ascending from 0; the last is past any code.
  std::vector<uint32_t> firsts_; ///< Where each stretch's list starts in `lists_`.
  std::vector<uint16_t> lists_;
};

} // namespace classlint
