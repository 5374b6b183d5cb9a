// Where a program starts: the classes that the user names, or that its jars declare.
#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

struct EntryPoints {
  std::vector<std::string> classes;
  /// Each service on the class path, with a class that provides it.
  std::vector<std::pair<std::string, std::string>> providers;
};

/// Each of `wanted` is a class, a pattern of input classes, or `auto`. Fails if one of them names nothing.
Result<EntryPoints> find_entry_points(const Program &program, ArrayRef<std::string> wanted);

} // namespace classlint
