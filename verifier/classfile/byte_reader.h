#pragma once

#include "verifier/base/support.h"

#include <llvm/Support/Endian.h>

namespace classlint {

inline uint16_t u2_at(const uint8_t *bytes) {
  return llvm::support::endian::read16be(bytes);
}
inline uint32_t u4_at(const uint8_t *bytes) {
  return llvm::support::endian::read32be(bytes);
}
inline int32_t s4_at(const uint8_t *bytes) {
  return static_cast<int32_t>(u4_at(bytes));
}

/// Reads big-endian numbers. The caller asks `has` first, once for a whole record.
class ByteReader {
public:
  explicit ByteReader(Bytes bytes) : next_(bytes.begin()), end_(bytes.end()) {}

  bool has(size_t count) const { return remaining() >= count; }
  size_t remaining() const { return end_ - next_; }
  const uint8_t *position() const { return next_; }
  Bytes rest() const { return {next_, end_}; }

  uint8_t u1() { return *skip(1); }
  uint16_t u2() { return u2_at(skip(2)); }
  uint32_t u4() { return u4_at(skip(4)); }
  Bytes take(size_t count) { return {skip(count), count}; }

  /// Returns where it was.
  const uint8_t *skip(size_t count) {
    assert(has(count));
    return std::exchange(next_, next_ + count);
  }

private:
  const uint8_t *next_, *end_;
};

} // namespace classlint
