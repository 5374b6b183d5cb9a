#include "loader/source/class_path.h"

#include "loader/source/name_index.h"
#include "loader/source/path_elements.h"
#include "verifier/base/prefetch.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {

/// By search path.
static std::vector<size_t> count_listed(const PathElements &elements) {
  std::vector<size_t> counts(elements.search_paths.size());
  for (const PathElement *element : elements.ordered)
    for (ListedSource *source : element->sources())
      counts[element->search_path] += source->entries().size();
  return counts;
}

static bool have_same_bytes(const Entry &left, const Entry &right, ReadBuffer *two_buffers) {
  Result<Bytes> first = read(left, two_buffers[0]), second = read(right, two_buffers[1]);
  return first && second && as_text(*first) == as_text(*second);
}

struct ClassPath::State {
  /// A folder of dependencies, and how many listed entries come before it.
  struct Lookup {
    const LookupFolder *folder;
    size_t after;
  };
  /// What finds a name on one search path.
  struct Finder {
    explicit Finder(size_t count) : index(count) {}
    NameIndex index; ///< Gives the first place of a name in `listed`.
    std::vector<Lookup> lookups;
  };
  /// An entry in a build folder, and the earlier one of its name from the same folder.
  struct Copy {
    uint32_t number, original;
  };

  State(const ClassPathOptions &options, const Workers &workers) : elements(open_elements(options, workers)) {
    size_t count = 0;
    for (size_t on_path : count_listed(elements)) {
      finders.emplace_back(on_path);
      count += on_path;
    }
    listed.reserve(count);
    other_copy.assign(count, NameIndex::none);
    inputs.reserve(count);
    for (const PathElement *element : elements.ordered)
      add(*element, options.isolate);
    drop_repeats(workers);
  }

  void add(const PathElement &element, bool isolate) {
    if (element.lookup) {
      element.lookup->search_path = element.search_path;
      finders[element.search_path].lookups.push_back({element.lookup.get(), listed.size()});
    }
    bool is_input = element.role == PathElement::Role::Input;
    for (ListedSource *source : element.sources()) {
      source->search_path = element.search_path;
      if (element.build_folder)
        build_folders[source] = element.build_folder;
      if (!is_input || !isolate)
        add_to_index(*source, element.build_folder);
      if (is_input)
        for (Entry &entry : source->entries())
          add_input(entry);
    }
  }

  void add_input(Entry &entry) {
    entry.input = inputs.size();
    inputs.push_back(&entry);
  }

  void add_to_index(ListedSource &source, const PathElement *build_folder) {
    constexpr size_t lookahead = 8;
    Finder &finder = finders[source.search_path];
    NameIndex &index = finder.index;
    ArrayRef<uint32_t> hashes = source.hashes();
    for (size_t i = 0; i < hashes.size(); ++i) {
      index.prefetch(hashes[std::min(i + lookahead, hashes.size() - 1)]);
      Entry &entry = source.entries()[i];
      uint32_t number = listed.size();
      listed.push_back(&entry);
      uint32_t first =
          index.insert(hashes[i], number, [&](uint32_t other) { return listed[other]->name == entry.name; });
      entry.is_first_listed = first == number && finder.lookups.empty();
      if (first == number)
        continue;
      other_copy[number] = std::exchange(other_copy[first], number);
      if (build_folder && build_folders.lookup(listed[first]->source) == build_folder)
        copies.push_back({number, first});
    }
  }

  /// A build folder holds its classes loose, packed and unpacked again. The copies are one class, whose
  /// faults count once.
  void drop_repeats(const Workers &workers) {
    if (copies.empty())
      return;
    constexpr size_t copies_per_task = 32;
    std::vector<ReadBuffer> buffers(size_t{2} * workers.count());
    workers.for_each(copies.size(), copies_per_task, [&](size_t i, size_t worker) {
      Entry *&copy = listed[copies[i].number];
      if (have_same_bytes(*copy, *listed[copies[i].original], &buffers[2 * worker])) {
        inputs[std::exchange(copy->input, Entry::not_an_input)] = nullptr;
        copy = nullptr;
      }
    });
    for (Entry *entry : std::exchange(inputs, {}))
      if (entry)
        add_input(*entry);
  }

