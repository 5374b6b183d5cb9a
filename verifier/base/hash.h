#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// The hash of names, wherever they are looked up by their text.
uint32_t hash_text(StringRef text);
/// Wide enough to stand for the text.
uint64_t digest_text(StringRef text);

/// Spreads an integer key, such as a symbol's id, over 32 bits.
inline uint32_t hash_key(uint64_t key) {
  return static_cast<uint32_t>(((key ^ (key >> 29)) * 0x9E3779B97F4A7C15ULL) >> 32);
}

} // namespace classlint
