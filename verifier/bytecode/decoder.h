#pragma once

#include "verifier/bytecode/instruction.h"
#include "verifier/bytecode/uses.h"
#include "verifier/classfile/class_file.h"

namespace classlint {

/// Finds where a method's instructions start, and gathers a class's uses of constants on the way.
class Decoder {
public:
  Decoder();

  void start_class(const ConstantPool &pool);
  /// Gives the offset of the first bytes that are no instruction, or else the code's length.
  uint32_t decode(const Method &method);

  ArrayRef<uint16_t> offsets() const { return {offsets_.get(), count_}; }
  bool starts_instruction(int64_t offset) const {
    return offset >= 0 && offset < static_cast<int64_t>(starts_.size()) && starts_[offset];
  }
  /// An instruction's start, or the end of the code.
  bool is_boundary(uint32_t offset) const { return offset == starts_.size() || starts_instruction(offset); }

  /// By constant index, for all methods decoded since `start_class`.
  ArrayRef<UseSet> uses() const { return uses_; }

private:
  std::unique_ptr<uint16_t[]> offsets_;
  size_t count_ = 0;
  SmallVector<uint8_t, 0> starts_;
  SmallVector<UseSet, 0> uses_;
};

} // namespace classlint
