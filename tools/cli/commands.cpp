#include "tools/cli/commands.h"

#include "tools/cli/argument_files.h"

namespace classlint {
namespace {

constexpr Command commands[] = {
    {"", "[OPTIONS] INPUT...", "Check class files, folders and archives", check_command},
    {"dump", "INPUT [CLASS[.METHOD]]", "Disassemble, with the frame beside each instruction", dump_command},
    {"inspect", "INPUT... CLASS", "Show how a class is found, loaded, prepared and laid out",
     inspect_command},
    {"explain", "[RULE]", "Print a rule's page, or the list of rules", explain_command},
    {"stream", "", "Check class files from standard input, and answer each with a line", stream_command},
};

} // namespace

ArrayRef<Command> all_commands() {
  return commands;
}

ExitStatus run_command(ArrayRef<const char *> arguments) {
  Result<std::vector<std::string>> expanded = expand_argument_files(arguments);
  if (!expanded)
    return complain(expanded.error());
  for (const Command &command : all_commands().drop_front())
    if (!expanded->empty() && expanded->front() == command.name)
      return command.run(ArrayRef<std::string>(*expanded).drop_front());
  return check_command(*expanded);
}

std::string describe_commands() {
  std::string lines;
  for (const Command &command : all_commands()) {
    std::string synopsis = command.name.str() + " " + command.operands.str();
    lines += format("  classlint {0,-28} {1}\n", StringRef(synopsis).trim(), command.summary);
  }
  return lines;
}

} // namespace classlint
