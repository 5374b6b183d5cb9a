#pragma once

#include "loader/source/entry.h"

struct libdeflate_decompressor;

namespace classlint {

/// Memory that is reused, and never cleared.
class ReusedBlock {
public:
  ReusedBlock() = default;
  ReusedBlock(const ReusedBlock &) = delete;
  ReusedBlock &operator=(const ReusedBlock &) = delete;
  ~ReusedBlock();

  /// Room for `size` bytes. What the block held is lost.
  uint8_t *reserve(size_t size);

private:
  uint8_t *bytes_ = nullptr;
  size_t capacity_ = 0;
};

struct ReadBuffer::State {
  ReusedBlock block;
  ReusedBlock spare; ///< For contents that are packed twice.

  /// The first `size` bytes of a raw deflate stream, in `block`. The error is the cause.
  tl::expected<Bytes, StringRef> inflate(Bytes stream, size_t size);
  /// Unpacks a zlib stream of exactly `size` bytes.
  bool inflate_zlib(Bytes stream, uint8_t *out, size_t size);

private:
  struct FreeInflater {
    void operator()(libdeflate_decompressor *inflater) const;
  };
  libdeflate_decompressor *inflater();

  std::unique_ptr<libdeflate_decompressor, FreeInflater> inflater_;
};

} // namespace classlint
