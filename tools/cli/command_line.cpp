#include "tools/cli/command_line.h"

#include "tools/driver/suggestion.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace classlint {

/// Set while `syntax_of` runs a command.
static Syntax *wanted_syntax = nullptr;

constexpr llvm::StringLiteral class_path_synonyms[] = {"-cp", "-classpath", "--classpath"};

static OptionSyntax syntax_of_option(const CLI::Option &option) {
  OptionSyntax syntax{.placeholder = option.get_expected_min() == 0 ? "" : option.get_type_name(),
                      .help = option.get_description()};
  for (const std::string &name : option.get_snames())
    syntax.names.push_back("-" + name);
  if (option.check_lname("class-path"))
    syntax.names.insert(syntax.names.end(), std::begin(class_path_synonyms), std::end(class_path_synonyms));
  for (const std::string &name : option.get_lnames())
    syntax.names.push_back("--" + name);
  return syntax;
}

struct CommandLine::Parser {
  CLI::App app;
  std::vector<std::string> long_names;

  void remember(const CLI::Option *added) {
    for (const std::string &name : added->get_lnames())
      long_names.push_back("--" + name);
    if (wanted_syntax)
      wanted_syntax->options.push_back(syntax_of_option(*added));
  }

  /// Java's tools have long names after one dash, which CLI11 would read as `-c p` or `-o utput`.
  /// It would also take the argument after `--name=` for the value.
  std::vector<std::string> respell(ArrayRef<std::string> arguments) const {
    std::vector<std::string> respelled;
    for (const std::string &argument : arguments) {
      auto [name, value] = StringRef(argument).split('=');
      std::string long_name = llvm::is_contained(class_path_synonyms, name) ? "--class-path"
                              : starts_with(name, "--")                     ? name.str()
                              : starts_with(name, "-")                      ? "-" + name.str()
                                                                            : "";
      if (long_name.empty() || !llvm::is_contained(long_names, long_name))
        respelled.push_back(argument);
      else if (name.size() == argument.size())
        respelled.push_back(long_name);
      else if (value.empty())
        respelled.insert(respelled.end(), {long_name, ""});
      else
        respelled.push_back(long_name + "=" + value.str());
    }
    return respelled;
  }

  /// Operands are left over rather than declared, since CLI11 would split one like `[a,b]`.
  Result<std::vector<std::string>> read_options(ArrayRef<std::string> arguments) {
    std::vector<std::string> reversed = respell(arguments);
    std::reverse(reversed.begin(), reversed.end());
    try {
      app.parse(std::move(reversed));
    } catch (const CLI::ParseError &error) {
      return problem("", error.what());
    }
    std::vector<std::string> operands = app.remaining();
    for (StringRef operand : operands) {
      if (!starts_with(operand, "-"))
        continue;
      StringRef name = operand.split('=').first;
      std::vector<StringRef> known(long_names.begin(), long_names.end());
      return problem("", format("unknown option `{0}`{1}", name, suggestion_for(name, known)));
    }
    return operands;
  }

  std::string describe_options() const {
    CLI::Formatter formatter;
    formatter.column_width(30);
    return formatter.make_groups(&app, CLI::AppFormatMode::Normal);
  }
};

CommandLine::CommandLine(std::string usage, std::string closing)
    : parser_(std::make_unique<Parser>()), usage_(std::move(usage)), closing_(std::move(closing)) {
  parser_->app.allow_extras()->set_help_flag();
}

CommandLine::~CommandLine() = default;

Syntax CommandLine::syntax_of(function_ref<void()> command) {
  Syntax syntax;
  llvm::SaveAndRestore<Syntax *> wanted(wanted_syntax, &syntax);
  command();
  return syntax;
}

void CommandLine::flag(StringRef names, bool &is_given, StringRef help) {
  parser_->remember(parser_->app.add_flag(names.str(), is_given, help.str()));
}

void CommandLine::option(StringRef names, StringRef placeholder, StringRef help, ValueReader read) {
  CLI::callback_t read_all = [name = names.substr(names.rfind(',') + 1).str(),
                              read = std::move(read)](const CLI::results_t &values) {
    for (const std::string &value : values)
      if (std::string complaint = read(value); !complaint.empty())
        throw CLI::ValidationError(name, complaint);
    return true;
  };
  parser_->remember(parser_->app.add_option(names.str(), std::move(read_all), help.str())
                        ->type_name(placeholder.str())
                        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
}

void CommandLine::text(StringRef names, StringRef placeholder, std::string &value, StringRef help) {
  option(names, placeholder, help, [&value](StringRef given) {
    value = given.str();
    return given.empty() ? "the value is empty" : "";
  });
}

void CommandLine::number(StringRef names, unsigned &value, unsigned least, unsigned most, StringRef help) {
  option(names, "N", help, [=, &value](StringRef given) {
    bool is_valid = llvm::to_integer(given, value, 10) && value >= least && value <= most;
    return is_valid ? ""
                    : format("expected one whole number from {0} to {1}, found `{2}`", least, most, given);
  });
}

void CommandLine::list(StringRef names, StringRef placeholder, std::vector<std::string> &values,
                       StringRef help) {
  option(names, placeholder, help, [&values](StringRef given) {
    SmallVector<StringRef> items;
    llvm::SplitString(given, items, ", ");
    values.insert(values.end(), items.begin(), items.end());
    return items.empty() ? "the value is empty" : "";
  });
}

void CommandLine::choose(StringRef names, StringRef placeholder, const std::vector<StringRef> &words,
                         StringRef help, std::function<void(size_t)> take) {
  option(names, placeholder, help.str() + ": " + llvm::join(words, ", "),
         [words, take = std::move(take)](StringRef given) {
           Result<size_t> index = find_word(given, words);
           if (!index)
             return index.error().message;
           take(*index);
           return std::string();
         });
  if (wanted_syntax)
    wanted_syntax->options.back().words.assign(words.begin(), words.end());
}

tl::expected<std::vector<std::string>, ExitStatus> CommandLine::parse(ArrayRef<std::string> arguments) {
  bool wants_help = false;
  flag("-h,--help", wants_help, "Print this help");
  if (wanted_syntax) {
    wanted_syntax->closing = closing_;
    return tl::unexpected(ExitStatus::Clean);
  }
  ArrayRef<std::string> options =
      arguments.take_until([](const std::string &argument) { return argument == "--"; });
  Result<std::vector<std::string>> operands = parser_->read_options(options);
  if (!operands)
    return tl::unexpected(usage_error(operands.error().message));
  if (wants_help)
    return tl::unexpected(write_output(
        {}, [&](llvm::raw_ostream &out) { out << usage_ << parser_->describe_options() << closing_; }));
  if (options.size() < arguments.size())
    llvm::append_range(*operands, arguments.drop_front(options.size() + 1));
  return std::move(*operands);
}

Result<std::vector<std::string>> CommandLine::read(ArrayRef<std::string> arguments) {
  return parser_->read_options(arguments);
}

ExitStatus usage_error(StringRef message) {
  complain({"", message.str()});
  return point_to_help();
}

ExitStatus point_to_help() {
  return complain({"", "`classlint --help` lists the commands and options"});
}

} // namespace classlint
