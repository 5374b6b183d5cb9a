#include "loader/link/loader.h"

#include "loader/link/loader_tree.h"

namespace classlint {

Loader::Loader(const Platform &platform) : platform_(platform), classes_(256) {}

Loader::Loader(Loader &platform_loader, const ClassPath &path, size_t expected_names)
    : platform_(platform_loader.platform_), parent_(&platform_loader), path_(&path),
      tree_(platform_loader.tree_), classes_(expected_names) {}

Loader::Loader(Loader &platform_loader, const ClassPath &path, const Entry &beside,
               ArrayRef<Definition> definitions, Arena &arena)
    : platform_(platform_loader.platform_), parent_(&platform_loader), path_(&path),
      tree_(platform_loader.tree_), definitions_(definitions), arena_(&arena) {
  if (!tree_ || tree_->is_plain())
    return;
  const Loader &model = tree_->loader_of(beside);
  parent_ = model.parent_;
  search_path_ = model.search_path_;
}

const Definition *Loader::definition_of(Symbol name) const {
  const Definition *found =
      llvm::partition_point(definitions_, [&](Definition one) { return one.summary->name < name; });
  return found != definitions_.end() && found->summary->name == name ? found : nullptr;
}

Location Loader::locate(Symbol name) {
  if (const Definition *definition = definition_of(name))
    return {this, definition->entry, std::nullopt, definition->summary};
  if (is_custom())
    return search(name.text());
  if (const Class *shared = parent_ ? parent_->find_loaded(name) : nullptr; shared && shared->is_platform)
    return {parent_, shared->entry};
  return search_built_in(name.text());
}

std::vector<Symbol> Loader::names_asked_for() const {
  std::vector<Symbol> names;
  classes_.for_each([&](uint64_t slot) { names.push_back(class_in(slot)->name); });
  llvm::sort(names);
  return names;
}

} // namespace classlint
