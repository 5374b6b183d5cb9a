// What a shell can offer for an option's value or a command's operand.
#pragma once

#include "tools/cli/commands.h"

namespace classlint::manual {

/// The shells' templates have a function for each kind, named after it.
struct Values {
  /// `nothing`, `words`, `files` or `folders`; `paths`, with colons between; `selectors` or `causes`, with
  /// commas between; `reports`, a word, `=` and a file; or `topics`, which `explain` takes.
  StringRef kind;
  std::vector<std::string> words;
};

Values values_of(const OptionSyntax &option);
Values operands_of(const Command &command);

struct Word {
  std::string text, meaning;
};

std::vector<Word> rule_words();
std::vector<Word> phase_words();
std::vector<Word> error_words();
std::vector<Word> command_words();

/// The name, or `check`.
StringRef key_of(const Command &command);
Syntax syntax_of(const Command &command);

} // namespace classlint::manual
