// Java 9 and later: the JDK's own modules, or those of an earlier release as `ct.sym` describes them.
#include "loader/source/api_history.h"
#include "loader/source/platform_kinds.h"
#include "loader/source/system_modules.h"
#include "verifier/base/release.h"
#include "verifier/base/text.h"

namespace classlint {
namespace {

class ModularPlatform : public Platform {
public:
  ModularPlatform(std::string home, std::unique_ptr<SystemModules> modules, unsigned target)
      : home_(std::move(home)), modules_(std::move(modules)), target_(target) {}

  virtual Result<void> configure(const PlatformOptions &options) { return modules_->configure(options); }

  ModuleGraph *module_graph() override { return &modules_->graph(); }

  StringRef home() const override { return home_; }
  unsigned jdk_release() const override { return modules_->release(); }
  unsigned target_release() const override { return target_; }

  std::optional<PlatformClass> find(StringRef name) const override {
    std::optional<PlatformPackage> package = find_package(package_of(name));
    const Entry *entry = package ? modules_->find_class(package->module, name) : nullptr;
    return entry ? std::optional(PlatformClass{entry, *package, false, false}) : std::nullopt;
  }

  std::optional<PlatformPackage> find_package(StringRef package) const override {
    std::optional<ModulePackage> found = modules_->find_package(package);
    if (!found || !found->is_resolved)
      return std::nullopt;
    found->package.exported = found->package.exported || is_permitted(package);
    return found->package;
  }

  StringRef unresolved_module_of(StringRef name) const override {
    std::optional<ModulePackage> found = modules_->find_package(package_of(name));
    bool is_there = found && !found->is_resolved && modules_->find_class(found->package.module, name);
    return is_there ? found->package.module : StringRef();
  }

  std::vector<unsigned> known_releases() const override {
    std::vector<unsigned> releases = history() ? (*history())->releases() : std::vector<unsigned>();
    llvm::erase_if(releases, [&](unsigned release) { return release >= jdk_release(); });
    releases.push_back(jdk_release());
    return releases;
  }

  const Entry *find_in_release(StringRef name, unsigned release) const override {
    if (release != jdk_release())
      return history() ? (*history())->find(name, release) : nullptr;
    std::optional<ModulePackage> found = modules_->find_package(package_of(name));
    return found && found->is_api ? modules_->find_class(found->package.module, name) : nullptr;
  }

protected:
  bool is_permitted(StringRef package) const {
    return Release(target_).has(Quirk::IllegalAccessPermitted) && modules_->was_in_java_8(package);
  }

  const Result<std::unique_ptr<ApiHistory>> &history() const {
    std::call_once(history_opened_, [&] { history_ = ApiHistory::open(join_path(home_, "lib/ct.sym")); });
    return history_;
  }

  std::string home_;
  std::unique_ptr<SystemModules> modules_;
  unsigned target_;

private:
  mutable std::once_flag history_opened_;
  mutable Result<std::unique_ptr<ApiHistory>> history_;
};

/// `ct.sym` decides the exported API. The image stands in for the rest.
class EarlierPlatform final : public ModularPlatform {
public:
  using ModularPlatform::ModularPlatform;

  Result<void> configure(const PlatformOptions &options) override {
    if (!history())
      return problem(history().error().file,
                     format("--release {0} needs this file: {1}", target_, history().error().message));
    if (!llvm::is_contained(known_releases(), target_))
      return problem(stubs().path().str(),
                     format("it does not describe Java {0}; the oldest release in it is {1}", target_,
                            known_releases().front()));
    finder_ = stubs().modules(target_);
    graph_.emplace(*finder_, target_);
    if (has_modules())
      TRY(graph_->configure(options));
    list_packages();
    return {};
  }

  ModuleGraph *module_graph() override { return has_modules() ? &*graph_ : nullptr; }
  void reread_module_graph() override {
    resolved_modules_.clear();
    list_packages();
  }

  std::optional<PlatformClass> find(StringRef name) const override {
    StringRef package = package_of(name);
    const Entry *stub = stubs().find(name, target_);
    if (stub || is_api(package)) {
      std::optional<PlatformPackage> place = stub ? package_of_stub(package) : std::nullopt;
      return place ? std::optional(PlatformClass{stub, *place, true, false}) : std::nullopt;
    }
    std::optional<PlatformPackage> guessed = guess_package(package);
    const Entry *entry = guessed ? modules_->find_class(guessed->module, name) : nullptr;
    if (!entry)
      return std::nullopt;
    guessed->module = has_modules() ? guessed->module : "";
    return PlatformClass{entry, *guessed, false, true};
  }

