// Just enough of the class-file format to learn what a file declares. Nothing here judges it.
#pragma once

#include "verifier/classfile/constant_pool.h"

namespace classlint {

/// Reads big-endian numbers. Past the end it gives zeros, and remembers that it did.
class OutlineCursor {
public:
  explicit OutlineCursor(Bytes bytes) : rest_(bytes) {}

  Bytes take(size_t count) {
    overran_ |= count > rest_.size();
    Bytes taken = rest_.take_front(count);
    rest_ = rest_.drop_front(taken.size());
    return taken;
  }
  void skip(size_t count) { (void)take(count); }
  uint64_t number(size_t size) {
    uint64_t value = 0;
    for (uint8_t byte : take(size))
      value = value << 8 | byte;
    return value;
  }
  uint8_t u1() { return number(1); }
  uint16_t u2() { return number(2); }
  uint32_t u4() { return number(4); }

  Bytes rest() const { return rest_; }
  bool overran() const { return overran_; }

private:
  Bytes rest_;
  bool overran_ = false;
};

/// JVMS 4.4.5.
inline bool takes_two_indexes(Tag tag) {
  return tag == Tag::Long || tag == Tag::Double;
}

bool has_class_magic(Bytes bytes);

/// A class file, read as far as the end of its constant pool.
class ClassOutline {
public:
  static std::optional<ClassOutline> read(Bytes bytes);
  /// Keeps the constants before the first that cannot be read, where `body` then starts.
  static ClassOutline read_partly(Bytes bytes);

  bool is_whole() const { return is_whole_; }
  size_t constant_count() const { return constants_.size(); }
  /// From its tag on; empty if there is no such constant.
  Bytes constant(size_t index) const { return index < constants_.size() ? constants_[index] : Bytes(); }
  /// `None` if there is no such constant.
  Tag tag(size_t index) const { return constant(index).empty() ? Tag::None : Tag{constant(index)[0]}; }
  unsigned major_version() const { return major_version_; }
  /// From `access_flags` on.
  Bytes body() const { return body_; }
  /// The text of a Utf8 constant; else empty.
  StringRef text(unsigned index) const;
  /// The name in a Class, Module or Package constant; else empty.
  StringRef name(unsigned index) const;

private:
  unsigned major_version_ = 0;
  bool is_whole_ = false;
  std::vector<Bytes> constants_; ///< Each from its tag on.
  Bytes body_;
};

/// `this_class`, or empty if it cannot be read. It points into `bytes`.
StringRef declared_name(Bytes bytes);

} // namespace classlint
