#include "verifier/classfile/modified_utf8.h"

namespace classlint {

std::optional<size_t> find_malformed_utf8(StringRef text, bool allow_overlong) {
  Bytes bytes = as_bytes(text);
  auto continues = [&](size_t at) { return at < bytes.size() && (bytes[at] & 0xC0) == 0x80; };
  for (size_t at = 0; at < bytes.size();) {
    uint8_t lead = bytes[at];
    if (lead >= 1 && lead < 0x80)
      at += 1;
    else if (lead >> 5 == 6 && continues(at + 1) &&
             (lead >= 0xC2 || allow_overlong || (lead == 0xC0 && bytes[at + 1] == 0x80)))
      at += 2;
    else if (lead >> 4 == 14 && continues(at + 1) && continues(at + 2) &&
             (lead > 0xE0 || bytes[at + 1] >= 0xA0 || allow_overlong))
      at += 3;
    else
      return at;
  }
  return std::nullopt;
}

} // namespace classlint
