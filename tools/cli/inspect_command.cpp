#include "tools/cli/commands.h"
#include "tools/inspect/inspect.h"

namespace classlint {

ExitStatus inspect_command(ArrayRef<std::string> arguments) {
  inspect::Request request;
  CommandLine command_line("Shows how one class is found, loaded, prepared, initialised and laid out.\n\n"
                           "Usage:\n"
                           "  classlint inspect [OPTIONS] INPUT... CLASS\n",
                           "\nExamples:\n"
                           "  classlint inspect app.jar demo.Pick -cp 'lib/*'\n"
                           "  classlint inspect app.jar 'demo.Pick[]' --output-format json\n"
                           "  classlint inspect java.util.HashMap --compact-object-headers\n");
  add_class_path_options(command_line, request.program);
  command_line.flag("--compact-object-headers", request.has_compact_headers,
                    "As -XX:+UseCompactObjectHeaders");
  command_line.choice("--output-format", "FORMAT", request.format, {"full", "json"}, "The report");
  add_destination_options(command_line, request.destination);
  add_jobs_option(command_line, request.program);
  auto operands = command_line.parse(arguments);
  if (!operands)
    return operands.error();
  if (operands->empty() || ends_with(operands->back(), ".jar") || ends_with(operands->back(), ".class"))
    return usage_error("`inspect` takes the inputs, and then the name of a class");
  request.class_name = operands->back();
  request.program.inputs.assign(operands->begin(), operands->end() - 1);
  return inspect::run(request);
}

} // namespace classlint
