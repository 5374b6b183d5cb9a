// Searching an input folder for package roots and archives.
#pragma once

#include "loader/source/loose_classes.h"
#include "loader/source/workers.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {

struct FolderContents {
  std::unique_ptr<LooseClasses> classes;
  std::vector<std::string> archives;
  std::vector<Problem> problems;
};

/// `seen` holds the folders and class files that are inputs already; they are passed over, and the folders
/// searched are added. With `any_names`, no package root is inferred.
FolderContents search_folder(const std::string &path, bool any_names, llvm::DenseSet<FileId> &seen,
                             const Workers &workers);

} // namespace classlint
