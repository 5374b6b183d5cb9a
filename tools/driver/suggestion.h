#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// ``; did you mean `name`?`` for the name that a mistyped word is nearest to; empty if none is near.
std::string suggestion_for(StringRef word, ArrayRef<StringRef> names);

} // namespace classlint
