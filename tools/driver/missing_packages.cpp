#include "tools/driver/missing_packages.h"

#include "loader/pipeline/program.h"
#include "loader/source/path_elements.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

class PresentPackages {
public:
  explicit PresentPackages(const Program &program) : platform_(*program.platform) {
    for (const PathElement *element : program.class_path.elements())
      if (element->lookup)
        unlisted_folders_.push_back(element->path);
    StringRef previous;
    program.class_path.for_each_entry([&](const Entry &entry) {
      StringRef package = package_of(entry.name);
      if (std::exchange(previous, package) == package)
        return;
      with_classes_.insert(package);
      while (!package.empty() && with_any_below_.insert(package).second)
        package = package_of(package);
    });
  }

  bool has(StringRef package) const {
    return with_classes_.contains(package) || platform_.find_package(package) ||
           llvm::any_of(unlisted_folders_,
                        [&](StringRef folder) { return status_of(join_path(folder, package)).has_value(); });
  }

  /// The widest package around an absent one that is wholly absent, and still likely to be one library.
  StringRef library_of(StringRef package) const {
    size_t least_slashes = starts_with(package, "com/") || starts_with(package, "org/") ? 2 : 1;
    for (StringRef wider = package_of(package);
         wider.count('/') >= least_slashes && !with_any_below_.contains(wider) && !has(wider);
         wider = package_of(wider))
      package = wider;
    return package;
  }

private:
  const Platform &platform_;
  llvm::StringSet<> with_classes_, with_any_below_;
  std::vector<StringRef> unlisted_folders_;
};

} // namespace

std::vector<std::string> patterns_for_missing_packages(const Report &report) {
  llvm::StringSet<> missing;
  for (const Finding &finding : report.findings)
    if (StringRef package = package_of(finding.missing_class);
        finding.severity == Severity::Error && !package.empty() && !starts_with(package, "java/"))
      missing.insert(package);
  if (missing.empty())
    return {};
  PresentPackages present(*report.program);
  std::set<std::string> prefixes;
  for (StringRef package : missing.keys())
    if (!present.has(package) && !package.contains('*'))
      prefixes.insert(with_dots(present.library_of(package)) + ".");
  std::vector<std::string> patterns;
  for (const std::string &prefix : prefixes)
    if (patterns.empty() || !matches_wildcards(patterns.back(), prefix))
      patterns.push_back(prefix + "*");
  if (!patterns.empty())
    llvm::append_range(patterns, report.program->options.allow_missing);
  llvm::sort(patterns);
  return patterns;
}

} // namespace classlint
