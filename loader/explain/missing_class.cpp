#include "loader/explain/linkage.h"
#include "loader/source/file_names.h"
#include "verifier/base/text.h"

namespace classlint {
namespace {

/// How strongly the packages of two classes of one simple name suggest that they are the same class: by how
/// many characters they end alike, or 0. One shared part, such as `util`, means nothing by itself.
size_t kinship(StringRef one, StringRef other) {
  SmallVector<StringRef, 8> left, right;
  package_of(one).split(left, '/', -1, false);
  package_of(other).split(right, '/', -1, false);
  size_t shared = 0, shorter = std::min(left.size(), right.size());
  while (shared < shorter && left.rbegin()[shared] == right.rbegin()[shared])
    ++shared;
  bool is_jakarta = shorter > 1 && left.size() == right.size() && shared + 1 == shorter &&
                    std::minmax(left[0], right[0]).first == "jakarta" &&
                    std::minmax(left[0], right[0]).second == "javax";
  if (is_jakarta || (shared > 0 && shared == shorter) || shared >= 3)
    return 1 + shared;
  // Moved into a subpackage, or out of one.
  return shorter > 0 && left.size() + right.size() == 2 * shorter + 1 &&
         std::equal(left.begin(), left.begin() + shorter, right.begin());
}

bool is_of_tools_jar(StringRef name) {
  static constexpr llvm::StringLiteral packages[] = {
      "javadoc/", "jdi/", "source/", "tools/attach/", "tools/doclets/", "tools/javac/", "tools/javadoc/"};
  return name.consume_front("com/sun/") &&
         llvm::any_of(packages, [&](StringRef package) { return starts_with(name, package); });
}

} // namespace

Advice NearMisses::for_missing_class(StringRef name) {
  Advice advice;
  if (!find_in_jdk(advice, name) && !find_under_other_name(advice, name))
    find_package(advice, name);
  return advice;
}

bool NearMisses::find_in_jdk(Advice &advice, StringRef name) {
  const Platform &platform = *program_.platform;
  if (StringRef module = platform.unresolved_module_of(name); !module.empty()) {
    advice = {{format("the JDK has it in the module `{0}`, which is not resolved by default", module)},
              format("pass `--add-modules {0}` to `java` and to classlint", module)};
    return true;
  }
  std::optional<PlatformPackage> package = platform.find_package(package_of(name));
  if (const Entry *hidden = package ? program_.class_path.find(name) : nullptr) {
    advice = {{format("`{0}` has it, but the JDK's module `{1}` owns that package and hides it",
                      hidden->source->path(), package->module)},
              "move the class to a package of its own, or use a version of the library that has done so"};
    return true;
  }
  if (platform.target_release() == Release::oldest && is_of_tools_jar(name) &&
      !index_.first_in_package(package_of(name))) {
    advice = {
        {"on Java 8 that package is in the JDK's `lib/tools.jar`, which `java` does not search by itself"},
        "put `tools.jar` on the class path of `java` and of classlint"};
    return true;
  }
  if (find_in_other_release(advice, name, "it", nullptr))
    return true;
  if (!package && !starts_with(name, "java/"))
    return false;
  if (find_under_other_name(advice, name))
    return true;
  advice.notes = {format("only the JDK can have a class of that package, and Java {0} does not",
                         platform.target_release())};
  advice.help =
      package && !package->exported
          ? "use a supported API; the JDK's internal classes change from release to release"
          : format("compile with `--release {0}`; if the class is from a later Java, run on that and give "
                   "classlint its `--jdk`",
                   platform.target_release());
  return true;
}

bool NearMisses::find_under_other_name(Advice &advice, StringRef name) {
  size_t slash = name.rfind('/');
  if (slash != StringRef::npos) {
    std::string nested = name.str();
    nested[slash] = '$';
    if (program_.class_path.find(nested) || program_.platform->find(nested)) {
      advice.help = format("write `{0}`: a nested class's name has `$` after the outer class", nested);
      return true;
    }
  }
  const Entry *best = nullptr;
  size_t best_kinship = 0;
  std::vector<const Entry *> candidates = index_.namesakes(simple_name_of(name));
  // In a folder, only the name without its first few packages can be looked for.
  constexpr size_t most_added_packages = 8;
  StringRef rest = name;
  for (size_t i = 0; i < most_added_packages && !(rest = rest.split('/').second).empty(); ++i)
    if (const Entry *entry = program_.class_path.find(rest))
      candidates.push_back(entry);
  for (const Entry *entry : candidates) {
    const ClassSummary *summary = program_.summaries.of_input(*entry);
    if (summary && summary->name && summary->name.text() == name && entry->name != name) {
      advice = {{format("`{0}` holds that class, but the JVM does not look there", file_of(*entry))},
                format("store it as `{0}.class`", name)};
      return true;
    }
    if (size_t score = entry->name == name ? 0 : kinship(name, entry->name); score > best_kinship)
      std::tie(best, best_kinship) = std::pair(entry, score);
  }
  if (!best)
    return false;
  advice.notes = {format("`{0}` has `{1}`, which may be the same class, {2}", best->source->path(),
                         java_class_name(best->name), best_kinship > 1 ? "relocated" : "moved")};
  advice.help =
      format("add the jar that has `{0}` under that name, or {1}", java_class_name(simple_name_of(name)),
             best_kinship > 1 ? "relocate this class's references and that library in the same way"
                              : "compile this class against the version that will run");
  return true;
}

void NearMisses::find_package(Advice &advice, StringRef name) {
  size_t dollar = name.find('$', name.size() - simple_name_of(name).size() + 1);
  const Entry *outer =
      dollar == StringRef::npos ? nullptr : program_.class_path.find(name.take_front(dollar));
  const Entry *neighbour =
      outer || package_of(name).empty() ? outer : index_.first_in_package(package_of(name));
  // A class file that is given by itself is no library.
  if (!neighbour || ends_with(neighbour->source->path(), class_extension))
    return;
  advice.notes = {format("`{0}` has {1}, but not this one", neighbour->source->path(),
                         outer ? "the outer class" : "other classes of that package")};
  advice.help = format("add the jar that has `{0}`, or use a version of `{1}` that has it",
                       java_class_name(name), neighbour->source->path());
}

} // namespace classlint
