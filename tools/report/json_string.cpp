#include "tools/report/json_string.h"

#include "verifier/base/text.h"

#include <llvm/Support/NativeFormatting.h>

namespace classlint {

static void write_code_unit(llvm::raw_ostream &out, char32_t unit) {
  llvm::write_hex(out << "\\u", unit, llvm::HexPrintStyle::Lower, 4);
}

static void write_escape(llvm::raw_ostream &out, std::optional<char32_t> character) {
  if (!character || (*character >= 0xD800 && *character <= 0xDFFF)) {
    write_code_unit(out, 0xFFFD);
  } else if (*character == '"' || *character == '\\') {
    out << '\\' << static_cast<char>(*character);
  } else if (*character == '\n') {
    out << "\\n";
  } else if (*character > 0xFFFF) {
    write_code_unit(out, 0xD800 + ((*character - 0x10000) >> 10));
    write_code_unit(out, 0xDC00 + (*character & 0x3FF));
  } else {
    write_code_unit(out, *character);
  }
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, JsonString string) {
  char markup = string.escapes_markup ? '<' : '"';
  auto is_plain = [markup](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != markup; };
  out << '"';
  for (StringRef rest = string.text; !rest.empty();) {
    size_t plain = llvm::find_if_not(rest, is_plain) - rest.begin();
    out << rest.take_front(plain);
    rest = rest.drop_front(plain);
    if (!rest.empty())
      write_escape(out, take_character(rest));
  }
  return out << '"';
}

} // namespace classlint
