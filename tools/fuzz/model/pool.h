#pragma once

#include "verifier/classfile/constant_pool.h"

namespace classlint::fuzz {

using Index = uint16_t;

struct PoolEntry {
  Tag tag = Tag::None;
  /// In file order. `first` is a kind in a MethodHandle, and a bootstrap method in a dynamic constant.
  Index first = 0;
  Index second = 0;
  uint64_t bits = 0; ///< Of a number.
  std::string text;  ///< Of a Utf8.

  bool operator==(const PoolEntry &) const = default;
};

/// The widths in bytes of a constant's fields, and which of them are pool indexes.
struct ConstantShape {
  uint8_t first = 0;
  uint8_t second = 0;
  uint8_t bits = 0;
  bool first_is_index = false;
};
/// Nothing for an unknown tag.
std::optional<ConstantShape> shape_of(Tag tag);

inline bool takes_two_slots(Tag tag) {
  return tag == Tag::Long || tag == Tag::Double;
}

/// A constant pool that may be wrong in any way. Reading through a bad index gives an empty constant or text.
struct Pool {
  std::vector<PoolEntry> constants{1};

  size_t size() const { return constants.size(); }
  const PoolEntry &operator[](size_t index) const { return constants[index < size() ? index : 0]; }
  /// The text is a copy because adding a constant moves the others.
  std::string text(Index utf8) const { return (*this)[utf8].text; }
  std::string class_name(Index index) const { return text((*this)[index].first); }

  /// Gives 0 if the pool is full.
  Index append(PoolEntry constant);
  /// These reuse an equal constant.
  Index add(PoolEntry constant);
  Index utf8(StringRef text);
  Index class_named(StringRef name) { return add({Tag::Class, utf8(name)}); }
  Index name_and_type(StringRef name, StringRef descriptor);
  Index reference(Tag tag, StringRef owner, StringRef name, StringRef descriptor);
};

} // namespace classlint::fuzz
