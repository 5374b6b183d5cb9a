#pragma once

#include "loader/source/entry.h"

namespace classlint {

class ModuleGraph;

struct PlatformOptions {
  std::string jdk;                      ///< Empty: `JAVA_HOME`, then the `java` on `PATH`.
  unsigned release = 0;                 ///< Zero: the JDK's own.
  std::vector<std::string> add_exports; ///< `module/package=ALL-UNNAMED`
  std::vector<std::string> add_modules;
  bool has_module_path = false; ///< `add_modules` may then name modules that the JDK lacks.
};

/// The JVM's own class loaders. On Java 8, `Platform` is the extension loader.
enum class BuiltInLoader : uint8_t { Bootstrap, Platform, Application };

/// A package of the JDK.
struct PlatformPackage {
  StringRef module; ///< Empty on Java 8.
  BuiltInLoader loader;
  bool exported; ///< To code on the class path.
};

struct PlatformClass {
  const Entry *entry;
  PlatformPackage package;
  /// A stub from `ct.sym`: it has no code, and no private or package-private members.
  bool is_stub;
  /// The target is an older release than the JDK, and this class is not in that release's exported API.
  /// It comes from the JDK's own image, so what it says of the target release is a guess.
  bool is_guess;
};

/// The classes of a JDK, as a program on the class path of the target release sees them.
/// Any number of threads may ask.
class Platform {
public:
  static Result<std::unique_ptr<Platform>> open(const PlatformOptions &options);
  virtual ~Platform() = default;

  virtual StringRef home() const = 0;
  virtual unsigned jdk_release() const = 0;
  virtual unsigned target_release() const = 0;

  virtual std::optional<PlatformClass> find(StringRef name) const = 0;
  /// The package, such as `java/util`, if a resolved module has it; it then hides that package on the class
  /// path. There is none on Java 8.
  virtual std::optional<PlatformPackage> find_package(StringRef package) const = 0;
  /// Whether the target release may have a class that `find` does not: the target is older than the JDK, and
  /// the name is an internal one such as `sun/misc/BASE64Encoder`, of which `ct.sym` says nothing.
  virtual bool may_have(StringRef /*name*/) const { return false; }

  /// Null on Java 8. It may be changed only before any class or package is asked for.
  virtual ModuleGraph *module_graph() { return nullptr; }
  /// Must follow such a change.
  virtual void reread_module_graph() {}

  // For diagnostics; these may be slow.

  /// The module that has this class but is not resolved, such as an incubator module; else empty.
  virtual StringRef unresolved_module_of(StringRef name) const = 0;
  /// The releases whose API this JDK knows, ascending, its own included.
  virtual std::vector<unsigned> known_releases() const = 0;
  /// The class in the exported API of one of those releases, or null.
  virtual const Entry *find_in_release(StringRef name, unsigned release) const = 0;
};

} // namespace classlint
