#include "loader/link/loader.h"

#include "verifier/base/text.h"

namespace classlint {

Loader::Loader(const Platform &platform) : platform_(platform), classes_(256) {}

Loader::Loader(Loader &platform_loader, const ClassPath &path, size_t expected_names)
    : platform_(platform_loader.platform_), parent_(&platform_loader), path_(&path),
      classes_(expected_names) {}

Loader::Loader(Loader &platform_loader, const ClassPath &path, Definition definition, Arena &arena)
    : platform_(platform_loader.platform_), parent_(&platform_loader), path_(&path), definition_(definition),
      arena_(&arena) {}

Location Loader::locate(Symbol name) {
  if (defines_outright(name))
    return {this, definition_.entry, std::nullopt, definition_.summary};
  if (const Class *shared = parent_ ? parent_->find_loaded(name) : nullptr; shared && !shared->is_absent())
    return {parent_, shared->entry};
  if (std::optional<PlatformClass> found = platform_.find(name.text()))
    return {parent_ ? parent_ : this, found->entry, found};
  if (!path_ || (!arena_ && platform_.find_package(package_of(name.text()))))
    return {this};
  return {this, path_->find(name.text())};
}

std::vector<Symbol> Loader::names_asked_for() const {
  std::vector<Symbol> names;
  classes_.for_each([&](uint64_t slot) { names.push_back(class_in(slot)->name); });
  llvm::sort(names);
  return names;
}

} // namespace classlint