  std::optional<PlatformPackage> find_package(StringRef package) const override {
    if (!has_modules())
      return std::nullopt;
    auto known = packages_.find(package);
    if (known == packages_.end())
      return guess_package(package);
    return known->second.is_resolved ? std::optional(known->second.package) : std::nullopt;
  }

  bool may_have(StringRef name) const override {
    StringRef package = package_of(name);
    return !is_api(package) &&
           (starts_with(name, "sun/") || starts_with(name, "jdk/internal/") ||
            (has_modules() && starts_with(name, "com/sun/tools/")) ||
            (starts_with(name, "com/sun/") && name.contains("/internal/")) || guess_package(package));
  }

  StringRef unresolved_module_of(StringRef name) const override {
    auto known = packages_.find(package_of(name));
    bool is_there = known != packages_.end() && !known->second.is_resolved && stubs().find(name, target_);
    return is_there ? known->second.package.module : StringRef();
  }

private:
  bool has_modules() const { return target_ > Release::oldest; }
  const ApiHistory &stubs() const { return **history(); }

  bool is_api(StringRef package) const {
    auto known = packages_.find(package);
    return known != packages_.end() && known->second.is_api;
  }

  void list_packages() {
    llvm::StringSet<> stubbed = stubs().packages(target_);
    if (!has_modules())
      for (StringRef package : stubbed.keys())
        packages_[package] = {{"", BuiltInLoader::Bootstrap, true}, true, true};
    for (StringRef name : finder_->module_names()) {
      const ModuleDescriptor *module = graph_->find(name);
      if (!module)
        continue;
      bool is_resolved = graph_->is_resolved(*module);
      if (is_resolved)
        resolved_modules_.insert(name);
      for (StringRef package : module->exported)
        packages_[package] = {{name, loader_of(name), true}, stubbed.contains(package), is_resolved};
    }
  }

  std::optional<PlatformPackage> package_of_stub(StringRef package) const {
    auto known = packages_.find(package);
    if (known != packages_.end())
      return known->second.is_resolved ? std::optional(known->second.package) : std::nullopt;
    // A supertype of the API, in a package that is not exported and may be gone from the image.
    return guess_package(package).value_or(PlatformPackage{"", BuiltInLoader::Bootstrap, false});
  }

  bool may_have_module(const ModulePackage &found) const {
    // On Java 8, the tools were in a jar that a program had to put on its own class path.
    if (!has_modules())
      return found.is_resolved && found.package.loader != BuiltInLoader::Application;
    // `ct.sym` may leave the unsupported modules out.
    return resolved_modules_.contains(found.package.module) ||
           starts_with(found.package.module, "jdk.unsupported");
  }

  /// A package of the image that the target release may have had outside its API.
  std::optional<PlatformPackage> guess_package(StringRef package) const {
    std::optional<ModulePackage> found = modules_->find_package(package);
    if (!found)
      return std::nullopt;
    PlatformPackage guessed = found->package;
    // Had the standard API had this package, `ct.sym` would say so.
    if (found->is_api && starts_with(guessed.module, "java."))
      return std::nullopt;
    if (!may_have_module(*found))
      return std::nullopt;
    guessed.exported = !has_modules() || found->is_api || is_permitted(package) ||
                       graph_->has_added_export(guessed.module, package);
    return guessed;
  }

  std::unique_ptr<ModuleFinder> finder_;
  std::optional<ModuleGraph> graph_;
  llvm::StringMap<ModulePackage> packages_;
  llvm::StringSet<> resolved_modules_;
};

} // namespace

Result<std::unique_ptr<Platform>> open_modular_platform(std::string home, const PlatformOptions &options) {
  TRY_LET(modules, SystemModules::open(join_path(home, "lib/modules")));
  unsigned own = modules->release(), target = options.release ? options.release : own;
  TRY(check_target(target, own, home));
  std::unique_ptr<ModularPlatform> platform =
      target == own ? std::make_unique<ModularPlatform>(std::move(home), std::move(modules), target)
                    : std::make_unique<EarlierPlatform>(std::move(home), std::move(modules), target);
  TRY(platform->configure(options));
  return platform;
}

} // namespace classlint
