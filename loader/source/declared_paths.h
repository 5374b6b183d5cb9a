// Which files and folders the options name, before any is opened.
#pragma once

#include "loader/source/path_elements.h"

namespace classlint {

/// The jars that `dir/*` stands for. `java` leaves their order open; here it is by name.
std::vector<std::string> jars_at(StringRef pattern, std::vector<Problem> &trouble);

/// What an element of `-cp` stands for. Build tools list folders that they never made, but a jar that is
/// absent is a mistake, and is left for whoever opens it.
std::vector<std::string> expand_dependency(const std::string &element, std::vector<Problem> &warnings);

/// A file or folder on the path of a declared loader, or on the module path.
struct Claim {
  std::string path;
  unsigned search_path, module_folder = 0;
};

/// Gives `elements` the search paths of the class path, the declared loaders and the module path.
std::vector<Claim> declare_paths(const ClassPathOptions &options, const Release &release,
                                 PathElements &elements);

} // namespace classlint
