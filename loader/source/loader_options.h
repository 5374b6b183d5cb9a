#pragma once

#include "verifier/base/support.h"

namespace classlint {

enum class Delegation : uint8_t {
  ParentFirst,
  ChildFirst, ///< But for `java.*`, which only the JDK may define.
  Web,        ///< Child-first, but for the JDK's classes, `javax.*` and `jakarta.*`.
};

/// A class loader that the program makes itself.
struct LoaderOptions {
  std::string name;
  /// Another's name, or `application`, `platform`, `extension` or `bootstrap`.
  std::string parent = "application";
  std::vector<std::string> path; ///< As the elements of `-cp`.
  Delegation delegation = Delegation::ParentFirst;
};

} // namespace classlint
