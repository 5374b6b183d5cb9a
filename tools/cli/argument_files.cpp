#include "tools/cli/argument_files.h"

#include "tools/driver/text_file.h"

namespace classlint {
namespace {

constexpr llvm::StringLiteral blanks = " \t\f\r\n";

bool is_line_end(char character) {
  return character == '\n' || character == '\r';
}

char take_byte(StringRef &text) {
  char first = text.front();
  text = text.drop_front();
  return first;
}

char unescaped(char letter) {
  switch (letter) {
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'f': return '\f';
  default: return letter;
  }
}

/// Takes text up to the closing quote or the end of the line. A backslash there continues it on the next.
void take_quoted(StringRef &text, char quote, std::string &argument) {
  while (!text.empty() && !is_line_end(text.front())) {
    char character = take_byte(text);
    if (character == quote)
      return;
    if (character != '\\')
      argument += character;
    else if (text.empty() || is_line_end(text.front()))
      text = text.ltrim(blanks);
    else
      argument += unescaped(take_byte(text));
  }
}

std::string take_argument(StringRef &text) {
  std::string argument;
  while (!text.empty() && !blanks.contains(text.front()) && text.front() != '#') {
    char character = take_byte(text);
    if (character == '"' || character == '\'')
      take_quoted(text, character, argument);
    else
      argument += character;
  }
  return argument;
}

} // namespace

std::vector<std::string> split_arguments(StringRef text) {
  std::vector<std::string> arguments;
  for (text = text.ltrim(blanks); !text.empty(); text = text.ltrim(blanks)) {
    if (text.front() == '#')
      text = text.drop_until(is_line_end);
    else
      arguments.push_back(take_argument(text));
  }
  return arguments;
}

Result<std::vector<std::string>> expand_argument_files(ArrayRef<const char *> arguments) {
  std::vector<std::string> expanded;
  for (StringRef argument : arguments) {
    if (argument == "@" || !argument.consume_front("@") || argument.front() == '@') {
      expanded.push_back(argument.str());
      continue;
    }
    TRY_LET(text, read_text_file(argument.str(), "argument file"));
    llvm::append_range(expanded, split_arguments(text));
  }
  return expanded;
}

} // namespace classlint
