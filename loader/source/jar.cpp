#include "loader/source/jar.h"

#include "loader/source/name_index.h"
#include "verifier/base/limits.h"

namespace classlint {

template <class Keeps>
void JarRoot::filter(Keeps keeps) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < entries_.size(); ++i) {
    if (!keeps(i, kept))
      continue;
    if (i != kept) {
      entries_[kept] = entries_[i];
      hashes_[kept] = hashes_[i];
    }
    ++kept;
  }
  entries_.erase(entries_.begin() + kept, entries_.end());
  hashes_.resize(kept);
}

void JarRoot::drop_duplicates() {
  NameIndex index(entries_.size());
  filter([&](uint32_t i, uint32_t place) {
    uint32_t first = index.insert(hashes_[i], place,
                                  [&](uint32_t other) { return entries_[other].name == entries_[i].name; });
    if (first != place)
      entries_[first] = entries_[i];
    return first == place;
  });
}

void JarRoot::drop_named_packages() {
  filter([&](uint32_t i, uint32_t) { return !entries_[i].name.contains('/'); });
}

Result<Bytes> JarRoot::read(const Entry &entry, ReadBuffer &buffer) const {
  return zip_.read(entry.position, {limits::class_bytes, "a class"}, buffer);
}

void JarRoot::release_pages(ArrayRef<const Entry *> finished) const {
  if (!mapping_)
    return;
  // An archive nearly always holds its entries in the order of its directory.
  Bytes first = zip_.span(finished.front()->position), last = zip_.span(finished.back()->position);
  mapping_->release({std::min(first.begin(), last.begin()), std::max(first.end(), last.end())});
}

} // namespace classlint
