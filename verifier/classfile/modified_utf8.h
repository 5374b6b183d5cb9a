// JVMS 4.4.7.
#pragma once

#include "verifier/base/byte_vector.h"

#include <array>

namespace classlint {

/// Gives the index of the first byte that starts no character.
std::optional<size_t> find_malformed_utf8(StringRef text, bool allow_overlong);

/// Whether all bytes are 1 to 127. Up to `readable` bytes may be read from the text's start.
[[gnu::always_inline]] inline bool is_ascii_without_nul(StringRef text, size_t readable) {
  // Four vectors at a time and a mask for the tail, so that the usual name costs no branch on its length.
  constexpr size_t stride = 4 * sizeof(ByteVector);
  static constexpr std::array<int8_t, 2 *stride> ones_then_zeros = [] {
    std::array<int8_t, 2 * stride> table{};
    std::fill_n(table.begin(), stride, -1);
    return table;
  }();
  if (LLVM_UNLIKELY(readable < text.size() + stride))
    return llvm::all_of(text, [](char byte) { return static_cast<int8_t>(byte) > 0; });
  ByteVector others = {};
  for (size_t at = 0;; at += stride) {
    size_t left = text.size() - at;
    const int8_t *mask = &ones_then_zeros[stride - std::min(left, stride)];
    for (size_t lane = 0; lane < stride; lane += sizeof(ByteVector))
      others |= (vector_at(text.data() + at + lane) < 1) & vector_at(mask + lane);
    if (left <= stride)
      break;
  }
  return !has_any(others);
}

} // namespace classlint
