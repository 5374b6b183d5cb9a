// The GitHub Action, and the examples of docs/ci.md.
#include "tests/cli/shell.h"
#include "tests/support/catch.h"

namespace classlint::testing {

/// Runs the script in the demonstration, laid out as Maven would. `example N` prints the page's Nth example.
static Outcome in_maven_project(const std::string &script) {
  return shell("project='" PROJECT_FOLDER R"sh('
    mkdir -p src/main target/dependency .github/workflows temp; git init -q .
    cp -R "$project/tools/demo/app" src/main/java; mv shop target/classes; mv pricing-2.jar target/dependency
    example() { awk -v n="$1" '/^```/ { ++fences; next } fences == 2 * n - 1' "$project/docs/ci.md"; }
    action() { RUNNER_TEMP=$PWD/temp GITHUB_OUTPUT=$PWD/outputs "$project/tools/action/run" "$@"; }
    )sh" + script);
}

TEST_CASE("actionlint accepts the action's steps and the page's workflow", "[.actionlint]") {
  Outcome run = in_maven_project(R"sh(
    mkdir classlint; cp "$project/action.yml" classlint
    job() { printf 'jobs:\n  check:\n    runs-on: ubuntu-latest\n    steps:\n'; }
    { echo 'on: push'; job; { example 1; example 2; } | sed 's|OWNER/classlint@main|./classlint|; s/^/    /'; } \
      >.github/workflows/page.yml
    # actionlint reads the steps of workflows alone, so the action becomes one.
    { printf 'on:\n  workflow_call:\n'
      sed -n '/^inputs:/,/^$/ { s/^/    /; s/\( *\)default:.*/\1type: string/; p; }' classlint/action.yml
      job; sed '1,/^  steps:/d' classlint/action.yml; } >.github/workflows/steps.yml
    "$ACTIONLINT" || exit
    sed -i 's/sarif-file: c/sarif-flie: c/; s/inputs.args/inputs.arg/' .github/workflows/*
    "$ACTIONLINT" -oneline | wc -l
    grep -c 'run:.*{{' classlint/action.yml)sh");
  INFO(run.err);
  CHECK(run.out == "2\n0\n");
}

TEST_CASE("The action annotates the page's example, and writes its SARIF", "[ci]") {
  Outcome run = in_maven_project(R"sh(
    input() { example 1 | sed -n "s/^ *$1: //p"; }
    export INPUT_PATHS="$(input paths)" INPUT_CLASS_PATH="$(input class-path)" INPUT_SARIF_FILE="$(input sarif-file)"
    printf 'output-format = "html"\noutput = "report.html"\n' >classlint.toml
    action locate; test ! -e outputs || exit
    action check >log; echo $?; head -n 1 log | cut -d , -f 1,2
    jq '.runs[0].results | length' "$(example 2 | sed -n 's/^ *sarif_file: //p')")sh");
  CHECK(run.out == "1\n::error file=src/main/java/shop/Checkout.java,line=8\n3\n");
}

TEST_CASE("The action's inputs are data", "[ci]") {
  Outcome run = in_maven_project(R"sh(
    mv shop.jar '@a $(touch ran).jar'; mkdir -p 'x y/z'; mv pricing-1.jar 'x y/z'
    export INPUT_PATHS="$(printf ' @a $(touch ran).jar\r\n\nx y/**/*.jar\n')" INPUT_RELEASE=17
    export INPUT_ARGS='--report "json=a b;`touch ran`"'
    action check && test ! -e ran && ls a*)sh");
  CHECK(run.out == "Checked 6 classes for Java 17: no errors.\na b;`touch ran`\n");
  CHECK(in_maven_project("export INPUT_PATHS='absent/*.jar'; action check").status == 2);
}

TEST_CASE("Without classlint on PATH, the action builds it once for its sources", "[ci]") {
  // The real build takes minutes, so a stand-in for CMake hands over the program under test.
  Outcome run = in_maven_project(R"sh(
    mkdir -p bin copy/tools/action; cp "$project/tools/action/run" copy/tools/action; project=$PWD/copy
    (cd copy; mkdir cmake verifier loader rules; touch CMakeLists.txt; ln -s /bin/true tools/setup)
    printf '#!/bin/sh\n[ "$1" != --build ] || { echo built; install -D "%s" "$2/classlint"; }\n' \
      "$(command -v classlint)" >bin/cmake; chmod +x bin/cmake
    for tool in bash java dirname uname cat find sort xargs sha256sum install sed grep uniq wc; do
      ln -s "$(command -v $tool)" bin
    done
    PATH=$PWD/bin
    action locate; action locate; echo change >copy/rules/new; action locate
    grep '^key=classlint-[0-9a-f]\{64\}$' outputs | uniq | wc -l
    { action build; action build; } | grep -c built
    export INPUT_PATHS=pricing-1.jar; action check)sh");
  INFO(run.err);
  CHECK(starts_with(run.out, "2\n1\nChecked 4 classes"));
}

TEST_CASE("The page's jobs for GitLab and Jenkins write the reports that they name", "[ci]") {
  CHECK(in_maven_project(R"sh(
    sh -c "$(example 3 | sed -n 's/^ *script: //p')" >/dev/null; echo $?
    jq -c '.[2].location' "$(example 3 | sed -n 's/.*codequality: \(.*\)}/\1/p')"
    sh -c "$(example 4 | sed -n 's/^ *sh "\(.*\)"/\1/p')" >/dev/null; echo $?
    xmllint --xpath 'string(//testcase[failure]/@file)' "$(example 4 | sed -n "s/^ *junit '\(.*\)'/\1/p")")sh")
            .out == "1\n"
                    R"({"path":"src/main/java/shop/Invoice.java","lines":{"begin":12}})"
                    "\n1\nsrc/main/java/shop/Checkout.java\n");
}

} // namespace classlint::testing
