#include "tools/cli/option_reader.h"

#include "tools/configuration/configuration.h"

namespace classlint {

/// Repeats of these options add up, but not to the configuration's list.
static void drop_replaced_lists(Options &configured, const Options &given) {
  auto drop_if_given = [](auto &list, const auto &given_list) {
    if (!given_list.empty())
      list.clear();
  };
  drop_if_given(configured.check.class_path, given.check.class_path);
  drop_if_given(configured.check.module_path, given.check.module_path);
  drop_if_given(configured.check.add_reads, given.check.add_reads);
  drop_if_given(configured.check.add_exports, given.check.add_exports);
  drop_if_given(configured.check.add_modules, given.check.add_modules);
  drop_if_given(configured.report.show, given.report.show);
  drop_if_given(configured.triage.entries, given.triage.entries);
  drop_if_given(configured.report_files, given.report_files);
  drop_if_given(configured.source_path, given.source_path);
}

void OptionReader::declare_all(CommandLine &command_line) {
  declare_(command_line);
  command_line.text("--config", "FILE", named_file_,
                    "The configuration (default: the nearest classlint.toml)");
  command_line.flag("--no-config", is_configuration_off_, "Read no configuration");
}

tl::expected<std::vector<std::string>, ExitStatus> OptionReader::parse(ArrayRef<std::string> arguments) {
  arguments_ = arguments;
  CommandLine command_line(usage_, closing_);
  declare_all(command_line);
  return command_line.parse(arguments);
}

Result<std::vector<std::string>> OptionReader::read(ArrayRef<std::string> arguments) {
  arguments_ = arguments;
  is_library_ = true;
  CommandLine command_line(usage_, closing_);
  declare_all(command_line);
  return command_line.read(arguments);
}

Result<void> OptionReader::add_configuration() {
  if (is_configuration_off_ && !named_file_.empty())
    return problem("", "give either --config or --no-config");
  bool takes_nearest = named_file_.empty() && !is_configuration_off_ && !is_library_;
  if (std::string file = takes_nearest ? find_configuration() : named_file_; !file.empty()) {
    Options given = std::exchange(options_, {});
    TRY(read_configuration(file, options_));
    if (!given.check.inputs.empty())
      options_.check.inputs = given.check.inputs;
    drop_replaced_lists(options_, given);
    // They have been accepted once, so this neither fails nor prints.
    std::ignore = parse(arguments_);
  }
  std::exchange(options_.selection, {}).apply_to(options_.check.rules);
  return {};
}

} // namespace classlint
