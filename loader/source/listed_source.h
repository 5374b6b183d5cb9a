#pragma once

#include "loader/source/entry.h"
#include "loader/source/file_names.h"
#include "verifier/base/hash.h"

#include <forward_list>

namespace classlint {

/// A source whose classes are all known once it is open.
class ListedSource : public Source {
public:
  llvm::MutableArrayRef<Entry> entries() { return entries_; }
  /// Of each entry's name, taken while the name was in the cache.
  ArrayRef<uint32_t> hashes() const { return hashes_; }

protected:
  /// Keeps a name that is nowhere else in memory.
  StringRef keep(std::string name) { return kept_names_.emplace_front(std::move(name)); }

  /// The class that the JVM would look for at `path`, which ends in `.class` and must outlast the result.
  StringRef class_at(StringRef path) {
    StringRef name = path.drop_back(class_extension.size());
    return needs_surrogates(name) ? keep(with_surrogates(name)) : name;
  }

  void reserve(size_t count) {
    entries_.reserve(count);
    hashes_.reserve(count);
  }

  void add(StringRef name, uint64_t position, uint32_t size = 0) {
    entries_.push_back({this, name, position, size});
    hashes_.push_back(hash_text(name));
  }

  std::vector<Entry> entries_;
  std::vector<uint32_t> hashes_;

private:
  std::forward_list<std::string> kept_names_;
};

} // namespace classlint
