// The jimage format, in which a JDK keeps its modules as `lib/modules`.
#pragma once

#include "loader/source/entry.h"

#include <cstring>

namespace classlint {

/// An image's table of strings, which its names and its packed classes refer to.
class ImageStrings {
public:
  explicit ImageStrings(StringRef table = {}) : table_(table) {}
  /// Empty for an offset outside the table.
  StringRef at(uint64_t offset) const { return table_.substr(offset).split('\0').first; }

private:
  StringRef table_;
};

/// Looks resources up through the image's own hash table.
class Image {
public:
  /// Where a resource is described.
  using Location = uint32_t;

  /// `path` is for messages; `bytes` must outlast the result.
  static Result<Image> open(Bytes bytes, std::string path);

  const std::string &path() const { return path_; }

  /// By a name such as `/java.base/java/lang/Object.class`.
  std::optional<Location> find(StringRef name) const;
  /// `lib/modules!/java.base/java/lang/Object.class`
  std::string file_of(Location location) const;
  /// In place, unless the resource is compressed.
  Result<Bytes> read(Location location, ReadBuffer &buffer) const;

  SmallVector<StringRef> modules() const;
  /// The modules that have a folder for a package such as `java/util`, even one with only folders in it.
  SmallVector<StringRef, 2> modules_with_folder(StringRef package) const;

private:
  struct Attributes;

  Attributes attributes_at(Location location) const;
  void append_name(Location location, SmallVectorImpl<char> &name) const;
  /// The contents of one of the image's own folders.
  Bytes listing(StringRef name) const;

  std::string path_;
  uint32_t table_length_ = 0;
  Bytes redirects_, offsets_, locations_, data_;
  ImageStrings strings_;
};

/// Undoes every layer of compression that `jlink --compress` has put on a resource. The error is the cause.
tl::expected<Bytes, std::string> unpack_resource(Bytes packed, const ImageStrings &strings,
                                                 ReadBuffer &buffer);

/// An image's numbers are in the byte order of the machine that it was made for.
template <class Number>
Number image_number(Bytes bytes, size_t offset) {
  Number value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

} // namespace classlint
