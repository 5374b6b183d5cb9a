#include "tools/cli/commands.h"
#include "tools/dump/dump.h"

namespace classlint {

constexpr const char *dump_usage =
    R"(Disassembles class files, with the frame beside each instruction and the faults marked.

Usage:
  classlint dump [OPTIONS] INPUT [CLASS[.METHOD]]
)";

constexpr const char *dump_examples = R"(
Examples:
  classlint dump Pick.class
  classlint dump app.jar demo.Pick.one -cp 'lib/*'
  classlint dump app.jar Pick.one --cfg | dot -Tsvg -o one.svg
)";

ExitStatus dump_command(ArrayRef<std::string> arguments) {
  dump::Request request;
  Options options;
  auto declare = [&](CommandLine &command_line) {
    add_class_path_options(command_line, options.check);
    command_line.flag("--cfg", request.wants_graph, "Write the control-flow graph, for Graphviz");
    add_destination_options(command_line, request.destination);
    add_jobs_option(command_line, options.check);
  };
  OptionReader reader(dump_usage, dump_examples, options, declare);
  auto operands = reader.parse(arguments);
  if (!operands)
    return operands.error();
  if (operands->empty() || operands->size() > 2)
    return usage_error("`dump` takes one class file, folder or jar, and then at most a class or method");
  if (operands->size() == 2)
    request.selection = operands->back();
  options.check.inputs = {operands->front()};
  if (Result<void> configured = reader.add_configuration(); !configured)
    return complain(configured.error());
  request.program = std::move(options.check);
  return dump::run(request);
}

} // namespace classlint
