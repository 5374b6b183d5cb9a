// Finding the JDK.
#include "loader/source/platform.h"

#include "loader/source/files.h"
#include "loader/source/platform_kinds.h"
#include "verifier/base/release.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

namespace classlint {

/// `origin` says how the folder came to be chosen.
static Result<std::unique_ptr<Platform>> open_home(const std::string &folder, StringRef origin,
                                                   const PlatformOptions &options) {
  // A JDK for macOS is a bundle, with its home inside.
  for (const std::string &home : {folder, join_path(folder, "Contents/Home")}) {
    if (is_file(join_path(home, "lib/modules")))
      return open_modular_platform(home, options);
    for (const char *lib : {"jre/lib", "lib"})
      if (is_file(join_path(join_path(home, lib), "rt.jar")))
        return open_jar_platform(home, join_path(home, lib), options);
  }
  StringRef cause =
      status_of(folder) ? "it has neither `lib/modules` nor `rt.jar`" : "there is no such folder";
  return problem(folder, format("{0} is not a JDK: {1}", origin, cause));
}

Result<std::unique_ptr<Platform>> Platform::open(const PlatformOptions &options) {
  if (!options.jdk.empty())
    return open_home(options.jdk, "--jdk", options);
  if (const char *home = std::getenv("JAVA_HOME"); home && *home)
    return open_home(home, "JAVA_HOME", options);
  llvm::ErrorOr<std::string> java = llvm::sys::findProgramByName("java");
  if (!java)
    return problem("", "no JDK found: give --jdk, set JAVA_HOME, or put `java` on PATH");
  using llvm::sys::path::parent_path;
  return open_home(parent_path(parent_path(real_path(*java))).str(),
                   "the home of the `java` on PATH (--jdk or JAVA_HOME names another)", options);
}

Result<void> check_target(unsigned target, unsigned jdk_release, const std::string &home) {
  if (jdk_release < Release::oldest)
    return problem(home,
                   format("this JDK is Java {0}; the oldest supported is {1}", jdk_release, Release::oldest));
  if (target < Release::oldest)
    return problem("",
                   format("--release {0} is too old: the oldest supported is {1}", target, Release::oldest));
  if (target > jdk_release)
    return problem(home, format("--release {0} is newer than this JDK, which is Java {1}; name a newer one "
                                "with --jdk",
                                target, jdk_release));
  return {};
}

} // namespace classlint
