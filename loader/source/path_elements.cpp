#include "loader/source/path_elements.h"

#include "loader/source/class_outline.h"
#include "loader/source/folder_search.h"
#include "verifier/base/limits.h"
#include "verifier/base/release.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {

SmallVector<ListedSource *, 2> PathElement::sources() const {
  SmallVector<ListedSource *, 2> listed;
  if (loose)
    listed.push_back(loose.get());
  if (archive)
    for (JarRoot &root : archive->roots())
      listed.push_back(&root);
  return listed;
}

namespace {

using Role = PathElement::Role;

bool looks_like_archive(StringRef path) {
  return is_archive_name(path) || has_extension(path, ".zip");
}

/// The jars that `dir/*` stands for. `java` leaves their order open; here it is by name.
Result<std::vector<std::string>> expand_wildcard(StringRef pattern) {
  StringRef folder = pattern.drop_back();
  TRY_LET(listing, list_folder(folder.empty() ? "." : folder.str()));
  std::vector<std::string> jars;
  for (const FolderItem &item : listing.items)
    if (item.kind == FileKind::Regular && !is_litter(item.name) &&
        (ends_with(item.name, ".jar") || ends_with(item.name, ".JAR")))
      jars.push_back(folder.str() + item.name);
  if (jars.empty())
    return problem(pattern.str(), "no jar matches");
  return jars;
}

class ElementOpener {
public:
  ElementOpener(const ClassPathOptions &options, const Workers &workers)
      : options_(options), quirks_(options.release ? options.release : Release::newest_known),
        workers_(workers), buffers_(workers.count()) {}

  PathElements run() {
    add_inputs();
    // An isolated input does not stand in for the same file on the class path.
    if (options_.isolate)
      known_.clear();
    for (const std::string &path : options_.dependencies)
      add_dependency(path.empty() ? "." : path);
    while (!unopened_.empty())
      open_all(std::exchange(unopened_, {}));
    place_all();
    return std::move(result_);
  }

private:
  /// The element for a file or folder, and whether it is new.
  std::pair<PathElement *, bool> element_for(const std::string &path, const FileStatus &status, Role role) {
    auto [known, is_new] = known_.try_emplace(status.id);
    if (!is_new)
      return {known->second, false};
    PathElement &element = result_.all.emplace_back(PathElement{path, role});
    known->second = &element;
    if (status.kind != FileKind::Folder)
      unopened_.push_back(&element);
    else if (role == Role::Dependency)
      element.lookup = std::make_unique<LookupFolder>(path);
    return {&element, true};
  }

  /// As `element_for`, but null with a problem if nothing is there.
  PathElement *required_element(const std::string &path, Role role) {
    Result<FileStatus> status = status_of(path);
    if (!status) {
      result_.problems.push_back(status.error());
      return nullptr;
    }
    auto [element, is_new] = element_for(path, *status, role);
    if (is_new && role == Role::Input && status->kind == FileKind::Folder)
      input_folders_.push_back(element);
    else if (role == Role::Input && ends_with(path, class_extension))
      searched_.insert(status->id);
    return element;
  }

  void add_given(const std::string &path, Role role) {
    if (PathElement *element = required_element(path, role))
      given_.push_back(element);
  }

  void add_wildcard(StringRef pattern, Role role) {
    Result<std::vector<std::string>> jars = expand_wildcard(pattern);
    if (!jars)
      return (role == Role::Input ? result_.problems : result_.warnings).push_back(jars.error());
    for (const std::string &jar : *jars)
      add_given(jar, role);
  }

  void add_inputs() {
    for (const std::string &path : options_.inputs) {
      if (last_part(path) == "*")
        add_wildcard(path, Role::Input);
      // A shell's pattern takes these along with the classes.
      else if (options_.isolate || !ends_with(path, class_extension) || is_class_path_name(path) ||
               !is_file(path))
        add_given(path, Role::Input);
    }
    for (PathElement *folder : std::exchange(input_folders_, {}))
      search(*folder);
  }

  void search(PathElement &folder) {
    FolderContents contents = search_folder(folder.path, options_.isolate, searched_, workers_);
    llvm::append_range(result_.problems, contents.problems);
    folder.loose = std::move(contents.classes);
    if (!folder.loose->entries().empty() || ends_with(real_path(folder.path), "/build/libs"))
      folder.build_folder = &folder;
    for (const std::string &path : contents.archives) {
      if (PathElement *archive = required_element(path, Role::Input)) {
        archive->build_folder = folder.build_folder;
        folder.followers.push_back(archive);
      }
    }
  }

  /// Build tools list folders that they never made, but a jar that is absent is a mistake.
  void add_dependency(const std::string &path) {
    if (last_part(path) == "*")
      return add_wildcard(path, Role::Dependency);
    if (!looks_like_archive(path))
      if (Result<FileStatus> status = status_of(path); !status)
        return result_.warnings.push_back(status.error());
    add_given(path, Role::Dependency);
  }

