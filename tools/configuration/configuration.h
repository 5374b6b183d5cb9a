// `classlint.toml`. docs/configuration.md lists its keys.
#pragma once

#include "tools/driver/options.h"

namespace classlint {

/// The nearest `classlint.toml` in the working folder or above it, as a relative path; empty if there is
/// none.
std::string find_configuration();

/// Sets the options that the file names. Fails at the first fault, and names its line.
Result<void> read_configuration(const std::string &path, Options &options);

} // namespace classlint
