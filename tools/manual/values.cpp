#include "tools/manual/values.h"

#include "rules/catalogue/catalogue.h"

#include <llvm/ADT/StringSwitch.h>

namespace classlint::manual {

Values values_of(const OptionSyntax &option) {
  if (!option.words.empty())
    return {"words", option.words};
  if (option.placeholder == "FORMAT=FILE") {
    std::vector<StringRef> formats = output_format_names();
    return {"reports", {formats.begin(), formats.end()}};
  }
  return {llvm::StringSwitch<StringRef>(option.placeholder)
              .Case("FILE", "files")
              .Cases("HOME", "FOLDER", "folders")
              .Case("PATH", "paths")
              .Case("RULE,...", "selectors")
              .Case("CAUSE,...", "causes")
              .Default("nothing")};
}

Values operands_of(const Command &command) {
  return {command.operands.contains("INPUT")  ? "files"
          : command.operands.contains("RULE") ? "topics"
                                              : "nothing"};
}

std::vector<Word> rule_words() {
  std::vector<Word> words;
  for (const RuleInfo &rule : all_rules())
    words.push_back({rule.name.str(), summary_of(rule.rule).str()});
  return words;
}

std::vector<Word> phase_words() {
  std::vector<Word> words;
  for (StringRef phase : phase_names())
    words.push_back({phase.str(), "The rules of this phase"});
  return words;
}

std::vector<Word> error_words() {
  std::vector<Word> words;
  for (const RuleInfo &rule : all_rules())
    if (rule.error != JvmError::None &&
        llvm::none_of(words, [&](const Word &word) { return word.text == name_of(rule.error); }))
      words.push_back({name_of(rule.error).str(), "The rules behind this error"});
  return words;
}

std::vector<Word> command_words() {
  std::vector<Word> words;
  for (const Command &command : all_commands().drop_front())
    words.push_back({command.name.str(), command.summary.str()});
  return words;
}

StringRef key_of(const Command &command) {
  return command.name.empty() ? "check" : StringRef(command.name);
}

Syntax syntax_of(const Command &command) {
  return CommandLine::syntax_of([&] { command.run({}); });
}

} // namespace classlint::manual
