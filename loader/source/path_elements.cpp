#include "loader/source/path_elements.h"

#include "loader/source/class_outline.h"
#include "loader/source/declared_paths.h"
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

class ElementOpener {
public:
  ElementOpener(const ClassPathOptions &options, const Workers &workers)
      : options_(options), release_(options.release ? options.release : Release::newest_known),
        workers_(workers), buffers_(workers.count()) {}

  PathElements run() {
    claims_ = declare_paths(options_, release_, result_);
    note_claims();
    add_inputs();
    // An isolated input does not stand in for the same file on the class path.
    if (options_.isolate)
      known_.clear();
    for (const std::string &path : options_.dependencies)
      for (const std::string &file : expand_dependency(path, result_.warnings))
        if (PathElement *element = add_given(file, Role::Dependency))
          element->is_on_class_path = true;
    for (const Claim &claim : claims_)
      if (PathElement *element = add_given(claim.path, Role::Dependency, claim.search_path))
        element->module_folder = claim.module_folder;
    search_folders();
    for (PathElement &element : result_.all)
      if (element.loose && may_become_module(element) && has_module_descriptor(element.path))
        element.search_path = result_.add_search_path({true, element.path});
    while (!unopened_.empty())
      open_all(std::exchange(unopened_, {}));
    place_all();
    return std::move(result_);
  }

private:
  bool is_module(const PathElement &element) const {
    return result_.search_paths[element.search_path].is_module;
  }

  /// A folder is not searched as a part of an input that holds it, so this must be found out by name.
  void note_claims() {
    for (const Claim &claim : claims_) {
      Result<FileStatus> status = status_of(claim.path);
      if (!status || options_.isolate)
        continue;
      searched_.insert(status->id);
      is_claimed_input_[status->id] =
          status->kind == FileKind::Folder && llvm::any_of(options_.inputs, [&](const std::string &input) {
            return starts_with(real_path(claim.path), real_path(input) + "/");
          });
    }
  }

  /// As for `javac`, an input that has a descriptor is a module when there is a module path.
  bool may_become_module(const PathElement &element) const {
    return result_.has_module_path && !options_.isolate && element.role == Role::Input &&
           !element.container && element.search_path == SearchPath::application && !element.is_on_class_path;
  }

  /// A war or ear that is only a build's copy of the classes beside it gets no loader.
  void assign_search_path(PathElement &element) {
    bool is_war = has_extension(element.path, ".war");
    if (element.role == Role::Input && !options_.isolate && !element.build_folder && !is_module(element) &&
        (is_war || has_extension(element.path, ".ear")))
      element.search_path = result_.add_search_path(
          {false, element.path, element.search_path, is_war ? Delegation::Web : Delegation::ParentFirst});
    else if (may_become_module(element) && element.archive->has_module_descriptor())
      element.search_path = result_.add_search_path({true, element.path});
  }

  /// Where the archives in an element belong.
  unsigned search_path_within(const PathElement &element) const {
    return is_module(element) ? SearchPath::application : element.search_path;
  }

  /// The element for a file or folder, and whether it is new.
  std::pair<PathElement *, bool> element_for(const std::string &path, const FileStatus &status, Role role,
                                             unsigned search_path) {
    auto [known, is_new] = known_.try_emplace({status.id, search_path});
    if (!is_new)
      return {known->second, false};
    PathElement &element = result_.all.emplace_back(PathElement{path, role, search_path});
    known->second = &element;
    if (status.kind != FileKind::Folder)
      unopened_.push_back(&element);
    else if (role == Role::Dependency && !is_module(element))
      element.lookup = std::make_unique<LookupFolder>(path);
    else
      unsearched_.emplace_back(&element, is_claimed_input_.count(status.id));
    return {&element, true};
  }

  /// As `element_for`, but null with a problem if nothing is there. An input that a declared path claims is
  /// null too: it gets its element when that path names it.
  PathElement *required_element(const std::string &path, Role role, unsigned search_path) {
    Result<FileStatus> status = status_of(path);
    if (!status) {
      result_.problems.push_back(status.error());
      return nullptr;
    }
    if (auto claimed = is_claimed_input_.find(status->id); claimed != is_claimed_input_.end()) {
      if (role == Role::Input && search_path == SearchPath::application) {
        claimed->second = true;
        return nullptr;
      }
      role = claimed->second ? Role::Input : role;
    }
    if (role == Role::Input && ends_with(path, class_extension))
      searched_.insert(status->id);
    return element_for(path, *status, role, search_path).first;
  }

  PathElement *add_given(const std::string &path, Role role, unsigned search_path = SearchPath::application) {
    PathElement *element = required_element(path, role, search_path);
    if (element)
      given_.push_back(element);
    return element;
  }

  void add_inputs() {
    for (const std::string &path : options_.inputs) {
      // A shell's pattern takes these along with the classes.
      bool is_no_class =
          !options_.isolate && ends_with(path, class_extension) && !is_class_path_name(path) && is_file(path);
      if (last_part(path) == "*") {
        for (const std::string &jar : jars_at(path, result_.problems))
          add_given(jar, Role::Input);
      } else if (!is_no_class) {
        add_given(path, Role::Input);
      }
    }
    search_folders();
  }

  void search_folders() {
    for (auto [folder, is_claimed] : std::exchange(unsearched_, {})) {
      llvm::DenseSet<FileId> none;
      search(*folder, is_claimed || is_module(*folder) ? none : searched_);
    }
  }

  void search(PathElement &folder, llvm::DenseSet<FileId> &seen) {
    FolderContents contents =
        search_folder(folder.path, options_.isolate && !is_module(folder), seen, workers_);
    llvm::append_range(result_.problems, contents.problems);
    folder.loose = std::move(contents.classes);
    if (is_module(folder))
      return;
    if (!folder.loose->entries().empty() || ends_with(real_path(folder.path), "/build/libs"))
      folder.build_folder = &folder;
    for (const std::string &path : contents.archives) {
      if (PathElement *archive = required_element(path, Role::Input, folder.search_path)) {
        archive->build_folder = folder.build_folder;
        folder.followers.push_back(archive);
      }
    }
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
      assign_search_path(*element);
      if (Result<void> added = add_nested(*element); !added)
        element->failure = std::move(added.error());
      if ((!options_.isolate || element->role == Role::Dependency) && !is_module(*element))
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
    TRY_LET(archive, Archive::open(std::move(file), element.path, {release_, is_input, is_module(element)}));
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
      PathElement &element =
          result_.all.emplace_back(PathElement{path, Role::Input, search_path_within(container)});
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
        jar.followers.push_back(element_for(path, *status, Role::Dependency, jar.search_path).first);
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
  Release release_;
  const Workers &workers_;
  std::vector<ReadBuffer> buffers_;
  llvm::DenseMap<std::pair<FileId, unsigned>, PathElement *> known_;
  std::vector<Claim> claims_;
  llvm::DenseMap<FileId, bool> is_claimed_input_; ///< Has each claim.
  llvm::DenseSet<FileId> searched_;
  /// Inputs, dependencies, and last the archives that inputs carry as mere resources, which so shadow
  /// nothing.
  std::vector<PathElement *> given_;
  std::vector<PathElement *> unopened_;
  std::vector<std::pair<PathElement *, bool>> unsearched_; ///< A folder, and whether it is claimed.
  PathElements result_;
};

} // namespace

PathElements open_elements(const ClassPathOptions &options, const Workers &workers) {
  return ElementOpener(options, workers).run();
}

} // namespace classlint
