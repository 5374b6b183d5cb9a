// The commands. A new one is a file with its function, declared here, and a row in commands.cpp.
#pragma once

#include "tools/cli/option_reader.h"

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

/// `-o` and `--color`.
void add_destination_options(CommandLine &command_line, Destination &destination);

} // namespace classlint
