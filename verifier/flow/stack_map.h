// JVMS 4.7.4: a method's declared frames.
#pragma once

#include "verifier/flow/method_context.h"

namespace classlint {

class StackMap {
public:
  explicit StackMap(MethodContext &context) : context_(context) {}

  /// Expands the current method's table. `entry` is the frame at the method's start.
  /// Unless the method has been decoded, a frame may lie in the middle of an instruction.
  Status read(const FrameView &entry);

  size_t size() const { return frames_.size(); }
  /// Past any code if there is no such frame.
  uint32_t offset_of(size_t index) const {
    return index < frames_.size() ? frames_[index].offset : UINT32_MAX;
  }
  FrameView operator[](size_t index) const {
    const Declared &frame = frames_[index];
    return {{locals_.data() + frame.first_local, frame.local_count},
            {stacks_.data() + frame.first_stack, frame.height},
            frame.this_uninitialized};
  }

  bool has_frame_at(int64_t offset) const {
    // An entry left by an earlier method fails the comparison, so the index needs no clearing.
    return static_cast<uint64_t>(offset) < index_at_.size() && offset_of(index_at_[offset]) == offset;
  }
  FrameView at(uint32_t offset) const { return (*this)[index_at_[offset]]; }

private:
  /// Frames with the same locals share them.
  struct Declared {
    uint32_t offset;
    uint32_t first_local, local_count, first_stack, height;
    bool this_uninitialized;
  };

  Status read_frame(ByteReader &in, Declared &frame);
  Status read_types(ByteReader &in, size_t count, std::vector<Type> &slots);
  Status append_locals(ByteReader &in, size_t count, Declared &frame);
  Status chop_locals(size_t count, Declared &frame);
  Status read_stack(ByteReader &in, size_t count, Declared &frame);
  Status need(const ByteReader &in, size_t count) {
    return LLVM_LIKELY(in.has(count)) ? Status() : reject_truncation();
  }
  [[gnu::cold]] Fault reject_truncation();
  template <class... Args>
  [[gnu::cold]] Fault fail(Rule rule, const char *pattern, const Args &...args) {
    return context_.in_table(context_.fail(rule, pattern, args...), "StackMapTable", frames_.size(),
                             position_);
  }

  MethodContext &context_;
  const uint8_t *position_ = nullptr;
  std::vector<Declared> frames_;
  std::vector<Type> locals_, stacks_;
  std::vector<uint16_t> index_at_;
};

} // namespace classlint
