// The requests of `classlint stream`, as they come in.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// The class files of one request.
using Request = SmallVector<Bytes, 1>;

/// A frame is a big-endian u4 length and that many bytes. A request is one frame or, in groups, a u4 count
/// and that many frames.
class FrameReader {
public:
  FrameReader(int descriptor, bool in_groups) : descriptor_(descriptor), in_groups_(in_groups) {}

  /// Waits for one request, and adds those that have come with it. They last until the next call.
  /// There are none at the end of the input.
  Result<std::vector<Request>> read_some();

private:
  enum class Patience : uint8_t { Waits, None };
  struct Span {
    size_t start, size;
  };

  /// Gives nothing, and takes nothing, unless the whole request is there.
  Result<std::optional<SmallVector<Span, 1>>> take_request(Patience patience);
  /// Whether the buffer has come to hold `end` bytes.
  Result<bool> reach(size_t end, Patience patience);
  Problem fault(StringRef cause) const;

  int descriptor_;
  bool in_groups_;
  SmallVector<uint8_t, 0> buffer_;
  size_t taken_ = 0;
  uint64_t requests_ = 0;
};

} // namespace classlint
