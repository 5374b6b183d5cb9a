// classlint.toml and the choice of rules, on the classes of tools/demo.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "verifier/base/pattern.h"

namespace classlint::testing {

static Outcome configured(const std::string &toml, const std::string &script = "broken") {
  return shell("cat >classlint.toml <<'END'\n" + toml + "\nEND\n" + script);
}

TEST_CASE("Patterns match whole names", "[configuration]") {
  CHECK(matches_wildcards("hive-*.jar", "hive-2.jar"));
  CHECK(matches_wildcards("*a*b**", "xxaxb"));
  CHECK(!matches_wildcards("*a*b*", "ba"));
  CHECK(!matches_wildcards("ab*ba", "aba"));
  ClassPatterns patterns({"org.slf4j.*", "p.C"});
  CHECK(patterns.find("org/slf4j/spi/A") == 0U);
  CHECK(patterns.find("p/C$Inner") == 1U);
  CHECK(!patterns.find("org/slf4jx/A"));
  CHECK(!patterns.find("p/Cat"));
}

TEST_CASE("The nearest configuration is read, with paths from its folder, under the flags",
          "[configuration]") {
  std::string toml =
      "inputs = ['shop.jar']\nclass-path = 'pricing-2.jar'\noutput-format = 'concise'\njobs = 1";
  CHECK(starts_with(configured(toml, "cd shop/shop; classlint").out, "../../shop.jar!/shop/"));
  CHECK(configured(toml, "cd shop; classlint -cp ../pricing-1.jar").status == 0);
  CHECK(has(configured(toml, "classlint pricing-1.jar --output-format json").out, R"("classes": 4,)"));
  CHECK(has(configured(toml, "classlint --no-config").err, "no input"));
  CHECK(configured(toml, "mv classlint.toml x; cd ..; classlint --config work/x").status == 1);
  CHECK(
      configured(toml, "echo \"until = 'load'\" >shop/classlint.toml; cd shop; classlint . -cp ../pricing-2")
          .status == 0);
  CHECK(configured("until = 'load'", "broken --until verify").status == 1);
  CHECK(shell(R"(printf '\357\273\277until = "load"\r\n' >classlint.toml; broken)").status == 0);
  CHECK(has(shell("broken --config absent").err, "absent: cannot read this configuration file"));
}

TEST_CASE("A fault in the configuration gets its line", "[configuration]") {
  for (auto [toml, complaint] : std::initializer_list<std::pair<const char *, const char *>>{
           {"\nclasspath = []", "toml:2: unknown key `classpath`; did you mean `class-path`?"},
           {"ignore = [\n'lint',\n'missing-metod']",
            "toml:3: there is no rule `missing-metod`; did you mean `missing-method`?"},
           {"[severity]\nmissing-clas = 'note'", "toml:2: there is no rule `missing-clas`; did you mean"},
           {"[severity]\nmissing-class = 'warn'", "did you mean `warning`?"},
           {"[severity]\nlint = 'note'", "toml:2: `[severity]` takes single rules"},
           {"severity = 1", "toml:1: `severity` must be a table"},
           {"release = '17'", "toml:1: `release` must be a whole number"},
           {"isolate = 'yes'", "toml:1: `isolate` must be true or false"},
           {"inputs = [1]", "toml:1: `inputs` must be text"},
           {"jdk = ''", "toml:1: `jdk` has an empty value"},
           {"\n[[suppress]]\nclasses = ['a.*']", "toml:2: `[[suppress]]` needs a `reason`"},
           {"[[suppress]]\nreason = 'x'", "toml:1: `[[suppress]]` needs `classes` or `jars`"},
           {"write-baseline = 'b'", "toml:1: `write-baseline` here would make every run pass"},
           {"\n[=", "toml:2: this is not valid TOML"}}) {
    Outcome run = configured(toml);
    INFO(toml << '\n' << run.err);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(has(run.err, complaint));
  }
}

TEST_CASE("Rules are chosen by name or phase, and the rest is counted", "[configuration]") {
  CHECK(has(shell("broken --select missing-method").out,
            ": 1 error; 2 classes can fail on the JVM. Left out: 2 findings of ignored rules."));
  CHECK(shell("broken --ignore verify,resolve").status == 0);
  CHECK(has(shell("broken --ignore resolve --extend-select missing-class --output-format json").out,
            R"("ignored": 1,)"));
  CHECK(has(configured("ignore = ['all']", "broken --extend-select verify").out, ": 1 error;"));
  CHECK(has(configured("ignore = ['verify']", "broken --select all").out, ": 3 errors"));
  CHECK(has(shell("broken --ignore all --output-format verdicts").out, "\tVerifyError\t"));
  CHECK(has(shell("broken --ignore all --output-format html").out, "Left out: 3 findings"));
  CHECK(has(shell("broken --ignore verfy").err, "did you mean `verify`?"));
}

TEST_CASE("Severities and --fail-on decide the status", "[configuration]") {
  std::string toml = "select = ['missing-method']\n[severity]\nmissing-method = 'warning'";
  CHECK(configured(toml).status == 0);
  CHECK(configured(toml, "broken --fail-on warning").status == 1);
  CHECK(configured("fail-on = 'note'\n" + toml).status == 1);
}

TEST_CASE("A suppression covers what matches all of its lists", "[configuration]") {
  for (auto [lists, count] : std::initializer_list<std::pair<const char *, const char *>>{
           {"classes = ['shop.*']", "3"},
           {"classes = ['shop.Checkout']", "1"},
           {"jars = ['sh*.jar']\nrules = ['resolve']", "2"},
           {"jars = ['work/shop.jar']", "3"},
           {"jars = ['work*']", "0"},
           {"jars = ['other.jar']\nclasses = ['shop.*']", "0"}}) {
    INFO(lists);
    CHECK(has(configured(std::string("[[suppress]]\nreason = 'known'\n") + lists,
                         "classlint ../work/shop.jar -cp pricing-2.jar --output-format json")
                  .out,
              std::string(R"("suppressed": )") + count));
  }
}

} // namespace classlint::testing
