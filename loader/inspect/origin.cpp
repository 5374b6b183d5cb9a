#include "loader/inspect/origin.h"

#include "loader/inspect/class_reader.h"

namespace classlint::inspect {
namespace {

std::string loader_name(BuiltInLoader loader, const Release &release) {
  if (loader == BuiltInLoader::Platform)
    return release.number() == Release::oldest ? "extension" : "platform";
  return loader == BuiltInLoader::Bootstrap ? "bootstrap" : "application";
}

BuiltInLoader built_in_loader_of(const Program &program, const Class &found) {
  std::optional<PlatformClass> platform = platform_class_of(program, found);
  return platform ? platform->package.loader : BuiltInLoader::Application;
}

/// A package of a module leads straight to that module's loader. Any other name goes to the parents first.
std::vector<Delegation> delegation_to(const Program &program, const Class &found) {
  using Action = Delegation::Action;
  BuiltInLoader defining = built_in_loader_of(program, found);
  std::vector<Delegation> steps;
  auto add = [&](BuiltInLoader loader, Action action) {
    steps.push_back({loader_name(loader, program.release), action});
  };
  if (!found.is_platform || program.release.number() == Release::oldest) {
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

std::string defining_loader_of(const Program &program, const Class &found) {
  return found.is_absent() ? "" : loader_name(built_in_loader_of(program, found), program.release);
}

Origin origin_of(const Program &program, const Class &found) {
  Origin origin{defining_loader_of(program, found), file_of(*found.entry), found.module,
                delegation_to(program, found)};
  for (const Entry *copy : program.class_path.copies_of(found.name.text()))
    if (copy != found.entry)
      origin.shadowed.push_back(file_of(*copy));
  return origin;
}

} // namespace classlint::inspect
