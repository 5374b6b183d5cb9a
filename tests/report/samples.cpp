#include "tests/report/samples.h"

#include "verifier/base/text.h"

namespace classlint::testing {

using Stack = std::vector<std::string>;

Finding wrong_operand() {
  Finding finding(Rule::OperandType, "expected `Number`, found `Object`");
  finding.file = "app.jar!/demo/Pick.class";
  finding.class_name = "demo/Pick";
  finding.method = "one(Z)Ljava/lang/Number;";
  finding.offset = 15;
  finding.opcode = "areturn";
  finding.source = "Pick.java";
  finding.line = 7;
  finding.mismatch = {Mismatch::Place::Stack, 0, "Number", "Object"};
  finding.related = {{8, "jumps here with `Integer`"}};
  finding.notes = {"`Object` comes from the stack map frame at 15"};
  finding.help = "recompute the frames with the full class path";
  finding.listing =
      std::make_shared<Listing>(Listing{{0, "iload_0", Stack{}, {}, 7},
                                        {1, "ifeq 11", Stack{"int"}, {11}, 7},
                                        {4, "iconst_1", Stack{}, {}, 7},
                                        {5, "invokestatic Integer.valueOf(int)", Stack{"int"}, {}, 7},
                                        {8, "goto 15", Stack{"Integer"}, {15}, 7},
                                        {11, "lconst_1", Stack{}, {}, 7},
                                        {12, "invokestatic Long.valueOf(long)", Stack{"long"}, {}, 7},
                                        {15, "areturn", Stack{"Object"}, {}, 7}});
  return finding;
}

Finding use_of_missing(StringRef missing, StringRef user, StringRef jar) {
  Finding finding(Rule::MissingClass, format("no class `{0}`", java_class_name(missing)));
  finding.file = format("{0}!/{1}.class", jar, user);
  finding.class_name = user.str();
  finding.method = "run()V";
  finding.offset = 3;
  finding.opcode = "new";
  finding.target = finding.missing_class = missing.str();
  return finding;
}

Finding finding_full_of(StringRef text) {
  Finding finding = wrong_operand();
  finding.missing_class = "p/";
  auto listing = std::make_shared<Listing>(*finding.listing);
  finding.listing = listing;
  ListedInstruction &fault = listing->back();
  for (std::string *field : {&finding.message, &finding.file, &finding.class_name, &finding.method,
                             &finding.source, &finding.target, &finding.missing_class, &finding.path,
                             &finding.mismatch->expected, &finding.mismatch->found, &finding.related[0].label,
                             &finding.notes.front(), &finding.help, &fault.text, &fault.stack->front()})
    *field += text;
  return finding;
}

std::vector<Finding> many_findings(size_t count) {
  std::vector<Finding> findings;
  for (size_t i = 0; i < count; ++i) {
    std::string user = format("app/User{0}", i), jar = format("lib/part{0}.jar", i % 7);
    if (i % 10 != 9) {
      findings.push_back(use_of_missing(format("org/lib{0}/Type{1}", i / 10 % 40, i % 3), user, jar));
      continue;
    }
    findings.push_back(wrong_operand());
    findings.back().file = format("{0}!/{1}.class", jar, user);
  }
  return findings;
}

Results results_of(llvm::MutableArrayRef<Finding> findings) {
  Summary summary{.classes = 20, .release = 17};
  summary.count(findings);
  return {findings, {}, summary, [findings](VerdictVisitor visit) {
            visit("Sound.class", JvmError::None, {});
            for (const Finding &finding : findings)
              visit(finding.file, finding.error, finding.rule);
          }};
}

std::string report_of(std::vector<Finding> findings, const ReportOptions &options, bool colored) {
  Results results = results_of(findings);
  for (const Finding &finding : findings) {
    results.places.push_back(
        {finding.source.empty() ? finding.file : finding.source, finding.line.value_or(0)});
    results.fingerprints.push_back(results.fingerprints.size());
  }
  std::string text;
  llvm::raw_string_ostream out(text);
  out.enable_colors(colored);
  write_report(out, results, plan_report(results, options), options.format);
  return text;
}

} // namespace classlint::testing
