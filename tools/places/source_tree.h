// The layout of a repository: its root, its modules and their source files. Paths are absolute.
#pragma once

#include "verifier/base/support.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace classlint {

/// Whether `path` is the folder, or below it.
bool is_within(StringRef path, StringRef folder);
/// With `..` where it needs that.
std::string relative_path(StringRef path, StringRef from);
/// The checkout around the working folder, or else the working folder.
std::string repository_root();

struct SourceFile {
  std::string path;
  StringRef module; ///< Empty if it is in none.
};

/// Lists a folder only when a question needs it.
class SourceTree {
public:
  /// `Packages` passes over the folders that are named like no part of a package of `expect`.
  enum class Reach : uint8_t { Packages, Everything };
  using Files = ArrayRef<SourceFile>;

  SourceTree(std::string root, ArrayRef<std::string> source_path);

  /// Call it for each class, before any search.
  void expect(StringRef class_name);

  /// The folder of the project or subproject that a file or folder is in; empty if there is none.
  StringRef module_of(StringRef path);

  /// Each gives the files of that name.
  Files on_source_path(StringRef name, Reach reach);
  Files in_module(StringRef module, StringRef name, Reach reach);
  /// Nothing if the repository is too large to tell.
  Files in_any_module(StringRef name);

private:
  using Index = llvm::StringMap<std::vector<SourceFile>>;
  Files look_up(const std::string &scope, StringRef name, function_ref<void(Index &)> fill);
  void add_folder(Index &index, const std::string &folder, StringRef module, unsigned free_levels);
  void add_module(Index &index, StringRef module, Reach reach);
  void add_all_modules(Index &index);

  std::string root_;
  std::vector<std::string> source_path_;
  llvm::StringSet<> package_parts_;
  llvm::StringMap<bool> is_module_;
  llvm::StringMap<Index> indexes_;
  size_t listed_folders_ = 0;
};

} // namespace classlint
