#pragma once

#include "verifier/base/support.h"

namespace classlint::testing {

struct Outcome {
  int status;
  std::string out, err;
};

/// Runs a script in a fresh copy of a folder. `broken` checks the demonstration with the wrong library.
Outcome shell(StringRef script, const char *contents = DEMO_FOLDER);

inline bool has(StringRef text, StringRef part) {
  return text.contains(part);
}

} // namespace classlint::testing