  void open_all(const std::vector<PathElement *> &elements) {
    // A few class files are not worth a thread.
    size_t grain = ends_with(elements.front()->path, class_extension) ? 32 : 1;
    workers_.for_each(elements.size(), grain, [&](size_t i, unsigned worker) {
      if (Result<void> opened = open(*elements[i], buffers_[worker]); !opened)
        elements[i]->failure = std::move(opened.error());
    });
    for (PathElement *element : elements) {
      if (!element->archive)
        continue;
      if (Result<void> added = add_nested(*element); !added)
        element->failure = std::move(added.error());
      if (!options_.isolate || element->role == Role::Dependency)
        follow_manifest(*element);
    }
  }

  Result<void> open(PathElement &element, ReadBuffer &buffer) const {
    bool is_input = element.role == Role::Input;
    if (element.container) {
      TRY_LET(archive, element.container->archive->open_nested(element.nesting));
      element.archive = std::move(archive);
      return {};
    }
    if (is_input && ends_with(element.path, class_extension))
      return open_class_file(element, buffer);
    TRY_LET(file, MappedFile::open(element.path));
    if (is_input && has_class_magic(file.bytes()))
      return open_class_file(element, buffer);
    TRY_LET(archive, Archive::open(std::move(file), element.path, {quirks_, is_input}));
    element.archive = std::move(archive);
    return {};
  }

  static Result<void> open_class_file(PathElement &element, ReadBuffer &buffer) {
    TRY_LET(bytes, read_small_file(element.path.c_str(), buffer));
    element.loose = std::make_unique<LooseClasses>(element.path);
    element.loose->add_self(declared_name(bytes));
    return {};
  }

  Result<void> add_nested(PathElement &container) {
    unsigned depth = 0;
    PathElement *outermost = &container;
    for (; outermost->container; outermost = outermost->container)
      ++depth;
    const Zip &zip = container.archive->zip();
    uint64_t packed_bytes = 0;
    for (const NestedArchive &inner : container.archive->nested()) {
      std::string path = zip.file_of(inner.record);
      if (depth == limits::archive_depth)
        return problem(path,
                       format("archives are nested deeper than the limit of {0}", limits::archive_depth));
      // Entries that share their bytes would multiply the work at every level.
      if ((packed_bytes += zip.span(inner.record).size()) > zip.size())
        return problem(path, "it overlaps another entry of its archive");
      uint64_t size = zip.inflated_size(inner.record);
      if (size > limits::nested_archive_bytes - outermost->inflated_bytes) {
        result_.problems.push_back(
            {path, format("it takes the nested archives of one file past the limit of {0} MiB",
                          limits::nested_archive_bytes >> 20)});
        continue;
      }
      outermost->inflated_bytes += size;
      PathElement &element = result_.all.emplace_back(PathElement{path, Role::Input});
      element.container = &container;
      element.nesting = inner;
      element.build_folder = container.build_folder;
      (inner.is_deployed ? container.followers : given_).push_back(&element);
      unopened_.push_back(&element);
    }
    return {};
  }

  /// Manifests often name jars that are not there, and the JVM says nothing of them.
  void follow_manifest(PathElement &jar) {
    for (const std::string &path : jar.archive->class_path()) {
      Result<FileStatus> status = status_of(path);
      if (status && status->kind == (ends_with(path, "/") ? FileKind::Folder : FileKind::Regular))
        jar.followers.push_back(element_for(path, *status, Role::Dependency).first);
    }
  }

  /// Depth first, each element where it is first met.
  void place_all() {
    std::vector<PathElement *> pending(given_.rbegin(), given_.rend());
    while (!pending.empty()) {
      PathElement &element = *pending.back();
      pending.pop_back();
      if (std::exchange(element.is_placed, true))
        continue;
      result_.ordered.push_back(&element);
      pending.insert(pending.end(), element.followers.rbegin(), element.followers.rend());
      report(element);
    }
  }

  void report(const PathElement &element) {
    // Class paths from Maven and Gradle hold the odd POM or native library.
    bool matters = element.role == Role::Input || looks_like_archive(element.path);
    if (element.failure)
      (matters ? result_.problems : result_.warnings).push_back(*element.failure);
    if (element.archive) {
      llvm::append_range(result_.problems, element.archive->problems());
      llvm::append_range(result_.findings, element.archive->findings());
    }
  }

  const ClassPathOptions &options_;
  ArchiveQuirks quirks_;
  const Workers &workers_;
  std::vector<ReadBuffer> buffers_;
  llvm::DenseMap<FileId, PathElement *> known_;
  llvm::DenseSet<FileId> searched_;
  /// Inputs, dependencies, and last the archives that inputs carry as mere resources, which so shadow
  /// nothing.
  std::vector<PathElement *> given_;
  std::vector<PathElement *> input_folders_, unopened_;
  PathElements result_;
};

} // namespace

PathElements open_elements(const ClassPathOptions &options, const Workers &workers) {
  return ElementOpener(options, workers).run();
}

} // namespace classlint
