#include "tools/report/terminal.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

namespace classlint {

Tone tone_of(Severity severity) {
  return severity == Severity::Error     ? Tone::Error
         : severity == Severity::Warning ? Tone::Warning
                                         : Tone::Note;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, Painted painted) {
  using Colors = llvm::raw_ostream::Colors;
  static constexpr Colors colors[] = {Colors::CYAN,  Colors::YELLOW,     Colors::RED,
                                      Colors::GREEN, Colors::SAVEDCOLOR, Colors::BLUE};
  out.changeColor(colors[static_cast<size_t>(painted.tone)], /*Bold=*/true);
  out << painted.text;
  return out.resetColor();
}

size_t columns_of(StringRef text) {
  size_t columns = llvm::find_if_not(text, [](char c) { return llvm::isASCII(c); }) - text.begin();
  text = text.drop_front(columns);
  while (!text.empty()) {
    StringRef before = text;
    take_character(text);
    StringRef character = before.drop_back(text.size());
    // LLVM gives no width for a character that is newer than its tables.
    int width = character.size() == 1 ? 1 : llvm::sys::unicode::columnWidthUTF8(character);
    columns += width < 0 ? 1 : width;
  }
  return columns;
}

std::string clipped(StringRef text, size_t characters) {
  if (text.size() <= characters)
    return printable(text);
  StringRef rest = text;
  for (; characters > 0 && !rest.empty(); --characters)
    take_character(rest);
  return printable(text.drop_back(rest.size())) + (rest.empty() ? "" : "...");
}

void write_wrapped(llvm::raw_ostream &out, StringRef text, size_t indent) {
  constexpr size_t page_width = 100;
  size_t column = indent;
  for (bool is_first = true; !text.empty(); is_first = false) {
    auto [word, rest] = text.split(' ');
    size_t width = columns_of(word);
    // GitHub Actions takes a line that starts so for a command, however it is indented.
    if (!is_first && column + 1 + width > page_width && !starts_with(text.ltrim(' '), "::")) {
      (out << '\n').indent(indent);
      column = indent;
    } else if (!is_first) {
      out << ' ';
      ++column;
    }
    out << word;
    column += width;
    text = rest;
  }
  out << '\n';
}

} // namespace classlint
