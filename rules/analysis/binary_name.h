#pragma once

#include "loader/source/file_names.h"

namespace classlint {

/// `p/C` for `p.C`, as a manifest or service file has it in UTF-8.
inline std::string internal_name(StringRef binary_name) {
  std::string name = with_surrogates(binary_name);
  std::replace(name.begin(), name.end(), '.', '/');
  return name;
}

} // namespace classlint
