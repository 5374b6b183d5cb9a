// Reads a command's options from its command line and from the configuration, over which the command line
// wins.
#pragma once

#include "tools/cli/command_line.h"
#include "tools/driver/options.h"

namespace classlint {

class OptionReader {
public:
  /// `declare` adds the command's own options. The texts are as for `CommandLine`.
  OptionReader(std::string usage, std::string closing, Options &options,
               std::function<void(CommandLine &)> declare)
      : usage_(std::move(usage)), closing_(std::move(closing)), options_(options),
        declare_(std::move(declare)) {}

  /// As `CommandLine::parse`. The arguments must outlive the reader.
  tl::expected<std::vector<std::string>, ExitStatus> parse(ArrayRef<std::string> arguments);
  /// As `CommandLine::read`, for a library. No configuration is then looked for: it must be named.
  Result<std::vector<std::string>> read(ArrayRef<std::string> arguments);
  /// The second step, once the operands that are inputs are in the options.
  Result<void> add_configuration();

private:
  void declare_all(CommandLine &command_line);

  std::string usage_, closing_;
  Options &options_;
  std::function<void(CommandLine &)> declare_;
  ArrayRef<std::string> arguments_;
  std::string named_file_;
  bool is_configuration_off_ = false, is_library_ = false;
};

} // namespace classlint
