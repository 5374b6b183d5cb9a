// The patterns with which users name classes and files.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// `*` stands for any text, and every other character for itself.
bool matches_wildcards(StringRef pattern, StringRef text);

/// Patterns such as `org.slf4j.*`. `*` spans packages, and a class's pattern covers its nested classes.
class ClassPatterns {
public:
  ClassPatterns() = default;
  explicit ClassPatterns(ArrayRef<std::string> patterns);

  bool empty() const { return patterns_.empty(); }
  /// The index of the first pattern that covers the class `p/C`.
  std::optional<size_t> find(StringRef class_name) const;

private:
  std::vector<std::string> patterns_;
};

} // namespace classlint
