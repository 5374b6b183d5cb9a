// Colour and columns.
#pragma once

#include "verifier/base/rule.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

enum class Tone : uint8_t { Note, Warning, Error, Good, Strong, Margin };

Tone tone_of(Severity severity);

/// Text that a stream colours if colour is enabled on it.
struct Painted {
  Tone tone;
  StringRef text;
};
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, Painted painted);

/// The width of text that has been through `printable`.
size_t columns_of(StringRef text);
/// Printable text, cut with `...` if it has more than that many characters.
std::string clipped(StringRef text, size_t characters);
/// Writes printable text from column `indent` on, breaking it at spaces, and ends the line.
void write_wrapped(llvm::raw_ostream &out, StringRef text, size_t indent);

} // namespace classlint
