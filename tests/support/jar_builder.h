#pragma once

#include "verifier/base/support.h"

namespace classlint::testing {

/// Writes a zip archive in memory, sound or damaged in a chosen way.
class JarBuilder {
public:
  static constexpr uint16_t stored = 0, deflated = 8;

  struct Item {
    std::string name, contents;
    uint16_t method = deflated;
    uint16_t flags = 0;
    std::string extra, comment;             ///< In the central directory.
    std::optional<uint32_t> declared_size;  ///< Instead of the true one.
    std::optional<std::string> packed_data; ///< Instead of the contents in `method`.
    std::optional<uint32_t> offset;         ///< Instead of its own local header's.
  };

  JarBuilder &add(Item item);
  JarBuilder &add(StringRef name, StringRef contents) { return add({name.str(), contents.str()}); }
  JarBuilder &store(StringRef name, StringRef contents) { return add({name.str(), contents.str(), stored}); }
  /// Adds a manifest with these lines, each ending in a line break, after its version.
  JarBuilder &manifest(StringRef headers);
  JarBuilder &comment(StringRef text);
  /// Puts every size and offset in zip64 records.
  JarBuilder &zip64();

  /// The archive, after a prefix that its offsets take into account.
  std::string build(StringRef prefix = {}) const;

private:
  std::string end_records(uint64_t directory_offset, uint64_t directory_size) const;

  std::vector<Item> items_;
  std::string comment_;
  bool is_zip64_ = false;
};

/// `value` in `size` bytes, the lowest first.
std::string little_endian(uint64_t value, size_t size);

std::string zlib_stream(StringRef contents);

} // namespace classlint::testing
