// Java 8: the boot class path and the extensions.
#include "loader/source/class_outline.h"
#include "loader/source/class_path.h"
#include "loader/source/files.h"
#include "loader/source/platform_kinds.h"
#include "verifier/base/release.h"

namespace classlint {
namespace {

ClassPathOptions boot_class_path(const std::string &lib) {
  ClassPathOptions options{.dependencies = {join_path(lib, "endorsed/*")}, .release = Release::oldest};
  for (const char *name :
       {"resources.jar", "rt.jar", "sunrsasign.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"})
    if (std::string jar = join_path(lib, name); is_file(jar))
      options.dependencies.push_back(std::move(jar));
  return options;
}

class JarPlatform final : public Platform {
public:
  JarPlatform(std::string home, const std::string &lib)
      : home_(std::move(home)), boot_(boot_class_path(lib), Workers(1)),
        extensions_({.dependencies = {join_path(lib, "ext/*")}, .release = Release::oldest}, Workers(1)) {}

  /// The release that `Object` was compiled for.
  Result<unsigned> read_release() const {
    if (!boot_.problems().empty())
      return tl::unexpected(boot_.problems().front());
    ReadBuffer buffer;
    const Entry *object = boot_.find("java/lang/Object");
    std::optional<ClassOutline> file =
        ClassOutline::read(object ? read(*object, buffer).value_or(Bytes()) : Bytes());
    if (!file)
      return problem(home_, "the JDK is damaged: `java.lang.Object` cannot be read from its `rt.jar`");
    return Release::of_class_version(file->major_version());
  }

  StringRef home() const override { return home_; }
  unsigned jdk_release() const override { return Release::oldest; }
  unsigned target_release() const override { return Release::oldest; }

  std::optional<PlatformClass> find(StringRef name) const override {
    if (const Entry *entry = boot_.find(name))
      return PlatformClass{entry, {"", BuiltInLoader::Bootstrap, true}, false, false};
    if (const Entry *entry = extensions_.find(name))
      return PlatformClass{entry, {"", BuiltInLoader::Platform, true}, false, false};
    return std::nullopt;
  }
  std::optional<PlatformPackage> find_package(StringRef) const override { return std::nullopt; }

  StringRef unresolved_module_of(StringRef) const override { return {}; }
  std::vector<unsigned> known_releases() const override { return {Release::oldest}; }
  const Entry *find_in_release(StringRef name, unsigned release) const override {
    std::optional<PlatformClass> found = release == Release::oldest ? find(name) : std::nullopt;
    return found ? found->entry : nullptr;
  }

private:
  std::string home_;
  ClassPath boot_, extensions_;
};

} // namespace

Result<std::unique_ptr<Platform>> open_jar_platform(const std::string &home, const std::string &lib,
                                                    const PlatformOptions &options) {
  auto platform = std::make_unique<JarPlatform>(home, lib);
  TRY_LET(release, platform->read_release());
  TRY(check_target(options.release ? options.release : release, std::min(release, Release::oldest), home));
  return platform;
}

} // namespace classlint
