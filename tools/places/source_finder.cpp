#include "tools/places/source_finder.h"

#include "loader/source/files.h"
#include "tools/driver/baseline.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

constexpr llvm::StringLiteral versions_folder = "/META-INF/versions/";
constexpr const char *class_folders[] = {
    "target/classes",           "target/test-classes",       "build/classes/java/main",
    "build/classes/java/test",  "build/classes/kotlin/main", "build/classes/kotlin/test",
    "build/classes/scala/main", "build/classes/groovy/main"};

/// Whether the module's own build has made another class of that name, as when it patches a library's.
bool compiles_otherwise(StringRef module, const ClassOrigin &origin, const DebugInfo &compiled) {
  if (module.empty() || StringRef(origin.file).contains(versions_folder) ||
      compiled.class_name.contains(".."))
    return false;
  bool has_other = false;
  ReadBuffer buffer;
  for (StringRef folder : class_folders) {
    std::string path = join_path(join_path(module, folder), to_utf8(compiled.class_name) + ".class");
    if (Result<Bytes> bytes = is_file(path) ? read_small_file(path.c_str(), buffer) : problem("", "")) {
      if (DebugInfo(*bytes).lines == compiled.lines)
        return false;
      has_other = true;
    }
  }
  return has_other;
}

/// Whether the file has all the lines that the class says it has.
bool is_long_enough(const SourceText &text, const DebugInfo &compiled, const SourceLine &wanted) {
  return llvm::all_of(compiled.lines, [&](uint32_t line) {
    return llvm::all_of(compiled.origins_of(line), [&](const SourceLine &written) {
      return written.line <= text.line_count || written.file != wanted.file ||
             written.class_name != wanted.class_name;
    });
  });
}

/// Whether the one is built for tests and the other is not.
bool is_of_other_set(const SourceFile &file, const ClassOrigin &origin) {
  StringRef source = StringRef(file.path).drop_front(file.module.size()), output = origin.file;
  auto is_in = [&](StringRef maven, StringRef gradle) {
    StringRef rest = output;
    return rest.consume_front("/build/classes/") ? starts_with(rest.split('/').second, gradle)
                                                 : starts_with(rest, maven);
  };
  return output.consume_front(origin.module) &&
         ((starts_with(source, "/src/main/") && is_in("/target/test-classes/", "test/")) ||
          (starts_with(source, "/src/test/") && is_in("/target/classes/", "main/")));
}

/// The names that the folders of the class's module and source set are likely to have: `test`, `java11`,
/// `scala-2.13`.
llvm::StringSet<> source_set_of(const ClassOrigin &origin, StringRef class_name) {
  StringRef path = origin.file;
  path.consume_front(origin.module);
  path.consume_back((class_name + ".class").str());
  llvm::StringSet<> names;
  for (StringRef name : llvm::split(path, '/'))
    names.insert(ends_with(name, ".jar!") ? without_place_and_version(name.drop_back(5)) : name);
  if (names.contains("test-classes") || path.contains("-tests.jar!"))
    names.insert("test"), names.insert("generated-test-sources");
  if (!names.contains("test"))
    names.insert("main"), names.insert("generated-sources");
  if (StringRef release = path.split(versions_folder).second.split('/').first; !release.empty())
    names.insert(("java" + release).str());
  return names;
}

/// A folder with a version in its name counts most, for or against.
int likeness(const SourceFile &file, StringRef class_name, const llvm::StringSet<> &source_set) {
  StringRef folder = llvm::sys::path::parent_path(file.path);
  folder.consume_front(file.module);
  folder.consume_back(package_of(class_name));
  int score = 0;
  for (StringRef name : llvm::split(folder, '/'))
    if (!name.empty() && llvm::isDigit(name.back()))
      score += source_set.contains(name) ? 4 : -1;
    else if (!name.empty() && source_set.contains(name))
      score += name == "java" || name == "kotlin" ? 0 : 2;
  return score;
}

/// Null if several are as good. Only their names tell modules apart.
const SourceFile *best_of(SmallVector<const SourceFile *> files, const ClassOrigin &origin,
                          StringRef class_name) {
  if (files.size() == 1)
    return files.front();
  llvm::StringSet<> source_set = source_set_of(origin, class_name);
  auto is_unnamed = [&](const SourceFile *file) {
    return !source_set.contains(llvm::sys::path::filename(file->module));
  };
  if (!origin.module.empty() && !llvm::all_of(files, is_unnamed))
    llvm::erase_if(files, is_unnamed);
  auto score = [&](const SourceFile *file) { return likeness(*file, class_name, source_set); };
  const SourceFile *best =
      *std::max_element(files.begin(), files.end(),
                        [&](const SourceFile *a, const SourceFile *b) { return score(a) < score(b); });
  bool is_alone = llvm::all_of(files, [&](const SourceFile *other) {
    return other->path == best->path || (other->module == best->module && score(other) < score(best));
  });
  return is_alone ? best : nullptr;
}

} // namespace

