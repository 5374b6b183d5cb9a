#include "tools/driver/driver.h"

#include "loader/pipeline/program.h"
#include "tools/driver/progress_bar.h"
#include "tools/driver/report_files.h"
#include "tools/driver/report_writer.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <unistd.h>

namespace classlint {
namespace {

Results results_of(Report &report, Omissions omitted) {
  Summary summary{.classes = report.verdicts.size(),
                  .release = report.release,
                  .releases = report.releases,
                  .omitted = std::move(omitted)};
  for (const Verdict &verdict : report.verdicts)
    summary.failing_classes += verdict.error != JvmError::None;
  summary.count(report.findings);
  auto for_each_verdict = [&report](VerdictVisitor visit) {
    for (const Verdict &verdict : report.verdicts)
      visit(file_of(*verdict.entry), verdict.error, verdict.rule);
  };
  return {report.findings, report.problems, summary, for_each_verdict};
}

void print_timings(ArrayRef<PassTime> timings) {
  std::string table = format("{0,-12}{1,10}{2,10}\n", "pass", "wall ms", "CPU ms");
  auto add_row = [&](const PassTime &time) {
    table +=
        format("{0,-12}{1,10:f1}{2,10:f1}\n", time.pass, time.wall_seconds * 1000, time.cpu_seconds * 1000);
  };
  PassTime total{"total", 0, 0};
  for (const PassTime &time : timings) {
    add_row(time);
    total.wall_seconds += time.wall_seconds;
    total.cpu_seconds += time.cpu_seconds;
  }
  add_row(total);
  llvm::errs() << table;
  llvm::errs().clear_error();
}

/// The reports for CI services, where an older or absent file would pass for a clean run.
std::vector<ReportFile> reports_for_ci(const Options &options) {
  std::vector<ReportFile> reports = all_reports(options);
  llvm::erase_if(reports, [](const ReportFile &file) { return !is_for_ci(file.format); });
  return reports;
}

void report_only(const Problem &trouble, ArrayRef<ReportFile> reports, const Options &options) {
  Report report{.problems = {trouble}};
  Results results = results_of(report, {});
  write_reports(report, results, reports, options);
}

/// A run that is killed, or runs out of memory, has no later chance.
void void_older_reports(const Options &options) {
  std::vector<ReportFile> older = reports_for_ci(options);
  llvm::erase_if(older, [](const ReportFile &report) { return !would_replace(report.file); });
  if (!older.empty())
    report_only({"", "the check has not finished"}, older, options);
}

} // namespace

Result<void> protect_inputs(const CheckOptions &options, const Destination &destination) {
  const std::string &output = destination.file;
  if (output.empty() || !llvm::sys::fs::is_regular_file(output))
    return {};
  static constexpr const char *class_containers[] = {".class", ".jar", ".war", ".ear", ".jmod", ".zip"};
  auto is_output = [&](const std::string &input) { return llvm::sys::fs::equivalent(input, output); };
  if (llvm::is_contained(class_containers, llvm::sys::path::extension(output).lower()) ||
      llvm::any_of(options.inputs, is_output) || llvm::any_of(options.class_path, is_output) ||
      llvm::any_of(options.module_path, is_output))
    return problem(output, "the report would replace this file of classes; give it another name");
  return {};
}

ExitStatus complain_of_class_path(const ClassPath &class_path) {
  for (const Problem &warning : class_path.warnings())
    complain(warning);
  ExitStatus status = ExitStatus::Clean;
  for (const Problem &trouble : class_path.problems())
    status = complain(trouble);
  return status;
}

Result<Report> run_check(const Options &options) {
  TRY(protect_files(options));
  void_older_reports(options);
  Progress progress;
  std::optional<ProgressBar> bar;
  if (is_capable_terminal(STDERR_FILENO))
    bar.emplace(llvm::errs(), progress);
  return check(options.check, progress);
}

ExitStatus give_up(const Problem &trouble, const Options &options) {
  if (std::vector<ReportFile> reports = reports_for_ci(options); !reports.empty() && protect_files(options))
    report_only(trouble, reports, options);
  return complain(trouble);
}

ExitStatus deliver(Report &report, const Options &options) {
  Omissions omitted;
  time_step(report, "triage", [&] { omitted = triage(report, options.check, options.triage); });
  Results results = results_of(report, std::move(omitted));
  results.fail_on = options.triage.fail_on;
  ExitStatus status = write_reports(report, results, all_reports(options), options);
  // After the findings, so that they do not scroll away.
  for (const Problem &warning : report.warnings)
    complain({warning.file, "warning: " + warning.message});
  for (const Problem &trouble : report.problems)
    status = complain(trouble);
  if (options.timings)
    print_timings(report.timings);
  bool fails = results.summary.has_at_least(options.triage.fail_on);
  return status == ExitStatus::Clean && fails ? ExitStatus::ErrorsFound : status;
}

} // namespace classlint
