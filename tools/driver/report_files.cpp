#include "tools/driver/report_files.h"

#include "loader/source/files.h"
#include "tools/driver/driver.h"
#include "tools/driver/suggestion.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

bool is_standard_output(StringRef file) {
  return file.empty() || file == "-";
}

/// The same for all paths that lead, or will lead, to one file. Empty for a pipe or a device.
std::string identity_of(const std::string &file) {
  if (Result<FileStatus> status = status_of(is_standard_output(file) ? "/dev/stdout" : file))
    return status->kind == FileKind::Other ? "" : format("{0}:{1}", status->id.first, status->id.second);
  StringRef folder = file;
  while (!folder.empty() && !status_of(folder.str()))
    folder = llvm::sys::path::parent_path(folder);
  llvm::SmallString<128> path(real_path(folder.empty() ? "." : folder));
  llvm::sys::path::append(path, StringRef(file).drop_front(folder.size()));
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return path.str().str();
}

} // namespace

Result<ReportFile> parse_report_file(StringRef text) {
  auto [name, file] = text.split('=');
  if (file.empty())
    return problem("", format("expected FORMAT=FILE, as in `sarif=classlint.sarif`, found `{0}`", text));
  TRY_LET(index, find_word(name, output_format_names()));
  return ReportFile{static_cast<OutputFormat>(index), file.str()};
}

std::vector<ReportFile> all_reports(const Options &options) {
  std::vector<ReportFile> reports{{options.report.format, options.destination.file}};
  llvm::append_range(reports, options.report_files);
  return reports;
}

Result<void> protect_files(const Options &options) {
  if (options.report_files.empty() && options.destination.file.empty())
    return {};
  std::vector<std::pair<std::string, StringRef>> taken;
  for (const std::string &baseline : {options.triage.baseline, options.triage.write_baseline})
    if (!baseline.empty())
      taken.emplace_back(identity_of(baseline), "the baseline");
  if (!options.configuration_file.empty())
    taken.emplace_back(identity_of(options.configuration_file), "the configuration");
  bool is_standard_output_taken = false;
  for (const ReportFile &report : all_reports(options)) {
    if (is_standard_output(report.file) && std::exchange(is_standard_output_taken, true))
      return problem("", "two reports would go to standard output; give one of them a file");
    TRY(protect_inputs(options.check, {report.file}));
    std::string identity = identity_of(report.file);
    for (const auto &[other, owner] : taken)
      if (!identity.empty() && identity == other)
        return problem(report.file, format("the report would replace {0}; give it another name", owner));
    taken.emplace_back(identity, "another report");
  }
  return {};
}

} // namespace classlint
