#pragma once

#include "verifier/base/support.h"

namespace classlint::fuzz {

Result<void> make_folder(const std::string &path);
/// For scratch files, which nobody reads until this returns.
Result<void> write_file(const std::string &path, StringRef contents);
/// The file appears whole or not at all.
Result<void> write_file_atomically(const std::string &path, StringRef contents);

} // namespace classlint::fuzz
