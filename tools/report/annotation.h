// What the formats of CI services say of a finding.
#pragma once

#include "tools/report/results.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

/// Stands in a rule's place for a problem, since most services show nothing but findings.
constexpr llvm::StringLiteral incomplete_check = "incomplete-check";

/// The message and what the JVM throws, printable.
std::string headline_of(const Finding &finding);
/// Printable lines: the headline, the place in the class file, the notes and the help.
std::string annotation_of(const Finding &finding);
/// Sixteen hexadecimal digits.
std::string spell_fingerprint(uint64_t fingerprint);

/// Text with some characters written otherwise.
class Escapes {
public:
  constexpr Escapes(std::initializer_list<std::pair<char, const char *>> pairs) {
    for (auto [character, replacement] : pairs)
      replacements_[static_cast<uint8_t>(character)] = replacement;
  }

  void write(llvm::raw_ostream &out, StringRef text) const;

private:
  const char *replacements_[UINT8_MAX + 1] = {};
};

} // namespace classlint
