#pragma once

namespace classlint {

/// How one release reads jars. Each row is held against 8, 11, 17, 21 and 25; a boundary that lies between
/// two of those is an estimate.
struct ArchiveQuirks {
  explicit constexpr ArchiveQuirks(unsigned number) : release(number) {}

  unsigned release;

  // What makes it skip a whole jar.
  bool needs_zip64_mark = release <= 9;        ///< A zip64 end record that the plain one does not call for.
  bool checks_names_and_extras = release >= 9; ///< A name that is not UTF-8, or a malformed extra block.
  bool checks_comments = release >= 19;        ///< An entry's comment that is not UTF-8.
  bool checks_zip64_fields = release >= 22; ///< A zip64 block with more or fewer values than are called for.
  bool checks_directory_sizes =
      release >= 22; ///< A record over 64 KiB, or more entries than there is room for.

  bool lone_return_ends_line = release >= 9;       ///< In a manifest.
  bool index_overrides_class_path = release <= 17; ///< `META-INF/INDEX.LIST`
  unsigned lowest_version = release >= 15 ? 8 : 9; ///< Under `META-INF/versions`.
};

} // namespace classlint
