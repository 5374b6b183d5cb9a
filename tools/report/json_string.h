// JSON strings. LLVM's writer goes byte by byte, and would let through what disturbs a terminal or ends a
// `<script>` element.
#pragma once

#include "verifier/base/support.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

/// Written in quotes, in printable ASCII alone. A malformed byte or a lone surrogate becomes U+FFFD.
struct JsonString {
  StringRef text;
  bool escapes_markup = false;
};
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, JsonString string);

} // namespace classlint
