#pragma once

#include "verifier/base/symbol.h"

namespace classlint::inspect {

/// A place in a class's code.
struct Site {
  Signature method;
  std::optional<uint32_t> offset; ///< Absent for the method's exception table.
  std::string instruction;
};

} // namespace classlint::inspect
