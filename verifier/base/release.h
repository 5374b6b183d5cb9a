// What differs between Java releases and between class versions. All of it is in release.def.
#pragma once

#include "verifier/base/support.h"

#include <bitset>

namespace classlint {

/// A way in which some releases of HotSpot differ from others.
enum class Quirk : uint8_t {
#define QUIRK(name, first, last) name,
#include "verifier/base/release.def"
  Count
};

/// The class version from which something holds.
namespace since {
#define SINCE(name, major) constexpr uint16_t name = major;
#include "verifier/base/release.def"
} // namespace since

/// The HotSpot whose verdicts are predicted.
class Release {
public:
  static constexpr unsigned oldest = 8;
  /// A later release gets this one's rules, with its own class version.
  static constexpr unsigned newest_known = 25;

  explicit Release(unsigned number = newest_known, bool preview = false);

  unsigned number() const { return number_; }
  bool enables_preview() const { return preview_; }
  unsigned newest_class_version() const { return number_ + version_offset; }
  bool has(Quirk quirk) const { return quirks_[static_cast<size_t>(quirk)]; }
  /// Within this release's class versions from 49 on, what passes the format checks and the type checker
  /// under these rules passes them on every release.
  Release strictest() const;

  /// The release that introduced a class version.
  static unsigned of_class_version(unsigned major) { return major - version_offset; }

private:
  static constexpr unsigned version_offset = 44;

  unsigned number_;
  bool preview_;
  std::bitset<static_cast<size_t>(Quirk::Count)> quirks_;
};

} // namespace classlint