  uint32_t first_listed(StringRef name, unsigned search_path) const {
    auto has_name = [&](uint32_t other) { return listed[other]->name == name; };
    return name.empty() ? NameIndex::none : finders[search_path].index.find(hash_text(name), has_name);
  }

  PathElements elements;
  std::deque<Finder> finders;
  std::vector<Entry *> listed;      ///< In class-path order; null where a repeat was.
  std::vector<uint32_t> other_copy; ///< From the first of a name in `listed`, a chain through the rest.
  std::vector<Entry *> inputs;
  llvm::DenseMap<const Source *, const PathElement *> build_folders;
  std::vector<Copy> copies;
};

ClassPath::ClassPath(const ClassPathOptions &options, const Workers &workers)
    : state_(std::make_unique<State>(options, workers)) {}

ClassPath::~ClassPath() = default;

ArrayRef<const Entry *> ClassPath::inputs() const {
  return {state_->inputs.data(), state_->inputs.size()};
}

const Entry *ClassPath::find(StringRef name, unsigned search_path) const {
  uint32_t number = state_->first_listed(name, search_path);
  for (const auto &[folder, after] : state_->finders[search_path].lookups) {
    if (number < after)
      break;
    if (const Entry *entry = folder->find(name))
      return entry;
  }
  return number == NameIndex::none ? nullptr : state_->listed[number];
}

std::vector<const Entry *> ClassPath::copies_of(StringRef name, unsigned search_path) const {
  SmallVector<uint32_t, 4> numbers;
  for (uint32_t number = state_->first_listed(name, search_path); number != NameIndex::none;
       number = state_->other_copy[number])
    numbers.push_back(number);
  std::sort(numbers.begin(), numbers.end());
  std::vector<const Entry *> copies;
  const uint32_t *next = numbers.begin();
  auto add_listed = [&](size_t end) {
    for (; next != numbers.end() && *next < end; ++next)
      if (const Entry *entry = state_->listed[*next])
        copies.push_back(entry);
  };
  for (const auto &[folder, after] : state_->finders[search_path].lookups) {
    add_listed(after);
    if (const Entry *entry = folder->find(name))
      copies.push_back(entry);
  }
  add_listed(state_->listed.size());
  return copies;
}

ArrayRef<SearchPath> ClassPath::search_paths() const {
  return state_->elements.search_paths;
}

bool ClassPath::has_module_path() const {
  return state_->elements.has_module_path;
}

void ClassPath::for_each_entry(function_ref<void(const Entry &)> visit) const {
  constexpr size_t lookahead = 16;
  ArrayRef<Entry *> listed = state_->listed;
  for (size_t i = 0; i < listed.size(); ++i) {
    if (const Entry *soon = listed[std::min(i + lookahead, listed.size() - 1)])
      prefetch(soon->name);
    if (listed[i])
      visit(*listed[i]);
  }
}

ArrayRef<const PathElement *> ClassPath::elements() const {
  return {state_->elements.ordered.data(), state_->elements.ordered.size()};
}

void ClassPath::release_pages(ArrayRef<const Entry *> finished) {
  while (!finished.empty()) {
    const Source *source = finished.front()->source;
    ArrayRef<const Entry *> run =
        finished.take_while([&](const Entry *entry) { return entry->source == source; });
    source->release_pages(run);
    finished = finished.drop_front(run.size());
  }
}

ArrayRef<Problem> ClassPath::problems() const {
  return state_->elements.problems;
}

ArrayRef<Problem> ClassPath::warnings() const {
  return state_->elements.warnings;
}

ArrayRef<Finding> ClassPath::findings() const {
  return state_->elements.findings;
}

} // namespace classlint
