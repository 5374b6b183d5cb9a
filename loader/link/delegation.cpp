// Where a loader looks for a name, and in which order (JVMS 5.3.2).
#include "loader/link/loader_tree.h"
#include "loader/source/path_elements.h"
#include "verifier/base/text.h"

namespace classlint {

StringRef name_of(BuiltInLoader loader, unsigned release) {
  return loader == BuiltInLoader::Bootstrap     ? "bootstrap"
         : loader == BuiltInLoader::Application ? "application"
         : release == Release::oldest           ? "extension"
                                                : "platform";
}

StringRef defining_loader_name(const Class &defined) {
  const Platform &platform = defined.loader->platform();
  std::optional<PlatformClass> own = defined.is_platform ? platform.find(defined.name.text()) : std::nullopt;
  return own ? name_of(own->package.loader, platform.target_release()) : defined.loader->name();
}

StringRef Loader::name() const {
  return is_platform() ? name_of(BuiltInLoader::Platform, platform_.target_release()) : plan().name;
}

std::vector<StringRef> Loader::ancestry() const {
  std::vector<StringRef> names;
  bool skips_platform = false;
  for (const Loader *next = this; next && !skips_platform; next = next->parent_) {
    names.push_back(next->name());
    skips_platform = next->is_custom() && next->plan().parent == SearchPath::bootstrap;
  }
  names.push_back(name_of(BuiltInLoader::Bootstrap, platform_.target_release()));
  return names;
}

bool Loader::looks_first(StringRef name) const {
  if (!is_custom() || plan().delegation == Delegation::ParentFirst || starts_with(name, "java/"))
    return false;
  return plan().delegation == Delegation::ChildFirst ||
         (!starts_with(name, "javax/") && !starts_with(name, "jakarta/") && !platform_.find(name));
}

Location Loader::search(StringRef name) {
  SmallVector<Loader *, 4> waiting;
  Loader *top = this;
  bool sees_only_bootstrap = false;
  for (; top->is_custom(); top = top->parent_) {
    if (!top->looks_first(name))
      waiting.push_back(top);
    else if (const Entry *entry = path_->find(name, top->search_path_))
      return {top, entry};
    sees_only_bootstrap = top->plan().parent == SearchPath::bootstrap;
  }
  Location above = top->search_built_in(name);
  if (above.entry && (!sees_only_bootstrap || (above.platform_class && above.platform_class->package.loader ==
                                                                           BuiltInLoader::Bootstrap)))
    return above;
  for (Loader *next : llvm::reverse(waiting))
    if (const Entry *entry = path_->find(name, next->search_path_))
      return {next, entry};
  return {this};
}

/// A package of a module is looked for there alone. The platform loader too finds those of the module path.
Location Loader::search_built_in(StringRef name) {
  if (std::optional<PlatformClass> found = platform_.find(name))
    return {parent_ ? parent_ : this, found->entry, found};
  StringRef package = package_of(name);
  ArrayRef<const Module *> owners = tree_ ? tree_->modules().owners_of(package) : ArrayRef<const Module *>();
  for (const Module *module : owners) {
    Loader &definer = path_ ? *this : tree_->application_loader();
    if (const Entry *entry = definer.path_->find(name, module->element->search_path))
      return {.loader = &definer, .entry = entry, .module = module};
  }
  if (!path_ || !owners.empty() || (!arena_ && platform_.find_package(package)))
    return {this};
  return {this, path_->find(name)};
}

} // namespace classlint
