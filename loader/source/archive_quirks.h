#pragma once

namespace classlint {

/// How one release reads jars. Each is held against 8, 11, 17, 21 and 25; a boundary between those is an
/// estimate.
struct ArchiveQuirks {
  explicit constexpr ArchiveQuirks(unsigned number)
      : release(number), checks_names_and_extras(number >= 9), checks_comments(number >= 19),
        lone_return_ends_line(number >= 9), index_overrides_class_path(number <= 17),
        lowest_version(number >= 15 ? 8 : 9) {}

  unsigned release;
  bool checks_names_and_extras;    ///< A name that is not UTF-8, or a bad extra block, spoils the jar.
  bool checks_comments;            ///< So does an entry's comment that is not UTF-8.
  bool lone_return_ends_line;      ///< In a manifest.
  bool index_overrides_class_path; ///< `META-INF/INDEX.LIST`
  unsigned lowest_version;         ///< Under `META-INF/versions`.
};

} // namespace classlint
