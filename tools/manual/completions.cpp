// The tables of the shells' completions. What reads them is in templates/.
#include "tools/manual/manual.h"
#include "tools/manual/values.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::manual {
namespace {

std::string with_backslashes(StringRef text, StringRef special) {
  std::string escaped;
  for (char c : text)
    escaped += special.contains(c) ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string zsh_quoted(StringRef text) {
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string fish_quoted(StringRef text) {
  return "'" + with_backslashes(text, "\\'") + "'";
}

/// The call of the template's function that offers the values.
std::string call_for(const Values &values) {
  std::string call = "_classlint_" + values.kind.str();
  for (const std::string &word : values.words)
    call += " " + word;
  return call;
}

/// The lists of words that every template has, each word as `spell` writes it.
Fields word_fields(function_ref<std::string(const Word &)> spell) {
  auto list = [&](const std::vector<Word> &words) {
    std::string text;
    for (const Word &word : words)
      text += (text.empty() ? "" : " \\\n    ") + spell(word);
    return text;
  };
  return {{"COMMANDS", list(command_words())},
          {"RULES", list(rule_words())},
          {"PHASES", list(phase_words())},
          {"ERRORS", list(error_words())}};
}

/// See `_arguments` in zshcompsys(1). Every option may be repeated.
std::string zsh_specification(StringRef name, const OptionSyntax &option) {
  std::string help = "[" + with_backslashes(option.help, "\\[]:") + "]";
  if (option.placeholder.empty())
    return zsh_quoted("*" + name.str() + help);
  return zsh_quoted(format("*{0}{1}{2}:{3}:{4}", name, name.size() == 2 ? "+" : "=", help,
                           with_backslashes(option.placeholder, ":"),
                           "{" + call_for(values_of(option)) + "}"));
}

std::string fish_completion(const Command &command, const OptionSyntax &option) {
  std::string line = format("complete -c classlint -n '_classlint_is {0}'", key_of(command));
  for (StringRef name : option.names)
    line += (starts_with(name, "--") ? " -l " : name.size() == 2 ? " -s " : " -o ") + name.ltrim('-').str();
  if (!option.placeholder.empty()) {
    Values values = values_of(option);
    line += values.kind == "files" ? " -r -F" : " -x -a '(" + call_for(values) + ")'";
  }
  return line + " -d " + fish_quoted(option.help) + "\n";
}

} // namespace

Fields bash_fields() {
  std::string values, options, operands;
  for (const Command &command : all_commands()) {
    StringRef key = key_of(command);
    options += format("    {0}) _classlint_words", key);
    for (const OptionSyntax &option : syntax_of(command).options) {
      options += " " + llvm::join(option.names, " ");
      if (!option.placeholder.empty())
        values += format("    {0}:{1}) {2} ;;\n", key, llvm::join(option.names, " | " + key.str() + ":"),
                         call_for(values_of(option)));
    }
    options += " ;;\n";
    operands += format("    {0}) {1} ;;\n", key, call_for(operands_of(command)));
  }
  Fields fields = word_fields([](const Word &word) { return word.text; });
  fields.insert(fields.end(), {{"VALUES", values}, {"OPTIONS", options}, {"OPERANDS", operands}});
  return fields;
}

Fields zsh_fields() {
  std::string arguments;
  for (const Command &command : all_commands()) {
    arguments += format("    {0}) _arguments -S", key_of(command));
    for (const OptionSyntax &option : syntax_of(command).options)
      for (const std::string &name : option.names)
        arguments += " \\\n      " + zsh_specification(name, option);
    arguments += " \\\n      '*: :{" + call_for(operands_of(command)) + "}' ;;\n";
  }
  Fields fields = word_fields([](const Word &word) { return zsh_quoted(word.text + ":" + word.meaning); });
  fields.push_back({"ARGUMENTS", arguments});
  return fields;
}

Fields fish_fields() {
  std::string completions;
  for (const Command &command : all_commands()) {
    for (const OptionSyntax &option : syntax_of(command).options)
      completions += fish_completion(command, option);
    if (Values operands = operands_of(command); operands.kind != "files")
      completions += format("complete -c classlint -n '_classlint_is {0}' -f -a '({1})'\n", key_of(command),
                            call_for(operands));
  }
  Fields fields = word_fields([](const Word &word) { return word.text + "\\t" + fish_quoted(word.meaning); });
  fields.push_back({"COMPLETIONS", completions});
  return fields;
}

} // namespace classlint::manual
