// Numbers whose width is known only at run time.
#pragma once

#include "verifier/base/support.h"

namespace classlint::fuzz {

inline void put(std::string &out, unsigned width, uint64_t value) {
  while (width-- > 0)
    out.push_back(static_cast<char>(value >> (8 * width)));
}

inline void put_at(std::string &out, size_t offset, unsigned width, uint64_t value) {
  while (width-- > 0)
    out[offset++] = static_cast<char>(value >> (8 * width));
}

/// Reading past the end gives zeros, and is remembered.
class Cursor {
public:
  explicit Cursor(StringRef bytes) : rest_(bytes), size_(bytes.size()) {}

  StringRef take_bytes(size_t count) {
    overran_ |= count > rest_.size();
    StringRef taken = rest_.take_front(count);
    rest_ = rest_.substr(count);
    return taken;
  }
  uint64_t take(unsigned width) {
    uint64_t value = 0;
    for (uint8_t byte : take_bytes(width).bytes())
      value = value << 8 | byte;
    return overran_ ? 0 : value;
  }
  int32_t take_signed(unsigned width) {
    return width == 2 ? static_cast<int16_t>(take(2)) : static_cast<int32_t>(take(4));
  }
  /// Calls `read` as often as a two-byte count says, or until the bytes run out.
  template <class Read>
  void repeat(Read read) {
    for (uint64_t count = take(2); count > 0 && !overran_; --count)
      read();
  }

  size_t offset() const { return size_ - rest_.size(); }
  StringRef rest() const { return rest_; }
  bool overran() const { return overran_; }
  bool used_exactly() const { return !overran_ && rest_.empty(); }

private:
  StringRef rest_;
  size_t size_;
  bool overran_ = false;
};

} // namespace classlint::fuzz
