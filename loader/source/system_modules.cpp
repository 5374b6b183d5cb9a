#include "loader/source/system_modules.h"

#include "loader/source/file_names.h"
#include "verifier/base/release.h"

#include <llvm/ADT/SmallString.h>

namespace classlint {

Result<std::unique_ptr<SystemModules>> SystemModules::open(const std::string &path) {
  TRY_LET(file, MappedFile::open(path));
  TRY_LET(image, Image::open(file.bytes(), path));
  std::unique_ptr<SystemModules> modules(new SystemModules(std::move(file), std::move(image)));

  // Not every JDK has a `release` file, but each compiles its modules for its own release.
  ReadBuffer buffer;
  std::optional<ModuleDescriptor> base =
      ModuleDescriptor::parse(modules->read_descriptor("java.base", buffer));
  if (!base || base->major_version < since::modules)
    return problem(path, "the JDK image is damaged: the module `java.base` cannot be read");
  modules->release_ = Release::of_class_version(base->major_version);
  modules->graph_.emplace(static_cast<const ModuleFinder &>(*modules), modules->release_);
  return modules;
}

Bytes SystemModules::read_resource(StringRef module, StringRef name, ReadBuffer &buffer) const {
  std::optional<Image::Location> location = image_.find(llvm::SmallString<128>({"/", module, "/", name}));
  return location ? image_.read(*location, buffer).value_or(Bytes()) : Bytes();
}

Bytes SystemModules::read_descriptor(StringRef module, ReadBuffer &buffer) const {
  return read_resource(module, module_info_file, buffer);
}

std::optional<ModulePackage> SystemModules::find_package(StringRef package) const {
  // Most questions are about the program's own packages, and end here without a lock.
  SmallVector<StringRef, 2> candidates = image_.modules_with_folder(package);
  if (candidates.empty())
    return std::nullopt;
  std::lock_guard lock(mutex_);
  auto [known, is_new] = packages_.try_emplace(package);
  if (is_new)
    known->second = describe(package, candidates);
  return known->second;
}

std::optional<ModulePackage> SystemModules::describe(StringRef package,
                                                     ArrayRef<StringRef> candidates) const {
  for (StringRef name : candidates) {
    const ModuleDescriptor *module = graph_->find(name);
    if (!module || !module->has(package))
      continue;
    bool is_api = module->exports(package);
    return ModulePackage{{name, loader_of(name), is_api || graph_->has_added_export(name, package)},
                         is_api,
                         graph_->is_resolved(*module)};
  }
  return std::nullopt;
}

const Entry *SystemModules::find_class(StringRef module, StringRef name) const {
  llvm::SmallString<128> full_name({"/", module, "/", name, class_extension});
  std::optional<Image::Location> location = image_.find(full_name);
  if (!location)
    return nullptr;
  std::lock_guard lock(mutex_);
  auto [known, is_new] = classes_.try_emplace(full_name);
  if (is_new)
    known->second = {this, known->first().drop_back(class_extension.size()).take_back(name.size()),
                     *location};
  return &known->second;
}

bool SystemModules::was_in_java_8(StringRef package) const {
  std::call_once(java_8_packages_read_, [&] {
    ReadBuffer buffer;
    for (char c : read_resource("java.base", "jdk/internal/module/jdk8_packages.dat", buffer))
      java_8_packages_ += c == '.' ? '/' : c == '\r' ? '\n' : c;
  });
  // Later JDKs lack the list. Nearly all that was added after 8 is under `jdk.internal`.
  if (java_8_packages_.empty())
    return !starts_with(package, "jdk/internal/");
  return StringRef(java_8_packages_).contains(llvm::SmallString<128>({"\n", package, "\n"}));
}

} // namespace classlint
