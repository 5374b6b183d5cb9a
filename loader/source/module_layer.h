// The boot layer: which modules `java` resolves, what each reads, and what each may use.
#pragma once

#include "loader/source/class_path.h"
#include "loader/source/module.h"
#include "loader/source/platform.h"

#include <deque>

namespace classlint {

/// As in `java`.
struct ModuleOptions {
  ArrayRef<std::string> add_modules, add_exports, add_reads;
};

/// Without a module path it is empty, and only knows the manifests' `Add-Exports`. Any thread may ask.
class ModuleLayer {
public:
  /// Tells `platform`, which must not have been asked for anything yet, which of its modules are resolved.
  ModuleLayer(const ClassPath &path, Platform &platform, const ModuleOptions &options);

  /// The resolved modules of the module path that have a package: at most one, or it is split.
  ArrayRef<const Module *> owners_of(StringRef package) const;
  /// Null if that search path is no module, or one that `java` would not see.
  const Module *module_at(unsigned search_path) const;
  /// Whether `module` lets `reader` use the public classes of a package. Empty names are the unnamed module.
  bool grants(StringRef module, StringRef package, StringRef reader) const;

  /// Why `java` would not start.
  ArrayRef<Finding> findings() const { return findings_; }

private:
  void find_modules(const ClassPath &path, unsigned release);
  void take_grants(const ClassPath &path, const ModuleOptions &options);
  Module *find(StringRef name);
  void resolve(const ClassPath &path, const ModuleOptions &options);
  void require(StringRef name, const Module *by);
  void add_resolved(Module &module);
  bool bind_services(bool with_defaults);
  void find_readable(Module &reader);
  void check_cycles();
  void check_packages(const Platform &platform);
  void report_split(ArrayRef<StringRef> packages, const Module &own, const Module &other);
  Finding &report(Rule rule, const Module *culprit, std::string message);

  ModuleGraph *jdk_ = nullptr;
  std::deque<Module> modules_;
  llvm::StringMap<Module *> by_name_;
  std::vector<const Module *> by_search_path_;
  std::vector<Module *> resolved_;
  llvm::StringMap<SmallVector<const Module *, 1>> owners_;
  llvm::StringSet<> added_grants_; ///< `module/package=reader`
  std::vector<Finding> findings_;
};

/// Whether a manifest's `Add-Exports` or `Add-Opens` names a package.
bool manifest_grants(const Manifest &manifest, StringRef module, StringRef package);

} // namespace classlint
