#include "loader/explain/path_index.h"

#include "verifier/base/hash.h"
#include "verifier/base/text.h"

namespace classlint {

/// Runs `gather(index, found)` for each index below `count`, on all threads, and gives what it found in
/// order.
template <class T, class Gather>
static std::vector<T> gather_in_parallel(const Workers &workers, size_t count, Gather gather) {
  constexpr size_t run_length = 4096;
  std::vector<std::vector<T>> runs(llvm::divideCeil(count, run_length));
  workers.for_each(runs.size(), 1, [&](size_t run, unsigned) {
    std::vector<T> found;
    for (size_t index = run * run_length; index < std::min(count, (run + 1) * run_length); ++index)
      gather(index, found);
    runs[run] = std::move(found);
  });
  std::vector<T> all;
  for (const std::vector<T> &found : runs)
    llvm::append_range(all, found);
  return all;
}

/// What is so many items ahead of a loop is fetched from memory meanwhile.
template <class T>
static const T &ahead_of(size_t index, ArrayRef<T> items, size_t distance) {
  return items[std::min(index + distance, items.size() - 1)];
}

void PathIndex::index_names() {
  entries_.reserve(program_.class_path.inputs().size());
  program_.class_path.for_each_entry([&](const Entry &entry) { entries_.push_back(&entry); });
  std::vector<uint32_t> hashes(entries_.size());
  using Package = std::pair<uint64_t, const Entry *>;
  auto read_name = [&](size_t index, std::vector<Package> &packages) {
    __builtin_prefetch(ahead_of<const Entry *>(index, entries_, 16)->name.end());
    StringRef name = entries_[index]->name, simple_name = simple_name_of(name);
    hashes[index] = hash_text(simple_name);
    uint64_t package = digest_text(name.drop_back(std::min(simple_name.size() + 1, name.size())));
    if (packages.empty() || packages.back().first != package)
      packages.emplace_back(package, entries_[index]);
  };
  for (const Package &package : gather_in_parallel<Package>(program_.workers, entries_.size(), read_name))
    packages_.insert(package);
  by_simple_name_ = HashChains(std::move(hashes));
}

std::vector<const Entry *> PathIndex::namesakes(StringRef simple_name) {
  // An obfuscator gives one name to a class of every package.
  constexpr size_t most_namesakes = 4096;
  std::call_once(names_indexed_, [this] { index_names(); });
  std::vector<const Entry *> found;
  by_simple_name_.search(hash_text(simple_name), [&](uint32_t index) {
    if (simple_name_of(entries_[index]->name) == simple_name)
      found.push_back(entries_[index]);
    return found.size() < most_namesakes;
  });
  return found;
}

std::vector<const Entry *> PathIndex::copies(StringRef name) {
  std::vector<const Entry *> found;
  for (unsigned path = 0; path < program_.class_path.search_paths().size(); ++path)
    llvm::append_range(found, program_.class_path.copies_of(name, path));
  return found;
}

const Entry *PathIndex::first_in_package(StringRef package) {
  std::call_once(names_indexed_, [this] { index_names(); });
  return packages_.lookup(digest_text(package));
}

void PathIndex::index_subtypes() {
  ArrayRef<const Entry *> inputs = program_.class_path.inputs();
  auto read_supertypes = [&](size_t index, std::vector<Extension> &found) {
    if (const ClassSummary *soon = program_.summaries.of_input(*ahead_of(index, inputs, 16))) {
      __builtin_prefetch(&soon->super);
      __builtin_prefetch(&soon->format_fault);
    }
    const Entry &input = *inputs[index];
    const ClassSummary *summary = program_.summaries.of_input(input);
    if (!summary || !summary->is_well_formed())
      return;
    if (summary->super != known::object)
      found.push_back({summary->super, input.input});
    for (Symbol interface : summary->interfaces)
      found.push_back({interface, input.input});
  };
  extensions_ = gather_in_parallel<Extension>(program_.workers, inputs.size(), read_supertypes);
  std::vector<uint32_t> hashes(extensions_.size());
  llvm::transform(extensions_, hashes.begin(),
                  [](Extension extension) { return hash_key(extension.supertype.id()); });
  by_supertype_ = HashChains(std::move(hashes));
}

std::vector<const ClassSummary *> PathIndex::direct_subtypes(Symbol name, size_t most) {
  std::call_once(subtypes_indexed_, [this] { index_subtypes(); });
  std::vector<const ClassSummary *> found;
  by_supertype_.search(hash_key(name.id()), [&](uint32_t index) {
    if (auto [supertype, input] = extensions_[index]; supertype == name)
      found.push_back(program_.summaries.of_input(*program_.class_path.inputs()[input]));
    return found.size() < most;
  });
  return found;
}

} // namespace classlint
