// The commands. A new one is a file with its function, declared here, and a row in commands.cpp.
#pragma once

#include "tools/cli/command_line.h"
#include "tools/driver/options.h"

namespace classlint {

struct Command {
  llvm::StringLiteral name, operands, summary;
  ExitStatus (*run)(ArrayRef<std::string> arguments);
};

/// The first is the check, which has no name.
ArrayRef<Command> all_commands();

/// Runs the command that the first argument names, or else `check_command` on them all.
ExitStatus run_command(ArrayRef<const char *> arguments);

/// A usage line for each command, for `--help`.
std::string describe_commands();

ExitStatus check_command(ArrayRef<std::string> arguments);
ExitStatus dump_command(ArrayRef<std::string> arguments);
ExitStatus inspect_command(ArrayRef<std::string> arguments);
ExitStatus explain_command(ArrayRef<std::string> arguments);
ExitStatus stream_command(ArrayRef<std::string> arguments);

/// The options of `stream` that a library can have. It prints nothing, and reads only a named configuration.
Result<Options> read_session_options(ArrayRef<std::string> arguments);

enum class Releases : uint8_t { One, Several };

/// `-cp`, `--jdk` and the other options that say which classes are visible.
void add_class_path_options(CommandLine &command_line, CheckOptions &options,
                            Releases releases = Releases::One);
/// `-j`.
void add_jobs_option(CommandLine &command_line, CheckOptions &options);
/// `--until`.
void add_until_option(CommandLine &command_line, CheckOptions &options);
/// `--select` and the other options that say which findings of a class matter.
void add_rule_options(CommandLine &command_line, Options &options);
/// `--fail-on`.
void add_fail_on_option(CommandLine &command_line, TriageOptions &options);
/// Those, and the ones that need a whole program, such as `--baseline`.
void add_triage_options(CommandLine &command_line, Options &options);

struct ConfigurationChoice {
  std::string file; ///< Empty: the nearest.
  bool is_off = false;
};

/// `--config` and `--no-config`.
void add_configuration_options(CommandLine &command_line, ConfigurationChoice &choice);
/// Puts the configuration under `options`, which hold the command line. `parse_again` reads that into them.
Result<void> configure(const ConfigurationChoice &choice, Options &options, function_ref<void()> parse_again);

/// Reads a command's options from its command line and from the configuration, over which the command line
/// wins.
class OptionReader {
public:
  /// `declare` adds the command's own options. The texts are as for `CommandLine`.
  OptionReader(std::string usage, std::string closing, Options &options,
               std::function<void(CommandLine &)> declare)
      : usage_(std::move(usage)), closing_(std::move(closing)), options_(options),
        declare_(std::move(declare)) {}

  /// As `CommandLine::parse`. The arguments must outlive the reader.
  tl::expected<std::vector<std::string>, ExitStatus> parse(ArrayRef<std::string> arguments);
  /// The second step, once the operands that are inputs are in the options.
  Result<void> add_configuration();

private:
  std::string usage_, closing_;
  Options &options_;
  std::function<void(CommandLine &)> declare_;
  ArrayRef<std::string> arguments_;
  ConfigurationChoice choice_;
};

/// `-o` and `--color`.
void add_destination_options(CommandLine &command_line, Destination &destination);

} // namespace classlint