bool SourceFinder::visit_candidates(const ClassOrigin &origin, StringRef name, Visitor visit) {
  using Reach = SourceTree::Reach;
  // Only Java's files are expected in their package's folder.
  static constexpr Reach all_reaches[] = {Reach::Packages, Reach::Everything};
  ArrayRef<Reach> reaches = ArrayRef<Reach>(all_reaches).take_front(ends_with(name, ".java") ? 1 : 2);
  auto visit_some = [&](SourceTree::Files files, bool is_trusted,
                        function_ref<bool(StringRef)> takes_module) {
    std::vector<SourceFile> some;
    llvm::copy_if(files, std::back_inserter(some),
                  [&](const SourceFile &file) { return takes_module(file.module); });
    return visit(some, is_trusted);
  };
  auto visit_given = [&](bool is_trusted, function_ref<bool(StringRef)> takes_module) {
    return llvm::any_of(reaches, [&](Reach reach) {
      return visit_some(tree_.on_source_path(name, reach), is_trusted, takes_module);
    });
  };
  auto is_below = [&](StringRef module) { return is_within(module, origin.module); };
  bool is_loose = !origin.is_in_archive;
  if (visit_given(is_loose, [&](StringRef module) { return module == origin.module; }) ||
      visit_given(false, is_below) ||
      llvm::any_of(
          reaches,
          [&](Reach reach) { return visit(tree_.in_module(origin.module, name, reach), is_loose); }) ||
      visit_given(false, [](StringRef) { return true; }))
    return true;
  // As javac leaves it without `-d`.
  if (std::string sibling = join_path(llvm::sys::path::parent_path(origin.file), name);
      is_loose && is_file(sibling) && visit(SourceFile{sibling, origin.module}, true))
    return true;
  // An archive may hold the classes of other modules, and a folder those of the modules below its own.
  return visit_some(tree_.in_any_module(name), false,
                    [&](StringRef module) { return !is_loose || is_below(module); });
}

bool SourceFinder::has_candidates(const ClassOrigin &origin, StringRef name) {
  return visit_candidates(origin, name, [](SourceTree::Files files, bool) { return !files.empty(); });
}

std::shared_ptr<const SourceText> SourceFinder::text_of(const std::string &path) {
  constexpr size_t most_kept = 64;
  if (texts_.size() >= most_kept && !texts_.count(path))
    texts_.clear();
  std::shared_ptr<const SourceText> &text = texts_[path];
  if (!text)
    text = std::make_shared<SourceText>(path);
  return text;
}

std::shared_ptr<const SourceText> SourceFinder::find(const ClassOrigin &origin, const DebugInfo &compiled,
                                                     const SourceLine &wanted) {
  std::string name = to_utf8(wanted.file.substr(wanted.file.find_last_of("/\\") + 1));
  std::string folder = to_utf8(simple_name_of(package_of(wanted.class_name)));
  std::shared_ptr<const SourceText> found;
  if (!is_source_name(name))
    return nullptr;
  visit_candidates(origin, name, [&](SourceTree::Files files, bool is_trusted) {
    SmallVector<const SourceFile *> fitting;
    for (const SourceFile &file : files) {
      // Of a name like `package.scala` there are too many to read them all for each class.
      constexpr size_t most_read = 16;
      if (is_of_other_set(file, origin) ||
          (files.size() > most_read && !ends_with(llvm::sys::path::parent_path(file.path), folder)))
        continue;
      std::shared_ptr<const SourceText> text = text_of(file.path);
      if (text->may_declare(wanted.class_name) &&
          (is_trusted ||
           (is_long_enough(*text, compiled, wanted) && !compiles_otherwise(file.module, origin, compiled))))
        fitting.push_back(&file);
    }
    if (const SourceFile *best = fitting.empty() ? nullptr : best_of(fitting, origin, wanted.class_name))
      found = text_of(best->path);
    return !fitting.empty();
  });
  return found;
}

} // namespace classlint
