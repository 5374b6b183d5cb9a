// The options that say which findings matter.
#include "tools/cli/commands.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

std::string add_selectors(StringRef given, std::vector<std::string> &names) {
  SmallVector<StringRef> items;
  llvm::SplitString(given, items, ", ");
  for (StringRef item : items) {
    if (Result<void> known = check_selector(item); !known)
      return known.error().message;
    names.push_back(item.str());
  }
  return items.empty() ? "the value is empty" : "";
}

} // namespace

void add_rule_options(CommandLine &command_line, Options &options) {
  RuleSelection &rules = options.selection;
  command_line.option("--select", "RULE,...", "Report only these rules or phases, or all",
                      [&rules](StringRef given) {
                        return add_selectors(given, rules.select ? *rules.select : rules.select.emplace());
                      });
  command_line.option("--extend-select", "RULE,...", "Report these too",
                      [&rules](StringRef given) { return add_selectors(given, rules.extend_select); });
  command_line.option("--ignore", "RULE,...", "Do not report these",
                      [&rules](StringRef given) { return add_selectors(given, rules.ignore); });
  command_line.list("--allow-missing", "PATTERN", options.check.allow_missing,
                    "Assume that such absent classes (org.slf4j.*) exist and fit");
}

void add_fail_on_option(CommandLine &command_line, TriageOptions &options) {
  command_line.choice("--fail-on", "SEVERITY", options.fail_on, severity_names(),
                      "The least severity that gives status 1");
}

void add_triage_options(CommandLine &command_line, Options &options) {
  add_rule_options(command_line, options);
  command_line.list("--entry", "CLASS,...", options.triage.entries,
                    "Report only what is reachable from these classes, or from auto");
  command_line.text("--baseline", "FILE", options.triage.baseline, "Leave out the findings that it has");
  command_line.text("--write-baseline", "FILE", options.triage.write_baseline,
                    "Accept this run's findings, and write them to the file");
  add_fail_on_option(command_line, options.triage);
}

} // namespace classlint
