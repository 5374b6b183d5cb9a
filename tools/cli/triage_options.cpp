// The options that say which findings matter, and the configuration under the command line.
#include "tools/cli/commands.h"
#include "tools/driver/configuration.h"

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

template <class List>
void drop_if_given(List &configured, const List &given) {
  if (!given.empty())
    configured.clear();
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

void add_configuration_options(CommandLine &command_line, ConfigurationChoice &choice) {
  command_line.text("--config", "FILE", choice.file,
                    "The configuration (default: the nearest classlint.toml)");
  command_line.flag("--no-config", choice.is_off, "Read no configuration");
}

Result<void> configure(const ConfigurationChoice &choice, Options &options,
                       function_ref<void()> parse_again) {
  if (choice.is_off && !choice.file.empty())
    return problem("", "give either --config or --no-config");
  if (std::string file = choice.is_off || !choice.file.empty() ? choice.file : find_configuration();
      !file.empty()) {
    Options given = std::exchange(options, {});
    TRY(read_configuration(file, options));
    if (!given.check.inputs.empty())
      options.check.inputs = given.check.inputs;
    drop_if_given(options.check.class_path, given.check.class_path);
    drop_if_given(options.check.module_path, given.check.module_path);
    drop_if_given(options.check.add_reads, given.check.add_reads);
    drop_if_given(options.check.add_exports, given.check.add_exports);
    drop_if_given(options.check.add_modules, given.check.add_modules);
    drop_if_given(options.report.show, given.report.show);
    drop_if_given(options.triage.entries, given.triage.entries);
    drop_if_given(options.report_files, given.report_files);
    drop_if_given(options.source_path, given.source_path);
    parse_again();
  }
  std::exchange(options.selection, {}).apply_to(options.check.rules);
  return {};
}

} // namespace classlint
