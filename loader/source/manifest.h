#pragma once

#include "verifier/base/release.h"
#include "verifier/base/support.h"

namespace classlint {

/// `META-INF/MANIFEST.MF`, as `java.util.jar.Manifest` reads it.
class Manifest {
public:
  /// The error names the line and what is wrong with it.
  static tl::expected<Manifest, std::string> parse(StringRef text, const Release &release);

  /// An attribute of the main section, by its name in any case; empty if it is absent.
  StringRef value(StringRef name) const;
  bool is_multi_release() const { return is_multi_release_; }
  /// Whether all classes of a package, such as `p/q`, must come from this jar.
  bool seals(StringRef package) const;
  bool may_seal() const { return !sealed_.empty() || value("Sealed").equals_insensitive("true"); }

  /// Where `Class-Path` leads from a jar in `folder`. The path of a folder ends in `/`.
  std::vector<std::string> class_path(StringRef folder) const;
  /// An item of `Class-Path` whose protocol the JVM does not know, such as `C:/lib/a.jar`; else empty.
  StringRef malformed_url() const;

private:
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  SmallVector<StringRef> class_path_urls() const;

  Pairs main_;
  Pairs sealed_; ///< A section's name, and its `Sealed` attribute.
  bool is_multi_release_ = false;
};

} // namespace classlint
