#include "loader/pipeline/hidden_packages.h"

#include "verifier/base/text.h"

namespace classlint {

bool HiddenPackages::has(const Entry &input) {
  StringRef package = package_of(input.name);
  if (input.source->search_path != SearchPath::application || package == last_visible_)
    return false;
  if (program_.platform->find_package(package) || !program_.modules.owners_of(package).empty())
    return true;
  last_visible_ = package;
  return false;
}

Finding HiddenPackages::describe(const Entry &input) const {
  if (ArrayRef<const Module *> owners = program_.modules.owners_of(package_of(input.name)); !owners.empty()) {
    Finding finding(Rule::HiddenClass, format("`{0}` is never loaded, as the module `{1}` has its package",
                                              java_class_name(input.name), owners.front()->name()));
    finding.help = "move the class into that module, or to another package";
    return finding;
  }
  StringRef module =
      program_.platform->find_package(package_of(input.name)).value_or(PlatformPackage{}).module;
  Finding finding(Rule::HiddenClass,
                  format("`{0}` is never loaded, as the JDK's module `{1}` has its package",
                         java_class_name(input.name), module));
  finding.help = program_.platform->find(input.name)
                     ? "drop this copy; the JDK's class is the one that runs"
                     : "move the class to another package, or add it to the module with `--patch-module`";
  return finding;
}

} // namespace classlint
