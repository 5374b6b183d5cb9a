#include "rules/catalogue/catalogue.h"
#include "tools/cli/commands.h"
#include "tools/driver/suggestion.h"
#include "tools/report/terminal.h"

namespace classlint {
namespace {

void write_rule_list(llvm::raw_ostream &out, ArrayRef<RuleInfo> rules) {
  std::vector<const RuleInfo *> sorted;
  for (const RuleInfo &rule : rules)
    sorted.push_back(&rule);
  llvm::stable_sort(sorted, [](const RuleInfo *a, const RuleInfo *b) { return a->phase < b->phase; });
  for (size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i]->phase != sorted[i - 1]->phase)
      out << Painted{Tone::Strong, name_of(sorted[i]->phase)} << '\n';
    out << format("  {0,-26} {1}\n", name_of(sorted[i]->rule), summary_of(sorted[i]->rule));
  }
  out << "\n`classlint explain RULE` prints a rule's page.\n";
}

void write_rule_page(llvm::raw_ostream &out, Rule rule) {
  out << Painted{Tone::Strong, name_of(rule)} << "\n\n" << page_of(rule);
}

} // namespace

ExitStatus explain_command(ArrayRef<std::string> arguments) {
  Destination destination;
  CommandLine command_line(
      "Usage:\n"
      "  classlint explain         List the rules\n"
      "  classlint explain RULE    Print a rule's page\n"
      "  classlint explain ERROR   List the rules behind an error, such as VerifyError\n");
  add_destination_options(command_line, destination);
  auto operands = command_line.parse(arguments);
  if (!operands)
    return operands.error();
  if (operands->size() > 1)
    return usage_error("`explain` takes one rule");
  StringRef name = operands->empty() ? StringRef() : operands->front();
  if (std::optional<Rule> rule = find_rule(name))
    return write_output(destination, [&](llvm::raw_ostream &out) { write_rule_page(out, *rule); });

  std::vector<RuleInfo> listed;
  std::vector<StringRef> names;
  for (const RuleInfo &rule : all_rules()) {
    names.push_back(rule.name);
    if (name.empty() ||
        (rule.error != JvmError::None && name.substr(name.rfind('.') + 1) == name_of(rule.error)))
      listed.push_back(rule);
  }
  if (!listed.empty())
    return write_output(destination, [&](llvm::raw_ostream &out) { write_rule_list(out, listed); });
  std::string hint = suggestion_for(name, names);
  return complain({"", format("there is no rule `{0}`{1}", name,
                              hint.empty() ? "; `classlint explain` lists them" : hint)});
}

} // namespace classlint
