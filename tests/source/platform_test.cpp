#include "loader/source/platform.h"
#include "tests/source/samples.h"

#include <llvm/Support/FileSystem.h>

#include <cstdlib>

namespace classlint::testing {
namespace {

struct JdkFixture : PathFixture {
  void write_image(unsigned own_release, StringRef java_8_packages = "") const {
    const ModuleSample modules[] = {
        {.name = "java.base",
         .exported = {"java/lang", "java/recent"},
         .concealed = {"sun/old", "jdk/internal/misc"},
         .used = {"java/lang/Service"},
         .exported_to_friends = {"sun/shared"}},
        {.name = "java.sql",
         .exported = {"java/sql"},
         .required = {"jdk.needed", "gone"},
         .required_statically = {"jdk.optional"}},
        {.name = "jdk.unsupported", .exported = {"sun/misc"}},
        {.name = "jdk.compiler", .exported = {"com/sun/javac"}},
        {.name = "jdk.needed", .concealed = {"needed"}},
        {.name = "jdk.optional", .concealed = {"optional"}},
        {.name = "jdk.bound", .concealed = {"bound"}, .provided = {"java/lang/Service"}},
        {.name = "jdk.incubator.vector",
         .exported = {"jdk/incubator"},
         .provided = {"java/lang/Service"},
         .is_incubator = true}};
    ImageBuilder image;
    for (const ModuleSample &module : modules)
      image.add(module, own_release);
    if (!java_8_packages.empty())
      image.add("java.base", "jdk/internal/module/jdk8_packages.dat", java_8_packages);
    write("jdk/lib/modules", image.build());
  }

  /// The API of 8 to 11, in the layout of JDK 11 or of later ones.
  void write_history(bool has_module_level) const {
    JarBuilder history = JarBuilder().add("H/system-modules", "").add("META-INF/x.sig", "");
    auto stub = [&](const std::string &releases, const std::string &module, const std::string &name) {
      history.add(releases + "/" + (has_module_level ? module + "/" : "") + name + ".sig",
                  class_named(name, releases));
    };
    auto descriptor = [&](const std::string &releases, const ModuleSample &module) {
      history.add(releases + (has_module_level ? "/" : "-modules/") + module.name + "/module-info.sig",
                  module_info(module, 9));
    };
    stub("87", "java.base", "java/lang/A");
    stub("9AB", "java.base", "java/lang/A");
    stub("B", "java.base", "java/lang/Later");
    stub("B", "java.base", "jdk/internal/gone/Supertype");
    stub("89A", "java.xml.bind", "javax/xml/bind/A");
    descriptor("9AB", {.name = "java.base", .exported = {"java/lang"}});
    descriptor("9A", {.name = "java.xml.bind", .exported = {"javax/xml/bind"}});
    write("jdk/lib/ct.sym", history.build());
  }

  /// The problem, or `open`.
  std::string open_jdk(PlatformOptions options = {}) {
    options.jdk = path_of(options.jdk.empty() ? "jdk" : options.jdk);
    Result<std::unique_ptr<Platform>> opened = Platform::open(options);
    if (!opened)
      return opened.error().message;
    jdk = std::move(*opened);
    return "open";
  }

  /// All that the platform says of a class.
  std::string about(StringRef name) const {
    std::optional<PlatformClass> known = jdk->find(name);
    if (!known)
      return "absent";
    const char *loaders[] = {"bootstrap", "platform", "application"};
    return mark_of(known->entry) + " " + known->package.module.str() + "@" +
           loaders[static_cast<int>(known->package.loader)] + (known->package.exported ? "" : " concealed") +
           (known->is_stub ? " stub" : "") + (known->is_guess ? " guess" : "");
  }

