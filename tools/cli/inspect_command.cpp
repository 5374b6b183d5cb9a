#include "tools/cli/commands.h"
#include "tools/inspect/inspect.h"

namespace classlint {

constexpr const char *inspect_usage =
    R"(Shows how one class is found, loaded, prepared, initialised and laid out.

Usage:
  classlint inspect [OPTIONS] INPUT... CLASS
)";

constexpr const char *inspect_examples = R"(
Examples:
  classlint inspect app.jar demo.Pick -cp 'lib/*'
  classlint inspect app.jar 'demo.Pick[]' --output-format json
  classlint inspect java.util.HashMap --compact-object-headers
)";

ExitStatus inspect_command(ArrayRef<std::string> arguments) {
  inspect::Request request;
  Options options;
  auto declare = [&](CommandLine &command_line) {
    add_class_path_options(command_line, options.check);
    command_line.flag("--compact-object-headers", request.has_compact_headers,
                      "As -XX:+UseCompactObjectHeaders");
    command_line.choice("--output-format", "FORMAT", request.format, {"full", "json"}, "The report");
    add_destination_options(command_line, request.destination);
    add_jobs_option(command_line, options.check);
  };
  OptionReader reader(inspect_usage, inspect_examples, options, declare);
  auto operands = reader.parse(arguments);
  if (!operands)
    return operands.error();
  if (operands->empty() || ends_with(operands->back(), ".jar") || ends_with(operands->back(), ".class"))
    return usage_error("`inspect` takes the inputs, and then the name of a class");
  request.class_name = operands->back();
  options.check.inputs.assign(operands->begin(), operands->end() - 1);
  if (Result<void> configured = reader.add_configuration(); !configured)
    return complain(configured.error());
  request.program = std::move(options.check);
  request.program.isolate = false;
  return inspect::run(request);
}

} // namespace classlint
