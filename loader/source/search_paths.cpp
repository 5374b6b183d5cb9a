#include "loader/source/search_paths.h"

#include "loader/source/file_names.h"
#include "loader/source/files.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

Result<std::vector<SearchPath>> plan_search_paths(ArrayRef<LoaderOptions> loaders) {
  std::vector<SearchPath> paths{{.name = "application", .parent = SearchPath::platform}};
  llvm::StringMap<unsigned> numbers{{"application", SearchPath::application},
                                    {"platform", SearchPath::platform},
                                    {"extension", SearchPath::platform},
                                    {"bootstrap", SearchPath::bootstrap}};
  for (const LoaderOptions &loader : loaders) {
    if (!numbers.try_emplace(loader.name, paths.size()).second)
      return problem("", format("there is already a loader named `{0}`", loader.name));
    paths.push_back({.name = loader.name, .delegation = loader.delegation});
  }
  for (const LoaderOptions &loader : loaders) {
    auto parent = numbers.find(loader.parent);
    if (parent == numbers.end())
      return problem("", format("the parent of the loader `{0}` is `{1}`, which is neither declared "
                                "nor `application`, `platform` or `bootstrap`",
                                loader.name, loader.parent));
    unsigned child = numbers[loader.name];
    for (unsigned above = parent->second; above < paths.size(); above = paths[above].parent)
      if (above == child)
        return problem("", format("the loader `{0}` is its own ancestor", loader.name));
    paths[child].parent = parent->second;
  }
  return paths;
}

bool has_module_descriptor(StringRef folder) {
  return is_file(join_path(folder, module_info_file));
}

Result<std::vector<std::string>> modules_at(const std::string &element) {
  TRY_LET(status, status_of(element));
  if (status.kind != FileKind::Folder || has_module_descriptor(element))
    return std::vector{element};
  TRY_LET(listing, list_folder(element));
  std::vector<std::string> modules;
  for (const FolderItem &item : listing.items) {
    std::string path = join_path(element, item.name);
    if (item.kind == FileKind::Folder ? has_module_descriptor(path)
                                      : ends_with(item.name, ".jar") && !is_litter(item.name))
      modules.push_back(std::move(path));
  }
  return modules;
}

} // namespace classlint