  std::unique_ptr<Platform> jdk;
};

/// Sets an environment variable for a while.
class ScopedVariable {
public:
  ScopedVariable(const char *name, const std::string &value) : name_(name) {
    if (const char *old = std::getenv(name))
      old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable &) = delete;
  ScopedVariable &operator=(const ScopedVariable &) = delete;
  ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
  const char *name_;
  std::optional<std::string> old_;
};

using Releases = std::vector<unsigned>;

} // namespace

TEST_CASE_METHOD(JdkFixture, "The class path sees the root modules, and what they require and bind") {
  write_image(17);
  REQUIRE(open_jdk() == "open");
  CHECK(jdk->jdk_release() == 17);
  CHECK(jdk->target_release() == 17);
  CHECK(relative(jdk->home()) == "jdk");
  CHECK(about("java/lang/A") == "image java.base@bootstrap");
  CHECK(about("java/sql/A") == "image java.sql@platform");
  CHECK(about("sun/old/A") == "image java.base@bootstrap concealed");
  CHECK(about("sun/shared/A") == "image java.base@bootstrap concealed");
  CHECK(about("needed/A") == "image jdk.needed@application concealed");
  CHECK(about("bound/A") == "image jdk.bound@application concealed");
  for (StringRef name : {"optional/A", "jdk/incubator/A", "java/lang/B", "java/A", "A", "demo/A"})
    CHECK(about(name) == "absent");
  CHECK(jdk->unresolved_module_of("jdk/incubator/A").str() == "jdk.incubator.vector");
  CHECK(jdk->unresolved_module_of("java/lang/A").empty());
  CHECK_FALSE(jdk->may_have("sun/old/B"));

  const Entry *entry = jdk->find("java/lang/A")->entry;
  CHECK(entry == jdk->find("java/lang/A")->entry);
  CHECK(entry->name.str() == "java/lang/A");
  CHECK(relative(file_of(*entry)) == "jdk/lib/modules!/java.base/java/lang/A.class");
  CHECK(relative(entry->source->path()) == "jdk/lib/modules");
  CHECK(jdk->find_package("sun/old"));
  CHECK_FALSE(jdk->find_package("sun"));
  CHECK(jdk->known_releases() == Releases{17});
}

TEST_CASE_METHOD(JdkFixture, "Modules and exports are added as in java") {
  write_image(17);
  REQUIRE(open_jdk({.add_exports = {"java.base/sun.old=m,ALL-UNNAMED", "java.base/sun.shared=m",
                                    "x/y=ALL-UNNAMED"},
                    .add_modules = {"ALL-DEFAULT,jdk.incubator.vector"}}) == "open");
  CHECK(about("sun/old/A") == "image java.base@bootstrap");
  CHECK(about("sun/shared/A") == "image java.base@bootstrap concealed");
  CHECK(about("jdk/incubator/A") == "image jdk.incubator.vector@bootstrap");

  REQUIRE(open_jdk({.add_modules = {"ALL-SYSTEM"}}) == "open");
  CHECK(about("optional/A") == "image jdk.optional@application concealed");
  CHECK(about("jdk/incubator/A") == "absent");

  CHECK(open_jdk({.add_modules = {"x"}}) == "--add-modules: Java 17 in this JDK has no module `x`");
  CHECK(open_jdk({.add_exports = {"java.base/sun.old"}}) ==
        "--add-exports: `java.base/sun.old` is not of the form `module/package=ALL-UNNAMED`");
}

TEST_CASE_METHOD(JdkFixture, "Release 11 lets the class path use the packages that Java 8 had") {
  write_image(11, "# Packages\nsun.old\r\nsun.shared.more\n");
  REQUIRE(open_jdk() == "open");
  CHECK(about("sun/old/A") == "image java.base@bootstrap");
  CHECK(about("sun/shared/A") == "image java.base@bootstrap concealed");
}

TEST_CASE_METHOD(JdkFixture, "An earlier release has the API in ct.sym, and guesses from the image") {
  write_image(17);
  write_history(GENERATE(true, false));
  SECTION("8 hides nothing and exports everything") {
    REQUIRE(open_jdk({.release = 8, .add_modules = {"ignored"}}) == "open");
    CHECK(jdk->target_release() == 8);
    CHECK(about("java/lang/A") == "87 @bootstrap stub");
    CHECK(about("javax/xml/bind/A") == "89A @bootstrap stub");
    CHECK(about("sun/misc/A") == "image @bootstrap guess");
    CHECK(about("sun/old/A") == "image @bootstrap guess");
    for (StringRef name : {"java/lang/Later", "java/recent/A", "com/sun/javac/A", "sun/misc/B", "demo/A"})
      CHECK(about(name) == "absent");
    CHECK_FALSE(jdk->find_package("java/lang"));
    CHECK(jdk->may_have("sun/gone/B"));
    CHECK(jdk->may_have("com/sun/xml/internal/B"));
    for (StringRef name : {"java/lang/Later", "java/recent/A", "com/sun/jna/Native"})
      CHECK_FALSE(jdk->may_have(name));
  }
  SECTION("9 does not resolve the Java EE modules unless asked") {
    REQUIRE(open_jdk({.release = 9}) == "open");
    CHECK(about("javax/xml/bind/A") == "absent");
    CHECK_FALSE(jdk->find_package("javax/xml/bind"));
    CHECK(jdk->unresolved_module_of("javax/xml/bind/A").str() == "java.xml.bind");
    REQUIRE(open_jdk({.release = 9, .add_modules = {"java.xml.bind"}}) == "open");
    CHECK(about("javax/xml/bind/A") == "89A java.xml.bind@platform stub");
  }
  SECTION("11 hides its own packages, not the JDK's") {
    REQUIRE(open_jdk({.release = 11}) == "open");
    CHECK(about("java/lang/Later") == "B java.base@bootstrap stub");
    CHECK(about("jdk/internal/gone/Supertype") == "B @bootstrap concealed stub");
    CHECK(about("sun/misc/A") == "image jdk.unsupported@bootstrap guess");
    CHECK(about("sun/old/A") == "image java.base@bootstrap guess");
    CHECK(about("jdk/internal/misc/A") == "image java.base@bootstrap concealed guess");
    CHECK(jdk->find_package("java/lang"));
    CHECK(jdk->find_package("sun/old"));
    CHECK_FALSE(jdk->find_package("java/recent"));
    CHECK_FALSE(jdk->find_package("com/sun/javac"));
    CHECK(ends_with(file_of(*jdk->find("java/lang/Later")->entry), "/java/lang/Later.sig"));
  }
  SECTION("Any release can be asked for its API") {
    REQUIRE(open_jdk() == "open");
    CHECK(jdk->known_releases() == Releases{8, 9, 10, 11, 17});
    CHECK(mark_of(jdk->find_in_release("java/lang/A", 10)) == "9AB");
    CHECK(mark_of(jdk->find_in_release("java/lang/A", 17)) == "image");
    CHECK(mark_of(jdk->find_in_release("java/lang/Later", 10)) == "absent");
    CHECK(mark_of(jdk->find_in_release("sun/old/A", 17)) == "absent");
  }
}

TEST_CASE_METHOD(JdkFixture, "A release that the JDK cannot stand for is refused") {
  write_image(17);
  CHECK(open_jdk({.release = 21}) ==
        "--release 21 is newer than this JDK, which is Java 17; name a newer one with --jdk");
  CHECK(open_jdk({.release = 7}) == "--release 7 is too old: the oldest supported is 8");
  CHECK(open_jdk({.release = 11}) == "--release 11 needs this file: no such file or directory");
  write_history(true);
  CHECK(open_jdk({.release = 12}) == "it does not describe Java 12; the oldest release in it is 8");
}

TEST_CASE_METHOD(JdkFixture, "Java 8 is its boot class path and its extensions") {
  write("jdk/jre/lib/rt.jar", JarBuilder()
                                  .add("java/lang/Object.class", class_named("java/lang/Object", "rt"))
                                  .add("org/xml/A.class", class_named("org/xml/A", "rt"))
                                  .build());
  write("jdk/jre/lib/endorsed/xml.jar", jar_of("org/xml/A", "endorsed"));
  write("jdk/jre/lib/jce.jar", jar_of("javax/crypto/A", "jce"));
  write("jdk/jre/lib/ext/zipfs.jar", jar_of("com/sun/A", "ext"));
  write("jdk/lib/tools.jar", jar_of("com/sun/javac/A"));
  REQUIRE(open_jdk({.jdk = GENERATE("jdk", "jdk/jre")}) == "open");
  CHECK(Releases{jdk->jdk_release(), jdk->target_release()} == Releases{8, 8});
  CHECK(starts_with(relative(jdk->home()), "jdk"));
  CHECK(about("java/lang/Object") == "rt @bootstrap");
  CHECK(about("org/xml/A") == "endorsed @bootstrap");
  CHECK(about("javax/crypto/A") == "jce @bootstrap");
  CHECK(about("com/sun/A") == "ext @platform");
  CHECK(about("com/sun/javac/A") == "absent");
  CHECK_FALSE(jdk->find_package("java/lang"));
  CHECK(jdk->unresolved_module_of("com/sun/javac/A").empty());
  CHECK(jdk->known_releases() == Releases{8});
  CHECK(mark_of(jdk->find_in_release("java/lang/Object", 8)) == "rt");
  CHECK(starts_with(open_jdk({.release = 11}), "--release 11 is newer than this JDK, which is Java 8"));
}

TEST_CASE_METHOD(JdkFixture, "What is no usable JDK is refused with its cause") {
  CHECK(open_jdk() == "--jdk is not a JDK: there is no such folder");
  write("jdk/readme", "");
  CHECK(open_jdk() == "--jdk is not a JDK: it has neither `lib/modules` nor `rt.jar`");
  write("jdk/lib/rt.jar", "");
  CHECK(open_jdk() == "not a jar: the file is empty");
  write("jdk/lib/rt.jar", jar_of("A"));
  CHECK(open_jdk() == "the JDK is damaged: `java.lang.Object` cannot be read from its `rt.jar`");
  write("jdk/lib/rt.jar",
        JarBuilder().add("java/lang/Object.class", class_named("java/lang/Object", "", 51)).build());
  CHECK(open_jdk() == "this JDK is Java 7; the oldest supported is 8");
  write("bundle/Contents/Home/lib/modules", ImageBuilder().build());
  CHECK(open_jdk({.jdk = "bundle"}) == "the JDK image is damaged: the module `java.base` cannot be read");
}

TEST_CASE_METHOD(JdkFixture, "The JDK is that of JAVA_HOME, or else of the java on PATH") {
  write_image(17);
  REQUIRE_FALSE(llvm::sys::fs::setPermissions(write("jdk/bin/java", ""), llvm::sys::fs::owner_all));
  write("bin/other", "");
  link("bin/java", "../jdk/bin/java");
  auto home_with = [](const std::string &java_home, const std::string &search_path) {
    ScopedVariable first("JAVA_HOME", java_home), second("PATH", search_path);
    Result<std::unique_ptr<Platform>> opened = Platform::open({});
    return opened ? (*opened)->home().str() : opened.error().message;
  };
  CHECK(home_with(path_of("jdk"), path()) == path_of("jdk"));
  CHECK(ends_with(home_with("", path_of("bin")), "/jdk"));
  CHECK(home_with(path_of("typo"), path_of("bin")) == "JAVA_HOME is not a JDK: there is no such folder");
  CHECK(home_with("", path()) == "no JDK found: give --jdk, set JAVA_HOME, or put `java` on PATH");
}

} // namespace classlint::testing
