// Class loaders: where a name is looked for, and the classes that each has given out.
#pragma once

#include "loader/link/class.h"
#include "loader/source/class_path.h"
#include "loader/source/platform.h"
#include "verifier/base/shared_table.h"

namespace classlint {

class LoaderTree;
struct Module;

/// A class file that a loader is given outright, under the name that it declares.
struct Definition {
  const Entry *entry = nullptr;
  const ClassSummary *summary = nullptr;

  /// For searching by name.
  bool operator<(Definition other) const { return summary->name < other.summary->name; }
};

/// Where a name leads.
struct Location {
  Loader *loader; ///< The one that would define it.
  const Entry *entry = nullptr;
  std::optional<PlatformClass> platform_class;
  const ClassSummary *summary = nullptr; ///< If it is at hand.
  const Module *module = nullptr;        ///< Of the module path.
};

class Loader {
public:
  /// The JDK's own loaders, as one: no two of them share a package.
  explicit Loader(const Platform &platform);
  /// The application's loader. A JDK module's package hides the same package on its path.
  Loader(Loader &platform_loader, const ClassPath &path, size_t expected_names);
  /// A fresh loader for one thread, as `--isolate` has it: the sorted definitions, then the JDK, then a
  /// private copy of the path. Its classes live in `arena`. It takes the place of the loader that has
  /// `beside`.
  Loader(Loader &platform_loader, const ClassPath &path, const Entry &beside,
         ArrayRef<Definition> definitions, Arena &arena);

  const Platform &platform() const { return platform_; }
  bool is_platform() const { return !parent_; }
  /// Whether the program makes it itself: it is declared, or that of a war or ear.
  bool is_custom() const { return search_path_ != SearchPath::application; }
  /// The one for the JDK is named after the lower of its loaders; see `defining_loader_name`.
  StringRef name() const;
  Loader *parent() const { return parent_; }
  /// The names of this loader and of those above it, up to `bootstrap`.
  std::vector<StringRef> ancestry() const;
  /// Whether it tries its own path for a name before it asks its parent.
  bool looks_first(StringRef name) const;
  const LoaderTree &tree() const { return *tree_; }
  /// Null if its classes are shared, and so must be in memory that lasts.
  Arena *own_arena() const { return arena_; }

  ArrayRef<Definition> definitions() const { return definitions_; }
  bool defines_outright(Symbol name) const { return definition_of(name) != nullptr; }
  Location locate(Symbol name);
  /// As `locate`, by delegation alone.
  Location search(StringRef name);

  /// Null unless the name has been asked for before.
  const Class *find_loaded(Symbol name) const {
    return class_in(classes_.find(hash_key(name.id()), named(name)));
  }
  /// For many names at once: the first for each, and then the second, so that `find_loaded` need not wait.
  void prefetch_slot(Symbol name) const { classes_.prefetch(hash_key(name.id())); }
  void prefetch_class(Symbol name) const { __builtin_prefetch(class_in(classes_.peek(hash_key(name.id())))); }
  /// Returns the class that stands, which is another if a thread was quicker.
  const Class &add(const Class &loaded) {
    return *class_in(classes_.insert(hash_key(loaded.name.id()), reinterpret_cast<uintptr_t>(&loaded),
                                     named(loaded.name)));
  }
  /// Sorted for `lists`.
  std::vector<Symbol> names_asked_for() const;

private:
  friend class LoaderTree;

  const SearchPath &plan() const { return path_->search_paths()[search_path_]; }
  const Definition *definition_of(Symbol name) const;
  Location search_built_in(StringRef name);

  // NOLINTNEXTLINE(performance-no-int-to-ptr): a slot is the class's address.
  static const Class *class_in(uint64_t slot) { return reinterpret_cast<const Class *>(slot); }
  struct HasName {
    Symbol name;
    bool operator()(uint64_t slot) const { return class_in(slot)->name == name; }
  };
  static HasName named(Symbol name) { return {name}; }
  struct HashOfSlot {
    uint32_t operator()(uint64_t slot) const { return hash_key(class_in(slot)->name.id()); }
  };

  const Platform &platform_;
  Loader *parent_ = nullptr;
  const ClassPath *path_ = nullptr;
  const LoaderTree *tree_ = nullptr;
  unsigned search_path_ = SearchPath::application;
  ArrayRef<Definition> definitions_;
  Arena *arena_ = nullptr;
  SharedTable<HashOfSlot> classes_;
};

StringRef name_of(BuiltInLoader loader, unsigned release);
/// For a class that is not absent. It tells the JDK's loaders apart.
StringRef defining_loader_name(const Class &defined);

} // namespace classlint
