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

inline bool has_any(ByteVector vector) {
  uint64_t halves[2];
  std::memcpy(halves, &vector, sizeof halves);
  return (halves[0] | halves[1]) != 0;
}

} // namespace classlint
