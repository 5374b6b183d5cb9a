#include "tests/report/samples.h"
#include "tests/support/catch.h"

namespace classlint::testing {

static std::vector<Finding> mixed_findings() {
  return {use_of_missing("org/log/Logger", "a/A"), wrong_operand(), use_of_missing("org/log/Logger", "a/B"),
          use_of_missing("org/log/Level", "a/B"), use_of_missing("org/xml/Node", "a/C")};
}

TEST_CASE("A clean run is one line") {
  CHECK(report_of({}) == "Checked 20 classes for Java 17: no errors.\n");
  CHECK(report_of({}, {OutputFormat::Concise}) == report_of({}));
}

TEST_CASE("The summary counts each severity, and admits to problems") {
  std::vector<Finding> findings{{Rule::BadMagic, ""}, {Rule::HiddenClass, ""}, {Rule::IgnoredVersions, ""}};
  std::vector<Problem> problems{{"a.jar", "damaged"}};
  Results results = results_of(findings);
  results.problems = problems;
  results.summary.failing_classes = 2;
  CHECK(describe(results) ==
        "Checked 20 classes for Java 17: 1 error, 1 warning and 1 note; 2 classes can fail "
        "on the JVM. The check is incomplete: it met 1 problem.");
}

TEST_CASE("verdicts has three columns") {
  CHECK(report_of({wrong_operand()}, {OutputFormat::Verdicts}) ==
        "Sound.class\tOK\t\napp.jar!/demo/Pick.class\tVerifyError\toperand-type\n");
}

TEST_CASE("concise has one line for a missing package, and one for each other finding") {
  CHECK(
      report_of(mixed_findings(), {OutputFormat::Concise}) ==
      "app.jar!/a/A.class: run@3: error[missing-class] no class `org.log.Logger` (NoClassDefFoundError); "
      "and 2 more uses of 2 classes of that package\n"
      "app.jar!/demo/Pick.class: Pick.java:7: one@15: error[operand-type] expected `Number`, found `Object` "
      "(VerifyError)\n"
      "app.jar!/a/C.class: run@3: error[missing-class] no class `org.xml.Node` (NoClassDefFoundError)\n"
      "Checked 20 classes for Java 17: 5 errors.\n");
}

TEST_CASE("json has every key, null where it does not apply") {
  CHECK(report_of({wrong_operand(), {Rule::IgnoredVersions, "m"}}, {OutputFormat::Json}) ==
        R"({"version": 1, "summary": {"release": 17, "releases": [17], )"
        R"("classes": 20, "failing_classes": 0, "errors": 1, )"
        R"("warnings": 0, "notes": 1, "ignored": 0, "suppressed": 0, "unreachable": 0, )"
        R"("baselined": 0, "stale": 0, "assumed": [], "problems": []}, "findings": [)"
        "\n  "
        R"({"rule": "operand-type", "severity": "error", "phase": "verify", )"
        R"("message": "expected `Number`, found `Object`", "error": "VerifyError", )"
        R"("file": "app.jar!/demo/Pick.class", "class": "demo/Pick", "method": "one(Z)Ljava/lang/Number;", )"
        R"("offset": 15, "opcode": "areturn", "source": "Pick.java", "line": 7, "target": null, )"
        R"("related": [{"offset": 8, "label": "jumps here with `Integer`"}], )"
        R"("help": "recompute the frames with the full class path", "releases": [17]},)"
        "\n  "
        R"({"rule": "ignored-versions", "severity": "note", "phase": "lint", "message": "m", "error": null, )"
        R"("file": null, "class": null, "method": null, "offset": null, "opcode": null, "source": null, )"
        R"("line": null, "target": null, "related": [], "help": null, "releases": [17]})"
        "\n]}\n");
}

TEST_CASE("json turns modified UTF-8 into the characters that it stands for") {
  Finding finding(Rule::BadMagic, "\"\\\xC0\x80\xC3\xA9\xED\xA0\xBD\xED\xB8\x80\xED\xA0\xBD\xFF");
  CHECK(StringRef(report_of({finding}, {OutputFormat::Json}))
            .contains(R"("message": "\"\\\u0000\u00e9\ud83d\ude00\ufffd\ufffd")"));
}

TEST_CASE("Hostile names stay text in every format") {
  std::string hostile = "\x1b[2J\nforged\t\r\xFF\xE2\x80\xAE\xC2\x9B";
  for (size_t index = 0; index < output_format_names().size(); ++index) {
    INFO(output_format_names()[index].str());
    std::vector<Finding> findings = many_findings(20);
    for (int i = 0; i < 60; ++i)
      findings.push_back(finding_full_of(format("{0}{1}/{2}", hostile, i % 30, i)));
    std::string text = report_of(findings, {static_cast<OutputFormat>(index)});
    CHECK(StringRef(text).contains("forged"));
    CHECK_FALSE(StringRef(text).contains("\nforged"));
    CHECK_FALSE(StringRef(text).contains("forged\t"));
    CHECK(llvm::all_of(text, [](char c) { return c == '\n' || c == '\t' || (c >= ' ' && c <= '~'); }));
  }
}

TEST_CASE("full gives one diagnostic for a missing package, the largest first") {
  std::string text = report_of(mixed_findings());
  CHECK(StringRef(text).split("\n\n").first.str() ==
        R"(error[missing-class]: no class `org.log.Logger` (NoClassDefFoundError)
  --> app.jar!/a/A.class in void run()
   |
 3 | new org.log.Logger
   |     ^^^^^^^^^^^^^^
   = note: 2 classes of package `org.log` are missing: `Logger` and `Level`
   = also: a.B.run
   = also: 1 more place; 3 in all, in 2 classes)");
  CHECK(StringRef(text).count("error[") == 3);
  CHECK(StringRef(text).contains("--show all"));
}

TEST_CASE("The finding that takes most classes down leads its group") {
  std::vector<Finding> findings = mixed_findings();
  findings[3].takes_down = 4;
  CHECK(group_by_cause(findings).front().groups.front().lead == &findings[3]);
}

TEST_CASE("full keeps thousands of findings to a few screens, and accounts for them all") {
  std::vector<Finding> findings = many_findings(4000);
  findings.emplace_back(Rule::BadMagic, "a rare fault");
  std::string text = report_of(findings);
  CHECK(StringRef(text).count('\n') < 150);
  CHECK(StringRef(text).contains("a rare fault"));
  CHECK(StringRef(text).contains("\n    399  error   operand-type  in part5.jar and 6 more\n"
                                 "     90  error   org.lib8.*    missing; used in part4.jar and 6 more\n"));
  CHECK(StringRef(text).contains("\n   1620  of 18 other causes\n"));
  CHECK(StringRef(text).contains("\n3279 more findings:\n")); // Less 8 packages of 90, and 2 others.
  CHECK(plan_report(results_of(findings), {}).detailed.size() == 10);
}

TEST_CASE("full lists a few left over line by line, and errors come before warnings") {
  std::vector<Finding> findings(12, wrong_operand());
  findings.front().severity = Severity::Warning;
  std::string text = report_of(findings);
  CHECK(StringRef(text).count("error[operand-type]:") == 10);
  CHECK(StringRef(text).contains("2 more findings:\napp.jar!/demo/Pick.class: Pick.java:7: one@15: error["));
  CHECK(StringRef(text).contains("one@15: warning["));
}

TEST_CASE("A hint holds no name that a shell would act on") {
  std::vector<Finding> findings;
  for (int i = 0; i < 11; ++i)
    findings.push_back(use_of_missing(format("p{0}/A'`id`", i), "a/A"));
  CHECK(StringRef(report_of(findings)).contains("`--show 'missing-class'`"));
}

TEST_CASE("--show prints each finding of a cause") {
  auto shown = [](const std::vector<std::string> &causes) {
    size_t count = StringRef(report_of(mixed_findings(), {OutputFormat::Full, causes})).count("error[");
    CHECK(StringRef(report_of(mixed_findings(), {OutputFormat::Concise, causes})).count("error[") == count);
    return count;
  };
  CHECK(shown({"all"}) == 5);
  CHECK(shown({"org.log.*"}) == 3);
  CHECK(shown({"org.*"}) == 4);
  CHECK(shown({"org.log.Level", "operand-type"}) == 2);
  CHECK(shown({"org.lo.*"}) == 0);
  CHECK(report_of(mixed_findings(), {OutputFormat::Full, {"typo"}}) ==
        "No finding has a cause that --show names.\nChecked 20 classes for Java 17: 5 errors.\n");
}

TEST_CASE("Only what a format prints in detail is to be explained") {
  std::vector<Finding> findings = mixed_findings();
  auto detailed = [&](OutputFormat chosen) {
    return plan_report(results_of(findings), {chosen}).detailed.size();
  };
  CHECK(detailed(OutputFormat::Verdicts) == 0);
  CHECK(detailed(OutputFormat::Concise) == 0);
  CHECK(detailed(OutputFormat::Full) == 3);
  CHECK(detailed(OutputFormat::Html) == 5);
}

TEST_CASE("Colour changes nothing but colour") {
  std::string colored = report_of(mixed_findings(), {}, true), plain;
  CHECK(StringRef(colored).contains("31merror[operand-type]"));
  for (StringRef rest = colored; !rest.empty();) {
    auto [text, sequence] = rest.split('\x1b');
    plain += text;
    rest = sequence.split('m').second;
  }
  CHECK(plain == report_of(mixed_findings()));
}

} // namespace classlint::testing
