// From the paths that the user gives to open sources, in class-path order.
#pragma once

#include "loader/source/archive.h"
#include "loader/source/class_path.h"
#include "loader/source/loose_classes.h"

namespace classlint {

/// A class file, a folder or an archive. One that is on several search paths is an element of each.
struct PathElement {
  enum class Role : uint8_t { Input, Dependency };

  std::string path;
  Role role;
  unsigned search_path = SearchPath::application;
  /// For a module: which element of `--module-path` it is or is in, counted from 1.
  unsigned module_folder = 0;
  bool is_on_class_path = false; ///< `-cp` names it.

  // At most one of these is set, and none if the element cannot be opened.
  std::unique_ptr<LooseClasses> loose;
  std::unique_ptr<LookupFolder> lookup;
  std::unique_ptr<Archive> archive;

  /// What comes right after it: the archives in it, and what its manifest names.
  std::vector<PathElement *> followers;
  /// For a nested archive: the one that holds it, and where.
  PathElement *container = nullptr;
  NestedArchive nesting{};
  /// For an archive that is a file: the memory that those nested in it take, at any depth.
  uint64_t inflated_bytes = 0;
  /// The input folder that it is or was found in, if that is a build's output, which repeats its classes.
  const PathElement *build_folder = nullptr;
  bool is_placed = false;

  std::optional<Problem> failure;

  /// Its package roots whose classes are listed.
  SmallVector<ListedSource *, 2> sources() const;
};

struct PathElements {
  std::deque<PathElement> all;
  std::vector<PathElement *> ordered; ///< Each element once.
  std::vector<SearchPath> search_paths;
  bool has_module_path = false;
  std::vector<Problem> problems, warnings;
  std::vector<Finding> findings;

  unsigned add_search_path(SearchPath path) {
    search_paths.push_back(std::move(path));
    return search_paths.size() - 1;
  }
};

PathElements open_elements(const ClassPathOptions &options, const Workers &workers);

} // namespace classlint
