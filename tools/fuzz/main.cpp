#include "tools/fuzz/cli/commands.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace classlint::fuzz {
namespace {

void add_files(CLI::App &command, CommandOptions &options, const std::string &name) {
  command.add_option(name, options.inputs, "Class files, folders and jars")->required();
  command.add_option("--out", options.out, "The folder to write to")->type_name("DIR")->required();
}

void add_mutator_options(CLI::App &command, CommandOptions &options) {
  add_files(command, options, "SEEDS");
  command.add_option("--seed", options.seed, "The same number gives the same mutants")->capture_default_str();
  command.add_option("--count", options.count, "How many mutants to make")
      ->check(CLI::Range(int64_t{1}, INT64_MAX).description(""))
      ->capture_default_str();
  command
      .add_option("--max-version", options.max_version,
                  "The target JVM's class version, such as 52 for Java 8")
      ->check(CLI::Range(int{since::first_version}, UINT8_MAX));
  command.add_flag("--may-abort-jvm", options.may_abort_jvm,
                   "Also make classes that are known to abort a JVM");
}

void add_judge_options(CLI::App &command, CommandOptions &options) {
  command.add_option("--jdk", options.judges.jdk, "The JDK to compare with")
      ->type_name("HOME")
      ->envname("JAVA_HOME")
      ->required();
  command.add_option("--classlint", options.judges.classlint, "Default: the one beside this program")
      ->type_name("EXE");
  command.add_option("--class-path", options.judges.class_path, "Dependencies, for both sides; also -cp")
      ->type_name("PATH");
  command.add_option("--timeout", options.judges.timeout_seconds, "Seconds of silence that count as a hang")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  command.add_option("--examples", options.examples, "How many files to keep of each group")
      ->check(CLI::Range(1, 26))
      ->capture_default_str();
  command.add_option("--reduce", options.reduce, "How many groups to reduce, largest first")
      ->check(CLI::Range(0, INT32_MAX).description(""))
      ->capture_default_str();
}

/// In reverse, as CLI11 takes them. It has no long options with one dash.
std::vector<std::string> arguments_of(int argc, char **argv) {
  std::vector<std::string> arguments;
  for (StringRef argument : llvm::reverse(ArrayRef<char *>(argv + 1, argv + argc)))
    arguments.emplace_back(argument == "-cp" || argument == "-classpath" ? "--class-path" : argument);
  return arguments;
}

int run_command_line(int argc, char **argv) {
  CommandOptions options;
  std::string own_path = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  options.judges.classlint = llvm::sys::path::parent_path(own_path).str() + "/classlint";

  CLI::App app("Mutates class files, and compares classlint's verdicts on them with a JVM's.",
               "classlint-fuzz");
  app.require_subcommand(1);
  CLI::App *mutate = app.add_subcommand("mutate", "Write mutants to a folder");
  add_mutator_options(*mutate, options);
  CLI::App *diff = app.add_subcommand("diff", "Compare classlint with a JVM on fresh mutants");
  add_mutator_options(*diff, options);
  add_judge_options(*diff, options);
  CLI::App *judge = app.add_subcommand("judge", "Compare classlint with a JVM on class files as they are");
  add_files(*judge, options, "INPUTS");
  add_judge_options(*judge, options);
  try {
    app.parse(arguments_of(argc, argv));
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return mutate->parsed() ? run_mutate(options) : diff->parsed() ? run_diff(options) : run_judge(options);
}

} // namespace
} // namespace classlint::fuzz

int main(int argc, char **argv) {
  return classlint::fuzz::run_command_line(argc, argv);
}
