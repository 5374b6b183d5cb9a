#include "tools/cli/commands.h"
#include "tools/driver/driver.h"
#include "tools/driver/report_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BuryPointer.h>

namespace classlint {
namespace {

constexpr const char *purpose =
    "classlint tells you what the JVM will throw when it loads, links and resolves your class files,\n"
    "without running them.\n";

constexpr const char *check_examples = R"(
@FILE stands for the arguments in FILE, as for java.

Examples:
  classlint app.jar -cp 'lib/*'
  classlint build/classes --release 8
  classlint app.jar --output-format html -o report.html

Exit status: 0 no error, 1 errors found, 2 the job could not be done in full.
)";

void add_report_file_options(CommandLine &command_line, Options &options) {
  command_line.option("--report", "FORMAT=FILE", "Write this report too; may be repeated",
                      [&options](StringRef given) {
                        Result<ReportFile> report = parse_report_file(given);
                        if (report)
                          options.report_files.push_back(*report);
                        return report ? "" : report.error().message;
                      });
  command_line.option("--source-path", "PATH", "Folders of sources, for reports to point at",
                      [&options](StringRef given) {
                        SmallVector<StringRef> folders;
                        llvm::SplitString(given, folders, ":");
                        options.source_path.insert(options.source_path.end(), folders.begin(), folders.end());
                        return "";
                      });
}

void add_check_options(CommandLine &command_line, Options &options) {
  add_class_path_options(command_line, options.check, Releases::Several);
  add_until_option(command_line, options.check);
  command_line.flag("--isolate", options.check.isolate, "Define each input file alone, in a fresh loader");
  add_triage_options(command_line, options);
  command_line.choice("--output-format", "FORMAT", options.report.format, output_format_names(),
                      "The report");
  command_line.list("--show", "CAUSE,...", options.report.show,
                    "Print every finding of a rule, a missing class or package (p.*), or all");
  add_destination_options(command_line, options.destination);
  add_report_file_options(command_line, options);
  add_jobs_option(command_line, options.check);
  command_line.flag("--timings", options.timings, "Print each pass's time on standard error");
}

} // namespace

ExitStatus check_command(ArrayRef<std::string> arguments) {
  Options options;
  bool wants_version = false;
  auto declare = [&](CommandLine &command_line) {
    add_check_options(command_line, options);
    command_line.flag("-V,--version", wants_version, "Print the version");
  };
  OptionReader reader(format("{0}\nUsage:\n{1}", purpose, describe_commands()), check_examples, options,
                      declare);
  auto inputs = reader.parse(arguments);
  if (!inputs)
    return inputs.error();
  if (wants_version)
    return write_output({}, [](llvm::raw_ostream &out) { out << "classlint " CLASSLINT_VERSION "\n"; });
  bool is_show_given = !options.report.show.empty();
  options.check.inputs = std::move(*inputs);
  Options given = options;
  if (Result<void> configured = reader.add_configuration(); !configured) {
    given.configuration_file = options.configuration_file;
    return give_up(configured.error(), given);
  }
  if (options.check.inputs.empty()) {
    give_up({"", "no input; name a class file, a folder or a jar to check"}, options);
    return point_to_help();
  }
  auto takes_show = [](const ReportFile &file) { return is_for_terminal(file.format); };
  if (is_show_given && llvm::none_of(all_reports(options), takes_show))
    return usage_error("--show is for the formats full and concise; the others leave nothing out");

  Result<Report> report = run_check(options);
  if (!report)
    return give_up(report.error(), options);
  ExitStatus status = deliver(*report, options);
  // The system takes the memory back much faster than destructors would.
  llvm::BuryPointer(std::make_unique<Report>(std::move(*report)));
  return status;
}

} // namespace classlint
