// The separate paths of a program: the class path, each further loader's, and each module's.
#pragma once

#include "loader/source/loader_options.h"

namespace classlint {

struct SearchPath {
  /// The class path's number, and two that only a parent can have.
  static constexpr unsigned application = 0, platform = UINT32_MAX - 1, bootstrap = UINT32_MAX;

  bool is_module = false;
  std::string name; ///< A loader's, or a module's file.
  unsigned parent = application;
  Delegation delegation = Delegation::ParentFirst;
};

/// The class path, and then one for each loader. Fails unless the loaders form a tree.
Result<std::vector<SearchPath>> plan_search_paths(ArrayRef<LoaderOptions> loaders);

/// Whether a folder is a module.
bool has_module_descriptor(StringRef folder);

/// The modules that an element of `--module-path` stands for: itself, or the jars and modules in a folder.
Result<std::vector<std::string>> modules_at(const std::string &element);

} // namespace classlint
