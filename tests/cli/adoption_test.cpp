// Assumed classes, guards and entry points, on the classes of adoption/.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::testing {
namespace {

Outcome adopting(StringRef script) {
  return shell(script, ADOPTION_FOLDER);
}

/// Sorted, each as `method:severity`, or as `Class:severity` if it is in no method.
std::string findings_of(const std::string &arguments) {
  Outcome run = adopting("classlint --until resolve --output-format json " + arguments);
  std::vector<std::string> found;
  for (StringRef line : llvm::split(run.out, '\n')) {
    auto value = [&](const std::string &key) {
      return line.split('"' + key + R"(": ")").second.split('"').first;
    };
    StringRef place =
        value("method").empty() ? value("class").rsplit('/').second : value("method").split('(').first;
    if (!value("rule").empty())
      found.push_back((starts_with(place, "lambda$") ? "lambda" : place.str()) + ":" +
                      value("severity").str());
  }
  llvm::sort(found);
  return llvm::join(found, " ") + run.err;
}

} // namespace

TEST_CASE("What is sound with a library is sound with it assumed", "[assumed]") {
  CHECK(findings_of("sound -cp opt").empty());
  CHECK(adopting("classlint sound").status == 1);
  Outcome run = adopting("classlint sound --allow-missing 'opt.*' --fail-on note");
  INFO(run.out);
  CHECK(run.status == 0);
  CHECK(has(run.out, "no errors. Assumed to exist: opt.Opt, opt.Opt$Base, opt.Opt$Face and 1 more."));
  CHECK(findings_of("--isolate sound/sound/*.class -cp sound --allow-missing opt.Opt").empty());
  CHECK(adopting("classlint sound --allow-missing opt.Opt --output-format verdicts | cut -f2 | uniq").out ==
        "OK\n");
  CHECK(!has(adopting("classlint sound -cp opt --allow-missing 'opt.*'").out, "Assumed"));
  CHECK(adopting("classlint sound --allow-missing 'other.*'").status == 1);
}

TEST_CASE("The old verifier takes assumed classes to fit too", "[assumed]") {
  Outcome run =
      adopting("printf '\\061' | dd of='sound/sound/Sound$Child.class' bs=1 seek=7 conv=notrunc 2>/dev/null; "
               "classlint sound --allow-missing 'opt.*' --until verify");
  INFO(run.out);
  CHECK(run.status == 0);
}

TEST_CASE("An assumed class hides no other fault", "[assumed]") {
  CHECK(findings_of("assumed -cp lib-2 --allow-missing 'opt.*'") ==
        "inSubclass:error lambda:error own:error");
}

TEST_CASE("The lines to paste make missing packages pass", "[assumed]") {
  std::string lines = "allow-missing = [\n  \"mine.*\", \"opt.*\",\n]\n";
  CHECK(ends_with(adopting("classlint sound --allow-missing 'mine.*'").out, lines));
  CHECK(
      adopting("classlint sound | sed -n '/^#/,$p' >../t; mv ../t classlint.toml; classlint sound").status ==
      0);
  CHECK(!has(adopting("rm 'opt/opt/Opt$Base.class'; classlint sound -cp opt").out, "allow-missing = "));
}

TEST_CASE("Only a handler that expects the error makes it a note", "[guards]") {
  CHECK(findings_of("guards -cp lib-2") ==
        "afterwards:error aroundFinally:note bareDependency:error brokenDependency:note catchAll:error "
        "exact:note main:error main:note main:note otherError:error superclass:note");
  std::string only_guards =
      "rm guards/guards/Guards?[UF]*; classlint guards -cp lib-2 --until resolve --output-format ";
  Outcome run = adopting(only_guards + "json");
  CHECK(run.status == 0);
  CHECK(has(run.out, R"("failing_classes": 0,)"));
  CHECK(has(run.out, R"("severity": "note", "phase": "resolve")"));
  CHECK(has(run.out, R"("error": "NoSuchMethodError")"));
  CHECK(has(adopting("classlint guards -cp lib-2 --show verifier-needs-class").out,
            "the `catch` of `NoClassDefFoundError` cannot help"));
}

TEST_CASE("The JVM agrees on which guards work", "[guards]") {
  std::string java = R"("${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp guards:lib-2 )";
  CHECK(adopting(java + "guards.Guards").status == 0);
  CHECK(has(adopting(java + "'guards.Guards$Futile'").err, "NoClassDefFoundError: opt/Opt$Failure"));
}

TEST_CASE("An entry point keeps what it may reach, in dependencies too", "[entry]") {
  std::string from_main =
      "<clinit>:error Lib$Adapter:error annotated:error called:error direct:error lambda:error ";
  std::string rest = "reflected:error toString:error used:error";
  CHECK(findings_of("app.jar -cp lib-2 --entry app.Main") == from_main + rest);
  for (const char *input : {"app.jar", "app"})
    CHECK(findings_of(std::string(input) + " -cp lib-2 --entry auto") ==
          from_main + "provided:error " + rest);
  CHECK(findings_of("app -cp lib-2 --entry 'app.*Client'") == "provided:error");
  CHECK(findings_of("guards -cp app.jar:lib-2 --entry 'app.Others$Client'") == "provided:error");
  CHECK(findings_of("app.jar -cp lib-1 --entry auto").empty());
  CHECK(findings_of("sound --allow-missing opt.Opt --entry 'sound.*'").empty());
}

TEST_CASE("A reachable finding has its shortest chain, and the rest is counted", "[entry]") {
  std::string check = "classlint app.jar -cp lib-2 --until resolve --entry app.Main ";
  Outcome run = adopting(check + "--show all");
  CHECK(has(run.out, "reached by app.Main.main -> app.Others.direct\n"));
  CHECK(has(run.out, "reached by app.Main.detour -> app.Others.viaDetour -> lib.Lib.used\n"));
  CHECK(has(run.out, "Left out: 4 findings in unreachable code."));
  CHECK(has(adopting(check + "--output-format json").out,
            R"("chain": ["app.Main.main", "app.Others.direct"])"));
}

TEST_CASE("What is reachable, and by which chain, does not depend on the threads", "[entry]") {
  std::string check = "classlint app.jar guards -cp lib-2 --entry '*' --output-format json -j ";
  Outcome alone = adopting(check + "1");
  CHECK(has(alone.out, R"("chain": ["app.)"));
  CHECK(adopting(check + "8").out == alone.out);
}

TEST_CASE("An entry point that names nothing is trouble, and hides nothing", "[entry]") {
  for (auto [arguments, complaint] : std::initializer_list<std::pair<std::string, const char *>>{
           {"--entry sound.Sund", "there is no class `sound.Sund`"},
           {"--entry 'other.*'", "there is no class `other.*`"},
           {"--entry auto", "no main class and no service provider"},
           {"--entry sound.Sound --isolate", "cannot go with --isolate"}}) {
    Outcome run = adopting("classlint sound " + arguments);
    CHECK(run.status == 2);
    CHECK(has(run.err, complaint));
    CHECK(has(run.out, "error[missing-supertype]"));
  }
}

} // namespace classlint::testing
