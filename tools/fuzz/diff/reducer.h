#pragma once

#include "tools/fuzz/diff/opinions.h"

namespace classlint::fuzz {

/// For each class file, whether it still shows what is being reduced.
using StillShows = function_ref<Result<std::vector<bool>>(ArrayRef<std::string>)>;

/// Drops members, attributes, table rows, instructions and constants for as long as `still_shows` allows.
/// It asks about many candidates at a time, since each question starts a process.
Result<std::string> reduce(std::string class_file, StillShows still_shows);

} // namespace classlint::fuzz
