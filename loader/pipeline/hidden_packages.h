#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

/// A module's package hides the same package on the class path.
class HiddenPackages {
public:
  explicit HiddenPackages(const Program &program) : program_(program) {}

  bool has(const Entry &input);
  Finding describe(const Entry &input) const;

private:
  const Program &program_;
  std::optional<StringRef> last_visible_; ///< Neighbouring inputs mostly share their package.
};

} // namespace classlint
