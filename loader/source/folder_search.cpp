#include "loader/source/folder_search.h"

#include "loader/source/archive.h"
#include "loader/source/class_outline.h"
#include "verifier/base/text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

constexpr size_t folders_per_task = 16;

struct Subfolder {
  std::string relative; ///< From the folder that was given, which itself has an empty path.
  std::vector<std::string> classes, archives;
  std::optional<std::string> declared_package; ///< What its classes declare, if that fits their place.

  /// An unpacked war or Spring Boot jar comes after what it was made from, or what launches it.
  std::pair<bool, StringRef> rank() const { return {StringRef(relative).contains("-INF/"), relative}; }
};

/// Whether `path` ends with all the parts of `tail`.
bool ends_with_parts(StringRef path, StringRef tail) {
  return tail.empty() || (path.consume_back(tail) && (path.empty() || path.back() == '/'));
}

/// Whether a path between two package roots is a build's or a package's layout, such as `BOOT-INF/classes`.
/// If it could be a package, the classes beyond it are in the wrong place.
bool separates_roots(StringRef between) {
  SmallVector<StringRef> parts;
  between.split(parts, '/');
  return between.find_first_of("-. ") != StringRef::npos || llvm::is_contained(parts, "classes");
}

StringRef path_below(StringRef root, StringRef path) {
  return path.drop_front(root.size()).ltrim('/');
}

class FolderSearch {
public:
  FolderSearch(const std::string &path, bool any_names, llvm::DenseSet<FileId> &seen, const Workers &workers)
      : real_(real_path(path)), any_names_(any_names), seen_(seen), workers_(workers) {
    for (char c : path)
      if (c != '/' || !ends_with(top_, "/"))
        top_ += c;
    contents_.classes = std::make_unique<LooseClasses>(path);
  }

  FolderContents run() {
    walk();
    std::sort(folders_.begin(), folders_.end(),
              [](const Subfolder &left, const Subfolder &right) { return left.rank() < right.rank(); });
    if (!any_names_)
      infer_roots();
    size_t count = 0;
    for (const Subfolder &folder : folders_)
      count += folder.classes.size();
    contents_.classes->reserve(count);
    for (Subfolder &folder : folders_)
      collect(folder);
    return std::move(contents_);
  }

private:
  std::string path_of(StringRef relative) const { return join_path(top_, relative); }

  /// Level by level. Links wait until the end, so that a folder is known by its own name where it has one.
  void walk() {
    std::vector<std::string> level = {""};
    while (!level.empty()) {
      std::vector<Result<FolderListing>> listings(level.size());
      workers_.for_each(level.size(), folders_per_task,
                        [&](size_t i, unsigned) { listings[i] = list_folder(path_of(level[i])); });
      for (size_t i = 0; i < level.size(); ++i) {
        if (!listings[i])
          contents_.problems.push_back(listings[i].error());
        else if (seen_.insert(listings[i]->id).second)
          take(level[i], *listings[i]);
      }
      level = std::exchange(below_.empty() ? links_ : below_, {});
    }
  }

  void take(const std::string &relative, FolderListing &listing) {
    Subfolder folder{relative};
    bool holds_classes = !llvm::SmallString<128>({"/", relative, "/"}).str().contains("/META-INF/");
    for (FolderItem &item : listing.items) {
      if (item.kind == FileKind::Folder)
        descend(join_path(relative, item.name), item);
      else if (item.kind == FileKind::Other)
        continue;
      else if (holds_classes && is_class_path_name(item.name) &&
               !seen_.contains({listing.id.first, item.inode}))
        folder.classes.push_back(std::move(item.name));
      else if (is_archive_name(item.name))
        folder.archives.push_back(std::move(item.name));
    }
    if (!folder.classes.empty() || !folder.archives.empty())
      folders_.push_back(std::move(folder));
  }

  void descend(std::string relative, const FolderItem &item) {
    if (is_litter(item.name) || (item.name.front() == '.' && !any_names_))
      return;
    if (!item.is_link)
      return below_.push_back(std::move(relative));
    std::string target = real_path(path_of(relative));
    bool leads_above = target == "/" || starts_with(real_, target + "/");
    if (!leads_above)
      links_.push_back(std::move(relative));
  }

  /// Samples a few classes, since any one may be damaged or misplaced.
  std::optional<std::string> sample_package(const Subfolder &folder, ReadBuffer &buffer) const {
    constexpr size_t most_samples = 8;
    std::string place = join_path(real_, folder.relative), path = path_of(folder.relative);
    std::optional<std::string> longest;
    for (const std::string &file : ArrayRef<std::string>(folder.classes).take_front(most_samples)) {
      Result<Bytes> bytes = read_small_file(join_path(path, file).c_str(), buffer);
      std::string name = to_utf8(declared_name(bytes.value_or(Bytes())));
      if (name.empty() || !ends_with_parts(join_path(place, file), name + class_extension.data()))
        continue;
      std::string package = package_of(name).str();
      if (package == longest || package == folder.relative)
        return package;
      if (!longest || package.size() > longest->size())
        longest = package;
    }
    return longest;
  }

  void infer_roots() {
    std::vector<ReadBuffer> buffers(workers_.count());
    workers_.for_each(folders_.size(), folders_per_task, [&](size_t i, unsigned worker) {
      folders_[i].declared_package = sample_package(folders_[i], buffers[worker]);
    });
    for (const Subfolder &folder : folders_)
      if (const std::optional<std::string> &package = folder.declared_package)
        roots_.insert(StringRef(join_path(real_, folder.relative)).drop_back(package->size()).rtrim('/'));
  }

  /// The path from the package root that a folder belongs to.
  std::string package_at(const Subfolder &folder) const {
    std::string place = join_path(real_, folder.relative);
    std::optional<StringRef> root;
    for (size_t end = 0; end <= place.size(); ++end) {
      StringRef candidate = StringRef(place).take_front(end);
      if ((end == place.size() || place[end] == '/') && roots_.contains(candidate) &&
          (!root || separates_roots(path_below(*root, candidate))))
        root = candidate;
    }
    return root ? path_below(*root, place).str() : folder.relative;
  }

  /// An unpacked Spring Boot jar lists its libraries in a file beside their folder.
  void order_archives(Subfolder &folder, StringRef path) const {
    if (!ends_with(path, "-INF/lib"))
      return;
    ReadBuffer buffer;
    Result<Bytes> text = read_small_file(join_path(package_of(path), "classpath.idx").c_str(), buffer);
    ClassPathIndex listed(as_text(text.value_or(Bytes())));
    llvm::stable_sort(folder.archives, [&](const std::string &left, const std::string &right) {
      return listed.rank_of(left) < listed.rank_of(right);
    });
  }

  void collect(Subfolder &folder) {
    std::string path = path_of(folder.relative), package = package_at(folder);
    for (const std::string &file : folder.classes)
      contents_.classes->add_file(path, file, package);
    order_archives(folder, StringRef(path).rtrim('/'));
    for (const std::string &file : folder.archives)
      contents_.archives.push_back(join_path(path, file));
  }

  std::string top_, real_;
  bool any_names_;
  llvm::DenseSet<FileId> &seen_;
  const Workers &workers_;
  std::vector<std::string> below_, links_; ///< Yet to be listed.
  std::vector<Subfolder> folders_;
  llvm::StringSet<> roots_; ///< As absolute paths.
  FolderContents contents_;
};

} // namespace

FolderContents search_folder(const std::string &path, bool any_names, llvm::DenseSet<FileId> &seen,
                             const Workers &workers) {
  return FolderSearch(path, any_names, seen, workers).run();
}

} // namespace classlint
