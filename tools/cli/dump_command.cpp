#include "tools/cli/commands.h"
#include "tools/dump/dump.h"

namespace classlint {

ExitStatus dump_command(ArrayRef<std::string> arguments) {
  dump::Request request;
  CommandLine command_line(
      "Disassembles class files, with the frame beside each instruction and the faults marked.\n\n"
      "Usage:\n"
      "  classlint dump [OPTIONS] INPUT [CLASS[.METHOD]]\n",
      "\nExamples:\n"
      "  classlint dump Pick.class\n"
      "  classlint dump app.jar demo.Pick.one -cp 'lib/*'\n"
      "  classlint dump app.jar 'Pick.one(Z)Ljava/lang/Number;' --cfg | dot -Tsvg -o one.svg\n");
  add_class_path_options(command_line, request.program);
  command_line.flag("--cfg", request.wants_graph, "Write the control-flow graph, for Graphviz");
  add_destination_options(command_line, request.destination);
  add_jobs_option(command_line, request.program);
  auto operands = command_line.parse(arguments);
  if (!operands)
    return operands.error();
  if (operands->empty() || operands->size() > 2)
    return usage_error("`dump` takes one class file, folder or jar, and then at most a class or method");
  request.program.inputs = {operands->front()};
  if (operands->size() == 2)
    request.selection = operands->back();
  return dump::run(request);
}

} // namespace classlint
