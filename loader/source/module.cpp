#include "loader/source/module.h"

#include "loader/source/path_elements.h"
#include "verifier/base/release.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

using Refusal = tl::expected<void, std::string>;

bool is_source_identifier(StringRef word) {
  constexpr llvm::StringLiteral reserved = " _ abstract assert boolean break byte case catch char class "
                                           "const continue default do double else enum "
                                           "extends false final finally float for goto if implements import "
                                           "instanceof int interface long native new "
                                           "null package private protected public return short static "
                                           "strictfp super switch synchronized this throw "
                                           "throws transient true try void volatile while ";
  auto is_part = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || !llvm::isASCII(c); };
  return !word.empty() && !llvm::isDigit(word.front()) && llvm::all_of(word, is_part) &&
         !reserved.contains((" " + word + " ").str());
}

bool is_source_name(StringRef name, char separator) {
  SmallVector<StringRef> words;
  name.split(words, separator);
  return llvm::all_of(words, is_source_identifier);
}

/// `commons-lang3-3.12.0.jar` gives `commons.lang3`.
std::string module_name_from(StringRef path) {
  StringRef name = last_part(path).rsplit('.').first;
  for (size_t dash = name.find('-'); dash != StringRef::npos; dash = name.find('-', dash + 1)) {
    StringRef version = name.drop_front(dash + 1), rest = version.drop_while(llvm::isDigit);
    if (rest.size() < version.size() && (rest.empty() || rest.front() == '.'))
      name = name.take_front(dash);
  }
  SmallVector<StringRef> words;
  while (!(name = name.drop_until(llvm::isAlnum)).empty()) {
    words.push_back(name.take_while(llvm::isAlnum));
    name = name.drop_front(words.back().size());
  }
  return llvm::join(words, ".");
}

Refusal read_descriptor_of(const PathElement &element, unsigned release, Module &module) {
  ReadBuffer buffer;
  Result<Bytes> bytes = element.archive
                            ? element.archive->read_module_descriptor(buffer)
                            : read_small_file(join_path(element.path, module_info_file).c_str(), buffer);
  if (bytes)
    module.bytes = bytes->vec();
  std::optional<ModuleDescriptor> parsed = ModuleDescriptor::parse(module.bytes);
  if (!parsed)
    return tl::unexpected<std::string>("its `module-info.class` is damaged");
  if (unsigned needed = Release::of_class_version(parsed->major_version); needed > release)
    return tl::unexpected(format("its `module-info.class` is for Java {0}", needed));
  module.descriptor = std::move(*parsed);
  return {};
}

Refusal make_automatic(const Archive &jar, Module &module) {
  StringRef declared = jar.manifest() ? jar.manifest()->value("Automatic-Module-Name") : "";
  module.is_automatic = true;
  module.descriptor.name = declared.empty() ? module.keep(module_name_from(jar.zip().path())) : declared;
  if (!is_source_name(module.name(), '.'))
    return tl::unexpected(format("its automatic name, `{0}`, is not a legal one", module.name()));
  for (const ZipEntry &entry : jar.declarations()) {
    if (package_of(entry.name) != "META-INF/services")
      continue;
    module.descriptor.provided_services.push_back(module.keep(with_slashes(last_part(entry.name))));
  }
  return {};
}

Refusal find_packages(const PathElement &element, Module &module) {
  std::vector<StringRef> &packages = module.descriptor.packages;
  StringRef last;
  for (const Entry &entry : element.sources().front()->entries()) {
    StringRef package = package_of(entry.name);
    if (package.empty())
      return tl::unexpected(format("its class `{0}` is in the unnamed package", entry.name));
    if (package != std::exchange(last, package) && is_source_name(package, '/'))
      packages.push_back(package);
  }
  llvm::sort(packages);
  return {};
}

} // namespace

bool Module::exports(StringRef package, StringRef reader) const {
  return is_automatic || descriptor.exports(package) ||
         llvm::is_contained(descriptor.qualified_exports, std::pair(package, reader));
}

bool Module::grants(StringRef package, StringRef reader) const {
  return descriptor.is_open || exports(package, reader) ||
         llvm::is_contained(descriptor.opened, std::pair(package, StringRef())) ||
         llvm::is_contained(descriptor.opened, std::pair(package, reader));
}

Refusal describe_module(const PathElement &element, unsigned release, Module &module) {
  module.element = &element;
  if (element.archive && !ends_with(element.path, ".jar"))
    return tl::unexpected<std::string>("only a `.jar` file or a folder can be a module at run time");
  if (element.archive && !element.archive->has_module_descriptor())
    TRY(make_automatic(*element.archive, module));
  else
    TRY(read_descriptor_of(element, release, module));
  if (!module.descriptor.lists_packages)
    TRY(find_packages(element, module));
  std::vector<StringRef> &packages = module.descriptor.packages;
  packages.erase(std::unique(packages.begin(), packages.end()), packages.end());
  return {};
}

} // namespace classlint
