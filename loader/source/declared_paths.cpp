#include "loader/source/declared_paths.h"

namespace classlint {
namespace {

Result<std::vector<std::string>> expand_wildcard(StringRef pattern) {
  StringRef folder = pattern.drop_back();
  TRY_LET(listing, list_folder(folder.empty() ? "." : folder.str()));
  std::vector<std::string> jars;
  for (const FolderItem &item : listing.items)
    if (item.kind == FileKind::Regular && !is_litter(item.name) &&
        (ends_with(item.name, ".jar") || ends_with(item.name, ".JAR")))
      jars.push_back(folder.str() + item.name);
  if (jars.empty())
    return problem(pattern.str(), "no jar matches");
  return jars;
}

void declare_loaders(ArrayRef<LoaderOptions> loaders, PathElements &elements, std::vector<Claim> &claims) {
  Result<std::vector<SearchPath>> planned = plan_search_paths(loaders);
  if (!planned) {
    elements.problems.push_back(planned.error());
    planned = plan_search_paths(loaders = {});
  }
  elements.search_paths = std::move(*planned);
  for (unsigned number = 0; number < loaders.size(); ++number)
    for (const std::string &path : loaders[number].path)
      for (std::string &file : expand_dependency(path, elements.warnings))
        claims.push_back({std::move(file), number + 1});
}

void declare_modules(ArrayRef<std::string> module_path, PathElements &elements, std::vector<Claim> &claims) {
  for (unsigned number = 0; number < module_path.size(); ++number) {
    Result<std::vector<std::string>> modules = modules_at(module_path[number]);
    if (!modules) {
      (looks_like_archive(module_path[number]) ? elements.problems : elements.warnings)
          .push_back(modules.error());
      continue;
    }
    for (const std::string &path : *modules) {
      unsigned search_path =
          elements.has_module_path ? elements.add_search_path({true, path}) : SearchPath::application;
      claims.push_back({path, search_path, number + 1});
    }
  }
}

} // namespace

std::vector<std::string> jars_at(StringRef pattern, std::vector<Problem> &trouble) {
  Result<std::vector<std::string>> jars = expand_wildcard(pattern);
  if (!jars)
    trouble.push_back(jars.error());
  return jars.value_or(std::vector<std::string>());
}

std::vector<std::string> expand_dependency(const std::string &element, std::vector<Problem> &warnings) {
  std::string path = element.empty() ? "." : element;
  if (last_part(path) == "*")
    return jars_at(path, warnings);
  if (!looks_like_archive(path)) {
    if (Result<FileStatus> status = status_of(path); !status) {
      warnings.push_back(status.error());
      return {};
    }
  }
  return {path};
}

std::vector<Claim> declare_paths(const ClassPathOptions &options, const Release &release,
                                 PathElements &elements) {
  std::vector<Claim> claims;
  declare_loaders(options.isolate ? std::vector<LoaderOptions>() : options.loaders, elements, claims);
  // Java 8 has no modules, and takes the same jars on its class path.
  elements.has_module_path = !options.module_path.empty() && release.number() > Release::oldest;
  declare_modules(options.module_path, elements, claims);
  return claims;
}

} // namespace classlint
