// --report, and what the services rely on in their formats.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/scratch_folder.h"

namespace classlint::testing {

TEST_CASE("Each report of a run is what that format gives alone", "[ci]") {
  for (const char *options : {"", "--release 11,17 --source-path src", "--ignore all"}) {
    Outcome run = shell(std::string("cp -R " PROJECT_FOLDER "/tools/demo/app src; set -- ") + options + R"sh(
      formats='json concise html verdicts sarif full gitlab junit github'
      broken "$@" $(for f in $formats; do echo --report $f=new/folder/$f; done) >first
      cmp first new/folder/full
      for f in $formats; do broken "$@" --output-format $f | cmp - new/folder/$f; done
      ls -A new/folder | wc -l)sh");
    INFO(options << run.err);
    CHECK(run.out == "9\n");
    CHECK(run.err.empty());
  }
}

TEST_CASE("A report replaces no other file of the run", "[ci]") {
  for (auto [script, complaint] : std::initializer_list<std::pair<const char *, const char *>>{
           {"broken --report sarif=shop.jar", "would replace this file of classes"},
           {"broken --report sarif=pricing-1.jar", "would replace this file of classes"},
           {"broken --report json=a/r --report sarif=./a/b/../r", "would replace another report"},
           {"ln -s . here; broken -o r --report sarif=here/r", "would replace another report"},
           {"broken --report json=r >r", "would replace another report"},
           {"broken --write-baseline b --report junit=b", "would replace the baseline"},
           {"touch classlint.toml; broken --report junit=classlint.toml", "would replace the configuration"},
           {"broken --report json=-", "two reports would go to standard output"},
           {"broken --report sarif", "expected FORMAT=FILE"},
           {"broken --report sarf=r", "did you mean `sarif`?"}}) {
    Outcome run =
        shell(std::string("cksum *.jar >../sums; ") + script + "; echo $?; cksum *.jar | cmp - ../sums");
    INFO(script << '\n' << run.err);
    CHECK(run.out == "2\n");
    CHECK(has(run.err, complaint));
  }
  CHECK(shell("echo [= >classlint.toml; broken --report junit=classlint.toml; cat classlint.toml").out ==
        "[=\n");
  CHECK(shell("broken -o /dev/null --report json=/dev/null").status == 1);
}

TEST_CASE("A report that cannot be written does not stop the others", "[ci]") {
  Outcome run = shell("broken -o /dev/null --report json=shop.jar/r --report gitlab=r; echo $?; jq length r");
  CHECK(run.out == "2\n3\n");
  CHECK(has(run.err, "shop.jar/r: cannot write"));
}

TEST_CASE("A run that lacks memory says so, and leaves no older report", "[.][memory]") {
  // The least limit that suffices is found by halving. Each one that is tried must end well.
  Outcome run = shell(R"sh(
    low=20000 high=4000000
    while [ $((high - low)) -gt 50 ]; do
      limit=$(((low + high) / 2))
      echo older >r
      (ulimit -v $limit; broken --report gitlab=r >/dev/null)
      case $?:$(jq -r '.[0].check_name' r) in
        2:incomplete-check) low=$limit ;;
        1:[a-z]*) high=$limit ;;
        *) echo "wrong at $limit"; exit ;;
      esac
    done
    { printf '\3\377\377\377'; head -c 67108863 /dev/zero; } | (ulimit -v $((high + 20000)); classlint stream -j 1)
    echo $?)sh");
  INFO(run.err);
  CHECK(run.out == "2\n");
  CHECK(ends_with(run.err, "classlint: out of memory\n"));
}

TEST_CASE("The configuration names reports and sources, from its own folder", "[ci]") {
  std::string start = "cp -R " PROJECT_FOLDER "/tools/demo/app code; cat >classlint.toml <<END\n"
                      "inputs = 'shop.jar'\nclass-path = 'pricing-2.jar'\nsource-path = ['absent', 'code']\n"
                      "[report]\ngitlab = 'r/quality.json'\nEND\ncd shop; ";
  CHECK(has(shell(start + "classlint").out, "(../code/shop/Invoice.java:8) in long amount"));
  CHECK(shell(start + "classlint >/dev/null; ls ../r").out == "quality.json\n");
  CHECK(shell(start + "classlint --report junit=../r/x >/dev/null; ls ../r").out == "x\n");
  CHECK(has(shell("echo \"report = {sarf = 'x'}\" >classlint.toml; broken").err, "classlint.toml:1: "));
}

static const std::string all_services =
    " -o /dev/null --report sarif=sarif --report junit=junit --report github=github --report gitlab=gitlab\n";

