// The readers against what the installed JDK and its own tools say.
#include "loader/source/class_outline.h"
#include "loader/source/files.h"
#include "loader/source/platform.h"
#include "tests/source/samples.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

namespace classlint::testing {
namespace {

struct InstalledJdk : ScratchFolder {
  std::unique_ptr<Platform> jdk = std::move(Platform::open({}).value());

  void run(StringRef tool, std::vector<StringRef> arguments) const {
    std::string program = join_path(jdk->home(), "bin/" + tool.str());
    arguments.insert(arguments.begin(), program);
    REQUIRE(llvm::sys::ExecuteAndWait(program, arguments) == 0);
  }
};

std::string bytes_in(const Platform &platform, StringRef name) {
  ReadBuffer buffer;
  return as_text(read(*platform.find(name).value().entry, buffer).value()).str();
}

constexpr llvm::StringLiteral package_lister = R"(
import java.lang.module.*;
public class Packages {
  public static void main(String[] arguments) throws Exception {
    try (var out = new java.io.PrintStream(arguments[0])) {
      for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
        Module module = ModuleLayer.boot().findModule(reference.descriptor().name()).orElse(null);
        for (String name : reference.descriptor().packages())
          out.println(name.replace('.', '/') + " " + (module == null ? "absent" : describe(module, name)));
      }
    }
  }
  static String describe(Module module, String name) {
    ClassLoader loader = module.getClassLoader();
    int rank = loader == null ? 0 : loader == ClassLoader.getPlatformClassLoader() ? 1 : 2;
    return module.getName() + " " + rank + " " + module.isExported(name, Packages.class.getModule());
  }
})";

} // namespace

TEST_CASE_METHOD(InstalledJdk, "Every package has the module, loader and export that the JVM gives it") {
  run("javac", {write("Packages.java", package_lister)});
  run("java", {"-cp", path(), "Packages", path_of("packages.txt")});
  std::string listing = read_file(path_of("packages.txt"));
  SmallVector<StringRef> lines;
  llvm::SplitString(listing, lines, "\n");
  CHECK(lines.size() > 500);
  for (StringRef line : lines) {
    StringRef name = line.split(' ').first;
    std::optional<PlatformPackage> package = jdk->find_package(name);
    CHECK(line.str() == (package ? format("{0} {1} {2} {3}", name, package->module,
                                          static_cast<int>(package->loader), package->exported)
                                 : name.str() + " absent"));
  }
}

TEST_CASE("The installed JDK knows what Java 8 had") {
  std::unique_ptr<Platform> java_8 = std::move(Platform::open({.release = 8}).value());
  CHECK(declared_name(as_bytes(bytes_in(*java_8, "javax/xml/bind/JAXB"))).str() == "javax/xml/bind/JAXB");
  CHECK(java_8->find("java/lang/Object").value().is_stub);
  CHECK(java_8->find("sun/misc/Unsafe").value().is_guess);
  CHECK_FALSE(java_8->find("java/lang/Module"));
  CHECK_FALSE(java_8->find("java/net/http/HttpClient"));
}

TEST_CASE_METHOD(InstalledJdk, "An image that jlink compressed holds the same classes") {
  if (!status_of(join_path(jdk->home(), "jmods"))) {
    WARN("not run: this JDK has no jmods to link");
    return;
  }
  run("jlink",
      {"--add-modules", "java.base", GENERATE("--compress=1", "--compress=2"), "--output", path_of("image")});
  std::unique_ptr<Platform> linked = std::move(Platform::open({.jdk = path_of("image")}).value());
  CHECK(linked->jdk_release() == jdk->jdk_release());
  CHECK_FALSE(linked->find("java/sql/Date"));
  for (StringRef name : {"java/lang/Object", "java/lang/Long", "java/lang/invoke/MethodHandles",
                         "java/util/stream/Collectors"})
    CHECK((bytes_in(*linked, name) == bytes_in(*jdk, name)));
}

} // namespace classlint::testing
