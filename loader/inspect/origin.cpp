#include "loader/inspect/origin.h"

#include "loader/inspect/class_reader.h"

namespace classlint::inspect {
namespace {

BuiltInLoader built_in_loader_of(const Program &program, const Class &found) {
  std::optional<PlatformClass> platform = platform_class_of(program, found);
  return platform ? platform->package.loader : BuiltInLoader::Application;
}

/// For a class of a loader that the program makes, from that loader on.
std::vector<Delegation> delegation_within(const Class &found) {
  std::vector<StringRef> chain = found.loader->ancestry();
  if (found.loader->looks_first(found.name.text()))
    chain.resize(1);
  std::vector<Delegation> steps;
  for (size_t i = 0; i + 1 < chain.size(); ++i)
    steps.push_back({chain[i].str(), Delegation::Action::AsksParent});
  for (StringRef loader : llvm::reverse(chain))
    steps.push_back({loader.str(), Delegation::Action::Lacks});
  steps.back().action = Delegation::Action::Defines;
  return steps;
}

/// A package of a module leads straight to that module's loader. Any other name goes to the parents first.
std::vector<Delegation> delegation_to(const Program &program, const Class &found) {
  using Action = Delegation::Action;
  BuiltInLoader defining = built_in_loader_of(program, found);
  std::vector<Delegation> steps;
  auto add = [&](BuiltInLoader loader, Action action) {
    steps.push_back({name_of(loader, program.release.number()).str(), action});
  };
  if ((!found.is_platform && !found.is_on_module_path) || program.release.number() == Release::oldest) {
    add(BuiltInLoader::Application, Action::AsksParent);
    add(BuiltInLoader::Platform, Action::AsksParent);
    for (BuiltInLoader parent : {BuiltInLoader::Bootstrap, BuiltInLoader::Platform})
      if (parent < defining)
        add(parent, Action::Lacks);
  } else if (defining != BuiltInLoader::Application) {
    add(BuiltInLoader::Application, Action::AsksModuleLoader);
  }
  add(defining, Action::Defines);
  return steps;
}

} // namespace

std::string defining_loader_of(const Class &found) {
  return found.is_absent() ? "" : defining_loader_name(found).str();
}

Origin origin_of(const Program &program, const Class &found) {
  Origin origin{defining_loader_of(found), file_of(*found.entry), found.module,
                found.loader->is_custom() ? delegation_within(found) : delegation_to(program, found)};
  for (const Entry *copy : program.class_path.copies_of(found.name.text(), found.entry->source->search_path))
    if (copy != found.entry)
      origin.shadowed.push_back(file_of(*copy));
  return origin;
}

} // namespace classlint::inspect
