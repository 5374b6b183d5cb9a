// Sixteen bytes at a time, which every 64-bit processor can do.
#pragma once

#include "verifier/base/support.h"

#include <cstring>

namespace classlint {

/// Comparing it gives -1 in each place where the comparison holds, and 0 elsewhere.
using ByteVector = int8_t __attribute__((vector_size(16)));

inline ByteVector vector_at(const void *bytes) {
  ByteVector vector;
  std::memcpy(&vector, bytes, sizeof vector);
  return vector;
}

/// -1 in the first `count` places.
inline ByteVector first_places(size_t count) {
  ByteVector places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return places < static_cast<int8_t>(std::min(count, sizeof(ByteVector)));
}

/// Each byte one place earlier, and 0 in the last.
inline ByteVector without_first(ByteVector vector) {
  return __builtin_shufflevector(vector, ByteVector{}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
}

inline bool has_any(ByteVector vector) {
  uint64_t halves[2];
  std::memcpy(halves, &vector, sizeof halves);
  return (halves[0] | halves[1]) != 0;
}

} // namespace classlint
