// The manual pages and the shells' completions. Each is a file of templates/ with its fields filled in.
#pragma once

#include "verifier/base/support.h"

namespace classlint::manual {

/// A template has the field as `@NAME@`.
struct Field {
  StringRef name;
  std::string text;
};
using Fields = std::vector<Field>;

Fields page_fields();
Fields bash_fields();
Fields zsh_fields();
Fields fish_fields();

/// The file of this name, such as `classlint.zsh`. The date is as in 2026-12-31.
Result<std::string> generate(StringRef name, StringRef version, StringRef date);

std::string replace_all(StringRef text, StringRef part, StringRef replacement);

} // namespace classlint::manual
