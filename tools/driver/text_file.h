#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// The text of a UTF-8 file, without its byte order mark. `kind` is such as `argument file`.
Result<std::string> read_text_file(const std::string &path, StringRef kind);

} // namespace classlint
