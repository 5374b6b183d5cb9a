// The JAR File Specification, "Package Sealing".
#include "rules/analysis/deployment.h"
#include "rules/lint/lint.h"

#include <llvm/ADT/MapVector.h>

namespace classlint {
namespace {

/// By search path and sealed package: one class of each source that the JVM would take classes of it from.
using SealedPackages = llvm::MapVector<std::pair<unsigned, StringRef>, SmallVector<const Entry *, 2>>;

void add_sealed_packages(JarRoot &jar, const Program &program, SealedPackages &packages) {
  std::optional<StringRef> previous;
  for (const Entry &entry : jar.entries()) {
    StringRef package = package_of(entry.name);
    if (package == previous || program.class_path.find_beside(entry) != &entry)
      continue;
    previous = package;
    if (jar.manifest()->seals(package) && !program.platform->find_package(package))
      packages.insert({{jar.search_path, package}, {&entry}});
  }
}

void check_sealed_packages(PathView &view) {
  const ClassPath &path = view.program.class_path;
  SealedPackages packages;
  for (const PathElement *element : path.elements())
    if (element->archive && element->archive->manifest() && element->archive->manifest()->may_seal() &&
        is_deployed(*element))
      add_sealed_packages(element->archive->roots().front(), view.program, packages);
  if (packages.empty())
    return;

  llvm::DenseSet<const Source *> resources = resource_sources(path);
  std::optional<std::pair<const Source *, StringRef>> previous;
  auto add_intruder = [&](const Entry &entry) {
    std::pair place(entry.source, package_of(entry.name));
    if (place == previous || resources.contains(entry.source))
      return;
    auto sealed = packages.find({entry.source->search_path, place.second});
    if (sealed != packages.end() && path.find_beside(entry) != &entry)
      return;
    previous = place;
    if (sealed != packages.end() && sealed->second.front()->source != entry.source &&
        sealed->second.back()->source != entry.source)
      sealed->second.push_back(&entry);
  };
  // Only what involves an input is reported.
  if (llvm::any_of(packages,
                   [](const auto &sealed) { return sealed.second[0]->input != Entry::not_an_input; }))
    path.for_each_entry(add_intruder);
  else
    llvm::for_each(llvm::make_pointee_range(path.inputs()), add_intruder);

  for (const auto &[place, classes] : packages) {
    StringRef package = place.second;
    const Entry &sealer = *classes.front();
    for (const Entry *intruder : llvm::drop_begin(classes))
      if (const Entry &input = intruder->input != Entry::not_an_input ? *intruder : sealer;
          input.input != Entry::not_an_input)
        about(on_input(view.report("the sealed package `{0}` has classes in more than one place",
                                   java_class_name(package)),
                       input),
              package)
            .note(
                "`{0}` seals it, and `{1}` is outside; whichever is loaded second throws `SecurityException`",
                sealer.source->path(), file_of(*intruder))
            .help("move the classes into one jar or into separate packages, or drop `Sealed` from the "
                  "manifest");
  }
}

} // namespace

template <>
Lint lint<Rule::SealedPackage>() {
  return {.check_path = check_sealed_packages};
}

} // namespace classlint
