// Loads classes on demand (JVMS 5.3.5). Threads do so side by side, without locks.
#pragma once

#include "loader/link/assumptions.h"
#include "loader/link/loader.h"

#include <llvm/ADT/DenseMap.h>

#include <mutex>
#include <unordered_map>

namespace classlint {

/// The summary of each class file that has been read, whichever loaders define it.
class Summaries {
public:
  explicit Summaries(size_t inputs) : of_inputs_(inputs) {}

  /// Null if it has not been read.
  const ClassSummary *find(const Entry &entry) const;
  /// Returns the one that stands.
  const ClassSummary &add(const Entry &entry, const ClassSummary &summary);
  /// Null unless it has been scanned.
  const ClassSummary *of_input(const Entry &entry) const {
    return entry.input < of_inputs_.size() ? of_inputs_[entry.input] : nullptr;
  }
  /// How many files that are no inputs have been read.
  size_t count_of_others() const;
  /// Only before any class is loaded.
  void add_input(const Entry &entry, const ClassSummary &summary) { of_inputs_[entry.input] = &summary; }

private:
  std::vector<const ClassSummary *> of_inputs_;
  mutable std::mutex mutex_;
  std::unordered_map<const Entry *, const ClassSummary *> of_others_;
};

/// One thread's means of loading. What it allocates lasts as long as it does.
class Linker {
public:
  Linker(SymbolTable &symbols, Summaries &summaries, const Release &release)
      : interner_(symbols), summaries_(summaries), release_(release) {}

  Interner &interner() { return interner_; }
  const Release &release() const { return release_; }
  /// Memory that lasts as long as that loader's classes.
  Arena &arena_of(const Loader &loader) { return loader.own_arena() ? *loader.own_arena() : arena_; }

  /// Before any class is loaded.
  void set_assumptions(Assumptions &assumptions) { assumptions_ = &assumptions; }

  /// `name` is no array.
  const Class &load(Loader &loader, Symbol name) {
    const Class *known = loader.find_loaded(name);
    return LLVM_LIKELY(known) ? *known : load_anew(loader, name);
  }

  /// The same without a search, for a name that the loader is known to find at `entry`, on its class path.
  const Class &load_from(Loader &loader, Symbol name, const Entry &entry) {
    const Class *known = loader.find_loaded(name);
    return known ? *known : load_anew(loader, name, &entry);
  }

  /// As `Loader::locate`. Fresh loaders ask for the same names over and over, so their answers are kept.
  Location locate(Loader &loader, Symbol name);

private:
  const Class &load_anew(Loader &loader, Symbol name, const Entry *entry = nullptr);
  Class &draft(Symbol name, const Location &location);
  const ClassSummary &summary_of(const Entry &entry, Trust trust);
  const Class &finish(Class &drafted);
  void connect(Class &drafted);

  Interner interner_;
  Summaries &summaries_;
  const Release &release_;
  Assumptions *assumptions_ = nullptr;
  Symbol last_package_;
  llvm::DenseMap<uint32_t, Definition> on_class_path_; ///< By name. The summary may be missing.
  Arena arena_;
  ReadBuffer buffer_;
  Parser parser_{interner_};
};

} // namespace classlint
