#include "tools/report/annotation.h"

#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string headline_of(const Finding &finding) {
  std::string text = printable(finding.message);
  if (finding.error != JvmError::None)
    text.append(" (").append(name_of(finding.error)).append(")");
  return text;
}

std::string annotation_of(const Finding &finding) {
  constexpr size_t usual_size = 768;
  std::string text;
  text.reserve(usual_size);
  text += headline_of(finding);
  auto add_line = [&](StringRef label, StringRef line) {
    if (!line.empty())
      text.append("\n").append(label).append(printable(line));
  };
  add_line("at ", place_of(finding) + (finding.offset ? ", offset " + std::to_string(*finding.offset) : ""));
  for (const Related &place : finding.related)
    add_line("note: at offset ", std::to_string(place.offset) + ": " + place.label);
  for (const std::string &note : notes_of(finding))
    add_line("note: ", note);
  add_line("help: ", finding.help);
  return text;
}

std::string spell_fingerprint(uint64_t fingerprint) {
  return hex_digits(fingerprint, 16);
}

void Escapes::write(llvm::raw_ostream &out, StringRef text) const {
  const char *plain = text.begin();
  for (const char &character : text)
    if (const char *replacement = replacements_[static_cast<uint8_t>(character)]) {
      out.write(plain, &character - plain) << replacement;
      plain = &character + 1;
    }
  out.write(plain, text.end() - plain);
}

} // namespace classlint
