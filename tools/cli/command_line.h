// A command's options. CLI11 is behind this header, so that it is compiled once.
#pragma once

#include "tools/driver/output.h"

#include <functional>
#include <memory>

namespace classlint {

struct OptionSyntax {
  std::vector<std::string> names; ///< Every spelling, with its dashes. The last is the usual one.
  std::string placeholder;        ///< Empty for a flag.
  std::string help;
  std::vector<std::string> words; ///< The values, if the option is a choice.

  bool operator==(const OptionSyntax &) const = default;
};

/// What a command has told its `CommandLine`.
struct Syntax {
  std::vector<OptionSyntax> options;
  std::string closing;
};

class CommandLine {
public:
  /// Takes an option's value. Gives what is wrong with it, or nothing.
  using ValueReader = std::function<std::string(StringRef value)>;

  /// `--help` prints the options between these two texts.
  explicit CommandLine(std::string usage, std::string closing = "");
  ~CommandLine();

  /// Runs a command only as far as its call of `parse`. Not thread-safe.
  static Syntax syntax_of(function_ref<void()> command);

  /// `names` is as in `-o,--output`. The shells complete a value by its placeholder: see
  /// tools/manual/values.cpp.
  void flag(StringRef names, bool &is_given, StringRef help);
  /// The option may be repeated; `read` gets each value in order.
  void option(StringRef names, StringRef placeholder, StringRef help, ValueReader read);
  void text(StringRef names, StringRef placeholder, std::string &value, StringRef help);
  void number(StringRef names, unsigned &value, unsigned least, unsigned most, StringRef help);
  /// Values are separated by commas, or given one an option.
  void list(StringRef names, StringRef placeholder, std::vector<std::string> &values, StringRef help);
  /// `words` names the enumerators in their order.
  template <class Enum>
  void choice(StringRef names, StringRef placeholder, Enum &value, const std::vector<StringRef> &words,
              StringRef help) {
    choose(names, placeholder, words, help, [&value](size_t index) { value = static_cast<Enum>(index); });
  }

  /// Reads the options and gives the operands. If the command has nothing more to do, because it has printed
  /// its help or a usage error, this gives the status to end with.
  tl::expected<std::vector<std::string>, ExitStatus> parse(ArrayRef<std::string> arguments);
  /// The same for a library: it prints nothing, and has no `--help`.
  Result<std::vector<std::string>> read(ArrayRef<std::string> arguments);

private:
  void choose(StringRef names, StringRef placeholder, const std::vector<StringRef> &words, StringRef help,
              std::function<void(size_t)> take);

  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::string usage_, closing_;
};

/// Says what is wrong with the command line, and where help is.
ExitStatus usage_error(StringRef message);
ExitStatus point_to_help();

} // namespace classlint
