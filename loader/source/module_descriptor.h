#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// What a `module-info.class` declares (JVMS 4.7.25). Its names point into that file's bytes.
struct ModuleDescriptor {
  StringRef name;
  unsigned major_version = 0;
  std::vector<StringRef> required; ///< At run time, so without `requires static`.
  std::vector<StringRef> exported; ///< To every module. Sorted.
  std::vector<StringRef> packages; ///< All of them, exported or not. Sorted.
  std::vector<StringRef> used_services, provided_services;
  std::vector<std::pair<StringRef, StringRef>> providers; ///< A service, and a class that provides it.
  std::vector<StringRef> optional, transitive;            ///< Those that it requires in these ways.
  /// A package, and a module that gets it. In `opened`, the empty name stands for every module.
  std::vector<std::pair<StringRef, StringRef>> qualified_exports, opened;
  bool is_open = false;
  bool lists_packages = false; ///< If not, `packages` has only those that it mentions.
  /// False for an incubator module, which only `--add-modules` resolves.
  bool resolves_by_default = true;

  static std::optional<ModuleDescriptor> parse(Bytes bytes);

  bool exports(StringRef package) const {
    return std::binary_search(exported.begin(), exported.end(), package);
  }
  bool has(StringRef package) const { return std::binary_search(packages.begin(), packages.end(), package); }
};

} // namespace classlint