TEST_CASE("A clean run, a faulty one and an incomplete one look different to every service", "[ci]") {
  auto seen = [](const std::string &command) {
    return shell(command + all_services + R"sh(
      jq -j '.runs[0] | .invocations[0].executionSuccessful, " ", (.results | length), ", "' sarif
      xmllint --xpath 'concat(/testsuite/@tests = count(//testcase), " ", /testsuite/@failures, count(//failure),
        " ", /testsuite/@errors, count(//error), " ", /testsuite/@skipped, count(//skipped))' junit | tr -d '\n'
      echo ", $(grep -c '^::error ' github),$(jq -j '.[] | " ", .severity' gitlab)")sh")
        .out;
  };
  CHECK(seen("classlint shop.jar -cp pricing-1.jar") == "true 0, true 00 00 00, 0,\n");
  CHECK(seen("broken") == "true 3, true 33 00 00, 3, critical critical critical\n");
  std::string warning =
      "echo \"severity = {missing-class = 'warning'}\" >classlint.toml; broken --select missing-class";
  CHECK(seen(warning) == "true 1, true 00 00 11, 0, minor\n");
  CHECK(seen(warning + " --fail-on warning") == "true 1, true 11 00 00, 0, minor\n");
  for (const char *incomplete : {"classlint pricing-1.jar absent.jar", "broken --jdk absent", "classlint",
                                 "echo [= >classlint.toml; broken"}) {
    INFO(incomplete);
    CHECK(seen(incomplete) == "false 1, true 00 11 00, 1, blocker\n");
  }
}

TEST_CASE("SARIF has what code scanning needs, and encodes its paths", "[ci]") {
  Outcome run = shell("mkdir 'a b'; mv shop.jar 'a b/é#%:.jar'; classlint 'a b' -cp pricing-2.jar" +
                      all_services + R"sh(
    jq -r '.version, (.runs[0] | .tool.driver as $tool | .results[] | $tool.rules[.ruleIndex] as $rule
      | select($rule.id == .ruleId and $tool.name == "classlint" and .level == "error")
      | select([$rule.shortDescription.text, $rule.fullDescription.text, $rule.help.text, $rule.help.markdown,
                .message.text, .partialFingerprints.primaryLocationLineHash] | all(length > 10))
      | .locations[0].physicalLocation | "\(.artifactLocation.uri) \(.region.startLine)")' sarif
    head -n 1 github | cut -d , -f 1)sh");
  std::string place = "a%20b/%C3%A9%23%25%3A.jar 1\n";
  CHECK(run.out == "2.1.0\n" + place + place + place + "::error file=a b/é#%25%3A.jar\n");
}

TEST_CASE("Fingerprints are unique, and outlast moved lines, folders and versions", "[ci]") {
  auto fingerprints = [](const std::string &folder, uint16_t line, size_t padding) {
    ClassBuilder user("p/User");
    std::string call = "\xB8" + big_endian(user.method_ref("q/Gone", "run", "()V"), 2);
    user.method("twice", "()V", {.code = std::string(padding, '\0') + call + call + "\xB1", .line = line});
    ScratchFolder scratch;
    scratch.write(folder + "/p/User.class", user.build());
    return shell("classlint " + folder + all_services + R"sh(jq -r '.[].fingerprint' gitlab
      jq -r '.runs[0].results[].partialFingerprints["classlint/v1"]' sarif)sh",
                 scratch.path().c_str())
        .out;
  };
  // A change of these would close and reopen every alert of every user.
  std::string expected = "23e688d01c66bada\n1d0bd6105d896c97\n";
  CHECK(fingerprints("build/app-1.0", 3, 0) == expected + expected);
  CHECK(fingerprints("target/app-2.1", 40, 5) == expected + expected);
}

TEST_CASE("No name from a class file is markup or a command to a service", "[ci]") {
  ClassBuilder user("p/User");
  std::string name = "q/x\n::warning::%0A,<&\"{0}\1\xEF\xBF\xBF";
  user.method("run", "()V", {"\xB8" + big_endian(user.method_ref(name, "run", "()V"), 2) + "\xB1"});
  ScratchFolder scratch;
  scratch.write("p/User.class", user.build());
  auto output = [&](const std::string &query) {
    return shell("classlint . '##[x](y)'" + all_services + query, scratch.path().c_str());
  };
  std::string shown = R"(`q.x\u000a::warning::%0A,<&"{0}\u0001\uffff`)";
  CHECK(starts_with(output("xmllint --xpath 'string(//failure/@message)' junit").out, shown));
  CHECK(starts_with(output("jq -r '.[1].description' gitlab").out, shown));
  std::string sarif = output("jq -r '.runs[0].results[].message.text' sarif").out;
  CHECK(has(sarif, "{{0}}"));
  CHECK_FALSE(has(sarif, "]("));
  Outcome github = output("cat github");
  CHECK(StringRef(github.out).count('\n') == 3);
  CHECK(has(github.out,
            "\n::error file=p/User.class,title=classlint (missing-class)::`q.x\\u000a::warning::%250A,"));
  CHECK(starts_with(github.err, "classlint: ##\\u005bx]"));
}

} // namespace classlint::testing
