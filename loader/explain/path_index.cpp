#include "loader/explain/path_index.h"

#include "verifier/base/hash.h"
#include "verifier/base/text.h"

#include <llvm/Support/FileSystem.h>

namespace classlint {

constexpr uint32_t end_of_chain = UINT32_MAX;
/// An obfuscator gives one name to a class of every package.
constexpr size_t longest_chain = 4096;

void PathIndex::index_names() {
  program_.class_path.for_each_entry([&](const Entry &entry) {
    if (entries_.empty() || package_of(entries_.back()->name) != package_of(entry.name))
      packages_.try_emplace(package_of(entry.name), &entry);
    entries_.push_back(&entry);
  });
  first_by_hash_.assign(llvm::NextPowerOf2(entries_.size()), end_of_chain);
  next_.resize(entries_.size());
  for (size_t i = entries_.size(); i-- > 0;)
    next_[i] = std::exchange(
        first_by_hash_[hash_text(simple_name_of(entries_[i]->name)) % first_by_hash_.size()], i);
}

std::vector<const Entry *> PathIndex::namesakes(StringRef simple_name) {
  std::call_once(names_indexed_, [this] { index_names(); });
  std::vector<const Entry *> found;
  uint32_t i = first_by_hash_[hash_text(simple_name) % first_by_hash_.size()];
  for (size_t steps = 0; i != end_of_chain && steps < longest_chain; i = next_[i], ++steps)
    if (simple_name_of(entries_[i]->name) == simple_name)
      found.push_back(entries_[i]);
  return found;
}

std::vector<const Entry *> PathIndex::copies(StringRef name) {
  std::call_once(folders_opened_, [this] {
    for (const std::string &element : program_.options.class_path)
      if (llvm::sys::fs::is_directory(element))
        folders_.emplace_back(ClassPathOptions{{}, {element}, program_.release.number()}, Workers(1));
  });
  std::vector<const Entry *> found = namesakes(simple_name_of(name));
  llvm::erase_if(found, [&](const Entry *entry) { return entry->name != name; });
  for (const ClassPath &folder : folders_)
    if (const Entry *entry = folder.find(name))
      found.push_back(entry);
  return found;
}

const Entry *PathIndex::first_in_package(StringRef package) {
  std::call_once(names_indexed_, [this] { index_names(); });
  return packages_.lookup(package);
}

void PathIndex::index_subtypes() {
  for (const Entry *input : program_.class_path.inputs()) {
    const ClassSummary *summary = program_.summaries.of_input(*input);
    if (!summary || !summary->is_well_formed())
      continue;
    if (summary->super != known::object)
      subtypes_[summary->super.id()].push_back(summary);
    for (Symbol interface : summary->interfaces)
      subtypes_[interface.id()].push_back(summary);
  }
}

ArrayRef<const ClassSummary *> PathIndex::direct_subtypes(Symbol name) {
  std::call_once(subtypes_indexed_, [this] { index_subtypes(); });
  auto found = subtypes_.find(name.id());
  return found == subtypes_.end() ? ArrayRef<const ClassSummary *>() : found->second;
}

} // namespace classlint
