#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// ``; did you mean `name`?`` for the name that a mistyped word is nearest to; empty if none is near.
std::string suggestion_for(StringRef word, ArrayRef<StringRef> names);

/// The index of the word, in any case, among `words`.
Result<size_t> find_word(StringRef word, ArrayRef<StringRef> words);

} // namespace classlint
