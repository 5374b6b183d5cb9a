// `@argfile`, in the syntax of the `java` launcher.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// The arguments in a file's text.
std::vector<std::string> split_arguments(StringRef text);

/// Replaces each `@file` by the arguments in that file, and `@@text` by `@text`. Files do not nest.
Result<std::vector<std::string>> expand_argument_files(ArrayRef<const char *> arguments);

} // namespace classlint
