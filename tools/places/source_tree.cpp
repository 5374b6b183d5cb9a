#include "tools/places/source_tree.h"

#include "loader/source/files.h"
#include "tools/places/source_text.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <climits>
#include <cstdlib>

namespace classlint {
namespace {

using llvm::sys::path::parent_path;

/// A subproject of Gradle or sbt may have no build file.
constexpr const char *module_marks[] = {"src",       "pom.xml",     "build.gradle", "build.gradle.kts",
                                        "build.sbt", "project.clj", "deps.edn",     "build.xml"};
constexpr const char *source_folders[] = {"src", "test", "app", "java"};
constexpr const char *build_folders[] = {"target", "build", "out"};

/// How far packages may start below `src` (`main/java`), and below `generated` (`sources/tool/java/main`).
constexpr unsigned levels_of_sources = 2, levels_of_generated = 4;
/// A search of the whole repository gives up after so many folders.
constexpr size_t most_searched_folders = 20000;

std::vector<FolderItem> items_of(const std::string &folder) {
  Result<FolderListing> listing = list_folder(folder);
  return listing ? std::move(listing->items) : std::vector<FolderItem>();
}

/// A link may lead in a circle, or to a file that has another path in the repository.
bool may_hold_sources(const FolderItem &item) {
  return item.kind == FileKind::Folder && !item.is_link && item.name.front() != '.' &&
         item.name != "node_modules";
}

bool has_item(StringRef folder, StringRef name) {
  return status_of(join_path(folder, name)).has_value();
}

} // namespace

bool is_within(StringRef path, StringRef folder) {
  return path.consume_front(folder) && (path.empty() || path.front() == '/' || folder == "/");
}

std::string relative_path(StringRef path, StringRef from) {
  std::string way_up;
  for (; !from.empty() && !is_within(path, from); from = parent_path(from))
    way_up += "../";
  return way_up + path.drop_front(from.size()).ltrim('/').str();
}

std::string repository_root() {
  std::string working_folder = real_path(".");
  for (StringRef folder = working_folder; !folder.empty(); folder = parent_path(folder))
    if (has_item(folder, ".git"))
      return folder.str();
  // A service may fetch the files without Git.
  for (const char *variable : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"})
    if (const char *folder = std::getenv(variable);
        folder && *folder && is_within(working_folder, real_path(folder)))
      return real_path(folder);
  return working_folder;
}

SourceTree::SourceTree(std::string root, ArrayRef<std::string> source_path) : root_(std::move(root)) {
  for (const std::string &folder : source_path)
    source_path_.push_back(real_path(folder));
}

void SourceTree::expect(StringRef class_name) {
  for (StringRef part : llvm::split(package_of(class_name), '/'))
    package_parts_.insert(to_utf8(part));
}

StringRef SourceTree::module_of(StringRef path) {
  bool is_inside = is_within(path, root_);
  for (StringRef below = path, folder = path; !folder.empty() && (!is_inside || is_within(folder, root_));
       below = std::exchange(folder, parent_path(folder))) {
    // Outside the repository a `src` proves little: /usr has one.
    StringRef name = llvm::sys::path::filename(below);
    if (!is_inside && name != "src" && !llvm::is_contained(build_folders, name))
      continue;
    auto [known, is_new] = is_module_.try_emplace(folder);
    if (is_new)
      known->second = folder == root_ ||
                      llvm::any_of(module_marks, [&](StringRef mark) { return has_item(folder, mark); });
    if (known->second)
      return known->getKey();
  }
  return {};
}

SourceTree::Files SourceTree::look_up(const std::string &scope, StringRef name,
                                      function_ref<void(Index &)> fill) {
  auto [index, is_new] = indexes_.try_emplace(scope);
  if (is_new)
    fill(index->second);
  auto found = index->second.find(name);
  return found == index->second.end() ? Files() : Files(found->second);
}

SourceTree::Files SourceTree::on_source_path(StringRef name, Reach reach) {
  return look_up(reach == Reach::Packages ? "given" : "all given", name, [&](Index &index) {
    for (const std::string &folder : source_path_)
      add_folder(index, folder, {}, reach == Reach::Packages ? levels_of_generated : UINT_MAX);
    for (auto &namesakes : index)
      for (SourceFile &file : namesakes.second)
        file.module = module_of(parent_path(file.path));
  });
}

SourceTree::Files SourceTree::in_module(StringRef module, StringRef name, Reach reach) {
  if (module.empty())
    return {};
  return look_up((reach == Reach::Packages ? "" : "all ") + module.str(), name,
                 [&](Index &index) { add_module(index, module, reach); });
}

SourceTree::Files SourceTree::in_any_module(StringRef name) {
  return look_up("repository", name, [&](Index &index) { add_all_modules(index); });
}

void SourceTree::add_folder(Index &index, const std::string &folder, StringRef module, unsigned free_levels) {
  std::vector<std::pair<std::string, unsigned>> pending{{folder, 0}};
  while (!pending.empty()) {
    auto [path, level] = std::move(pending.back());
    pending.pop_back();
    ++listed_folders_;
    for (const FolderItem &item : items_of(path))
      if (item.kind == FileKind::Regular && is_source_name(item.name))
        index[item.name].push_back({join_path(path, item.name), module});
      else if (may_hold_sources(item) && (level < free_levels || package_parts_.contains(item.name)))
        pending.emplace_back(join_path(path, item.name), level + 1);
  }
}

void SourceTree::add_module(Index &index, StringRef module, Reach reach) {
  auto add = [&](const std::string &folder, unsigned levels) {
    add_folder(index, folder, module, reach == Reach::Packages ? levels : UINT_MAX);
  };
  for (const FolderItem &item : items_of(module.str())) {
    std::string folder = join_path(module, item.name);
    if (item.kind != FileKind::Folder)
      continue;
    if (llvm::is_contained(source_folders, item.name) && module_of(folder) == module)
      add(folder, levels_of_sources);
    if (!llvm::is_contained(build_folders, item.name))
      continue;
    for (const FolderItem &output : items_of(folder))
      if (starts_with(output.name, "generated"))
        add(join_path(folder, output.name), levels_of_generated);
      else if (starts_with(output.name, "scala-") || output.name == "src_managed")
        add(join_path(folder, output.name == "src_managed" ? output.name : output.name + "/src_managed"),
            levels_of_sources);
  }
}

void SourceTree::add_all_modules(Index &index) {
  size_t limit = listed_folders_ + most_searched_folders;
  for (std::vector<std::string> pending{root_}; !pending.empty();) {
    if (++listed_folders_ > limit) {
      index.clear();
      return;
    }
    std::string folder = std::move(pending.back());
    pending.pop_back();
    bool is_module = folder == root_;
    for (const FolderItem &item : items_of(folder)) {
      is_module |= llvm::is_contained(module_marks, item.name);
      if (may_hold_sources(item) && item.name != "src" && !llvm::is_contained(build_folders, item.name))
        pending.push_back(join_path(folder, item.name));
    }
    if (is_module)
      add_module(index, module_of(folder), Reach::Packages);
  }
}

} // namespace classlint
