// The manual page, in the macros of man(7).
#include "tools/manual/manual.h"
#include "tools/manual/values.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::manual {
namespace {

/// Text that prints as it is, so that it can be copied into a shell. Markdown's code spans become bold.
std::string roff(StringRef text) {
  std::string escaped = starts_with(text, ".") ? "\\&" : "";
  bool is_code = false;
  for (char c : text)
    if (c == '`')
      escaped += (is_code = !is_code) ? "\\fB" : "\\fR";
    else
      escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string synopsis_of(const Command &command) {
  std::string name = StringRef("classlint " + command.name.str()).rtrim().str();
  return format("\\fB{0}\\fR {1}{2}", name, command.name.empty() ? "" : "[OPTIONS]",
                (command.name.empty() || command.operands.empty() ? "" : " ") + roff(command.operands));
}

std::string spellings_of(const OptionSyntax &option) {
  return "\\fB" + roff(llvm::join(option.names, ", ")) + "\\fR";
}

std::string entry_of(const OptionSyntax &option) {
  std::string value = option.placeholder.empty() ? "" : " \\fI" + roff(option.placeholder) + "\\fR";
  return format(".TP\n{0}{1}\n{2}.\n", spellings_of(option), value, roff(option.help));
}

/// The indented lines of the text that closes `--help`.
std::string examples_of(const Syntax &syntax) {
  std::string lines;
  for (StringRef line : llvm::split(syntax.closing, '\n'))
    if (starts_with(line, "  "))
      lines += roff(line.drop_front(2)) + "\n";
  return lines;
}

/// The options that are the same for the check are only named.
std::string section_of(const Command &command, const Syntax &check) {
  std::string own;
  std::vector<std::string> shared;
  for (const OptionSyntax &option : syntax_of(command).options)
    if (llvm::is_contained(check.options, option))
      shared.push_back("\\fB" + roff(option.names.back()) + "\\fR");
    else
      own += entry_of(option);
  return format(".SS {0}\n{1}.\n{2}.PP\nAs above:\n{3}.\n", command.name, roff(command.summary), own,
                llvm::join(shared, ",\n"));
}

} // namespace

Fields page_fields() {
  Syntax check = syntax_of(all_commands().front());
  std::vector<std::string> synopses;
  std::string options, commands, examples, rules;
  for (const OptionSyntax &option : check.options)
    options += entry_of(option);
  for (const Command &command : all_commands()) {
    synopses.push_back(synopsis_of(command));
    examples += examples_of(syntax_of(command));
    if (!command.name.empty())
      commands += section_of(command, check);
  }
  for (const Word &rule : rule_words())
    rules += format(".TP\n.B {0}\n{1}\n", roff(rule.text), roff(rule.meaning));
  return {{"SYNOPSIS", llvm::join(synopses, "\n.br\n")},
          {"OPTIONS", options},
          {"COMMANDS", commands},
          {"EXAMPLES", examples},
          {"RULES", rules}};
}

} // namespace classlint::manual
