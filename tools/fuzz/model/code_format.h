// The Code attribute, and attribute lists in general, as bytes.
#pragma once

#include "tools/fuzz/model/big_endian.h"
#include "tools/fuzz/model/code.h"

namespace classlint::fuzz {

/// The first byte of a stack map frame (JVMS 4.7.4).
namespace frame_type {
constexpr uint8_t one_item = 64;
constexpr uint8_t reserved = 128;
constexpr uint8_t one_item_extended = 247;
constexpr uint8_t same_extended = 251; ///< Those just below it chop locals, and those just above append.
constexpr uint8_t full = 255;
} // namespace frame_type

/// Every body is left as bytes.
std::vector<Attribute> read_attributes(Cursor &in);
/// Nothing if the body's own lengths do not add up.
std::optional<Code> read_code(StringRef body, const Pool &pool);

/// `offsets` has the offset of each label of the enclosing code, if there is any.
void write_attributes(std::string &out, ArrayRef<Attribute> attributes, ArrayRef<uint32_t> offsets = {});

inline unsigned switch_padding(size_t opcode_offset) {
  return 3 - opcode_offset % 4;
}

} // namespace classlint::fuzz
