#include "verifier/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace classlint {

uint32_t hash_text(StringRef text) {
  return static_cast<uint32_t>(XXH3_64bits(text.data(), text.size()));
}

uint64_t digest_text(StringRef text) {
  return XXH3_64bits(text.data(), text.size());
}

} // namespace classlint
