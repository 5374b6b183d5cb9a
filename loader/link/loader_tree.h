// All of a program's loaders: the JVM's own, those that the user declares, and those of wars and ears.
#pragma once

#include "loader/link/loader.h"
#include "loader/source/module_layer.h"

#include <mutex>

namespace classlint {

class LoaderTree {
public:
  /// Adopts the two built-in loaders, which must be unused so far.
  LoaderTree(Loader &platform_loader, Loader &application_loader, const ClassPath &path,
             const ModuleLayer &modules);

  const ModuleLayer &modules() const { return modules_; }
  /// Whether there is nothing but the JDK and the class path.
  bool is_plain() const { return by_search_path_.size() == 1; }
  Loader &application_loader() const { return *by_search_path_.front(); }
  Loader &loader_at(unsigned search_path) const { return *by_search_path_[search_path]; }
  /// The loader on whose path a class file is.
  Loader &loader_of(const Entry &entry) const { return loader_at(entry.source->search_path); }
  /// The application's loader, unless only another finds the name.
  Loader &first_to_find(StringRef name) const;

  /// Whether some class's code can make the JVM record `seen` as what its name means to `loader`. It reads
  /// the whole program the first time.
  bool can_come_to_know(Loader &loader, const Class &seen) const;

private:
  void list_named_classes() const;

  const ClassPath &path_;
  const ModuleLayer &modules_;
  std::deque<Loader> further_;
  std::vector<Loader *> by_search_path_;
  mutable std::once_flag listed_;
  /// By search path: the Class constants of its classes. There is no list for a path that is not indexed.
  mutable std::vector<std::optional<llvm::StringSet<>>> named_classes_;
};

} // namespace classlint
