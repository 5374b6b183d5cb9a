#include "tools/driver/driver.h"

#include "loader/explain/explain.h"
#include "loader/pipeline/program.h"
#include "tools/driver/missing_packages.h"
#include "tools/driver/progress_bar.h"
#include "tools/report/wording.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <ctime>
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

/// JSON has a key for them.
void put_releases_in_messages(Report &report, OutputFormat output_format) {
  if (!report.releases.empty() && output_format != OutputFormat::Json)
    for (Finding &finding : report.findings)
      finding.message += " [Java " + enumerate_releases(finding.releases) + "]";
}

void time_step(Report &report, const char *name, function_ref<void()> step) {
  auto start = std::chrono::steady_clock::now();
  std::clock_t cpu_start = std::clock();
  step();
  std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  report.timings.push_back(
      {name, wall.count(), static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC});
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

} // namespace

Result<void> protect_inputs(const CheckOptions &options, const Destination &destination) {
  const std::string &output = destination.file;
  if (output.empty() || !llvm::sys::fs::is_regular_file(output))
    return {};
  static constexpr const char *class_containers[] = {".class", ".jar", ".war", ".ear", ".jmod", ".zip"};
  auto is_output = [&](const std::string &input) { return llvm::sys::fs::equivalent(input, output); };
  if (llvm::is_contained(class_containers, llvm::sys::path::extension(output).lower()) ||
      llvm::any_of(options.inputs, is_output) || llvm::any_of(options.class_path, is_output))
    return problem(output, "the report would replace this file of classes; give -o another name");
  return {};
}

ExitStatus complain_of_class_path(const Program &program) {
  for (const Problem &warning : program.class_path.warnings())
    complain(warning);
  ExitStatus status = ExitStatus::Clean;
  for (const Problem &trouble : program.class_path.problems())
    status = complain(trouble);
  return status;
}

Result<Report> run_check(const Options &options) {
  TRY(protect_inputs(options.check, options.destination));
  Progress progress;
  std::optional<ProgressBar> bar;
  if (is_capable_terminal(STDERR_FILENO))
    bar.emplace(llvm::errs(), progress);
  return check(options.check, progress);
}

ExitStatus deliver(Report &report, const Options &options) {
  Omissions omitted;
  time_step(report, "triage", [&] { omitted = triage(report, options.check, options.triage); });
  Results results = results_of(report, std::move(omitted));
  if (options.report.format == OutputFormat::Full)
    results.patterns_to_allow = patterns_for_missing_packages(report);
  Plan plan;
  time_step(report, "explain", [&] {
    plan = plan_report(results, options.report);
    bool lists_code =
        options.report.format == OutputFormat::Full || options.report.format == OutputFormat::Html;
    explain(report, plan.detailed, lists_code ? Listings::With : Listings::Without);
  });
  ExitStatus status = ExitStatus::Clean;
  time_step(report, "report", [&] {
    put_releases_in_messages(report, options.report.format);
    status = write_output(options.destination, [&](llvm::raw_ostream &out) {
      write_report(out, results, plan, options.report.format);
    });
  });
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
