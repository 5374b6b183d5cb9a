#include "loader/link/loader_tree.h"

#include "loader/source/class_outline.h"
#include "loader/source/path_elements.h"
#include "verifier/base/text.h"

namespace classlint {

LoaderTree::LoaderTree(Loader &platform_loader, Loader &application_loader, const ClassPath &path,
                       const ModuleLayer &modules)
    : path_(path), modules_(modules) {
  constexpr size_t expected_names = 1024;
  platform_loader.tree_ = application_loader.tree_ = this;
  ArrayRef<SearchPath> plans = path.search_paths();
  for (const SearchPath &plan : plans)
    by_search_path_.push_back(plan.is_module || by_search_path_.empty()
                                  ? &application_loader
                                  : &further_.emplace_back(platform_loader, path, expected_names));
  for (unsigned number = 0; number < plans.size(); ++number) {
    Loader &loader = loader_at(number);
    if (&loader == &application_loader)
      continue;
    loader.search_path_ = number;
    if (plans[number].parent < plans.size())
      loader.parent_ = &loader_at(plans[number].parent);
  }
}

Loader &LoaderTree::first_to_find(StringRef name) const {
  if (is_plain())
    return application_loader();
  auto found = llvm::find_if(by_search_path_, [&](Loader *loader) { return loader->search(name).entry; });
  return found == by_search_path_.end() ? application_loader() : **found;
}

void LoaderTree::list_named_classes() const {
  named_classes_.assign(by_search_path_.size(), llvm::StringSet<>());
  for (const PathElement *element : path_.elements())
    if (element->lookup)
      named_classes_[element->search_path].reset();
  ReadBuffer buffer;
  path_.for_each_entry([&](const Entry &entry) {
    std::optional<llvm::StringSet<>> &names = named_classes_[entry.source->search_path];
    std::optional<ClassOutline> file =
        names ? ClassOutline::read(read(entry, buffer).value_or(Bytes())) : std::nullopt;
    for (unsigned index = 1; file && index < file->constant_count(); ++index) {
      StringRef name = file->name(index);
      if (starts_with(name, "["))
        name = name.ltrim('[').drop_front().rtrim(';');
      if (!name.empty() && name != entry.name)
        names->insert(name);
    }
  });
}

/// The JVM records a class with the loader that it asked, and with the one that defined it (JVMS 5.3).
bool LoaderTree::can_come_to_know(Loader &loader, const Class &seen) const {
  if (loader.is_platform())
    return true;
  std::call_once(listed_, [&] { list_named_classes(); });
  StringRef name = seen.name.text();
  for (unsigned number = 0; number < by_search_path_.size(); ++number) {
    const std::optional<llvm::StringSet<>> &names = named_classes_[number];
    Loader &asked = loader_at(number);
    if ((!names || names->contains(name)) &&
        (&asked == &loader || (seen.loader == &loader && asked.search(name).entry == seen.entry)))
      return true;
  }
  return false;
}

} // namespace classlint
