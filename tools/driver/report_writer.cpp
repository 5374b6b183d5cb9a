#include "tools/driver/report_writer.h"

#include "loader/explain/explain.h"
#include "loader/pipeline/stopwatch.h"
#include "loader/source/files.h"
#include "tools/driver/missing_packages.h"
#include "tools/places/places.h"
#include "tools/places/source_tree.h"
#include "tools/report/wording.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

bool explains_alike(const Plan &one, const Plan &other) {
  return one.listed == other.listed && one.detailed == other.detailed;
}

/// What is said of a finding depends on which others are explained with it, so each plan starts afresh.
class Explanations {
public:
  explicit Explanations(const Report &report) : report_(report) {}

  void provide(const Plan &plan, ArrayRef<Plan> later) {
    if (plan.detailed.empty() || (current_ && explains_alike(*current_, plan)))
      return;
    for (size_t i = 0; i < originals_.size(); ++i)
      *current_->detailed[i] = std::move(originals_[i]);
    originals_.clear();
    current_ = &plan;
    std::vector<Finding *> findings = plan.detailed;
    if (llvm::any_of(
            later, [&](const Plan &next) { return !next.detailed.empty() && !explains_alike(next, plan); })) {
      originals_.reserve(findings.size());
      for (const Finding *finding : findings)
        originals_.push_back(*finding);
    }
    explain(report_, findings, plan.listed);
  }

private:
  const Report &report_;
  const Plan *current_ = nullptr;
  std::vector<Finding> originals_;
};

/// While it lives, each message ends with the releases that it applies to.
class ReleasesInMessages {
public:
  explicit ReleasesInMessages(llvm::MutableArrayRef<Finding> findings) : findings_(findings) {
    for (Finding &finding : findings_)
      finding.message += suffix_of(finding);
  }
  ReleasesInMessages(const ReleasesInMessages &) = delete;
  ReleasesInMessages &operator=(const ReleasesInMessages &) = delete;
  ~ReleasesInMessages() {
    for (Finding &finding : findings_)
      finding.message.resize(finding.message.size() - suffix_of(finding).size());
  }

private:
  static std::string suffix_of(const Finding &finding) {
    return " [Java " + enumerate_releases(finding.releases) + "]";
  }

  llvm::MutableArrayRef<Finding> findings_;
};

/// A second call undoes the first.
void swap_sources(llvm::MutableArrayRef<Finding> findings, llvm::MutableArrayRef<FilePlace> sources,
                  ArrayRef<size_t> indexes) {
  for (size_t i : indexes) {
    std::swap(findings[i].source, sources[i].path);
    uint32_t line = std::exchange(sources[i].line, findings[i].line.value_or(0));
    findings[i].line = line ? std::optional(line) : std::nullopt;
  }
}

class ReportWriter {
public:
  ReportWriter(Report &report, Results &results, const Options &options)
      : report_(report), results_(results), options_(options) {}

  void find_places(bool is_for_service) {
    sources_ = find_sources(report_, options_.source_path);
    if (is_for_service)
      prepare_for_ci(results_, sources_);
    if (options_.source_path.empty())
      return;
    std::string working_folder = real_path(".");
    for (size_t i = 0; i < sources_.size(); ++i)
      if (!sources_[i].path.empty()) {
        sources_[i].path = relative_path(sources_[i].path, working_folder);
        with_source_.push_back(i);
      }
  }

  ExitStatus write(const ReportFile &file, const Plan &plan) {
    std::optional<ReleasesInMessages> releases;
    if (!report_.releases.empty() && file.format != OutputFormat::Json) // JSON has a key for them.
      releases.emplace(results_.findings);
    ArrayRef<size_t> real_sources =
        is_for_terminal(file.format) ? ArrayRef<size_t>(with_source_) : ArrayRef<size_t>();
    swap_sources(results_.findings, sources_, real_sources);
    ExitStatus status = write_output({file.file, options_.destination.color}, [&](llvm::raw_ostream &out) {
      write_report(out, results_, plan, file.format);
    });
    swap_sources(results_.findings, sources_, real_sources);
    return status;
  }

private:
  Report &report_;
  Results &results_;
  const Options &options_;
  std::vector<FilePlace> sources_;
  std::vector<size_t> with_source_; ///< The findings whose real path `full` and `concise` print.
};

} // namespace

void time_step(Report &report, const char *name, function_ref<void()> step) {
  Stopwatch watch;
  step();
  PassTime taken = watch.lap(name);
  auto pass =
      llvm::find_if(report.timings, [&](const PassTime &time) { return StringRef(time.pass) == name; });
  PassTime &time = pass == report.timings.end() ? report.timings.emplace_back(PassTime{name, 0, 0}) : *pass;
  time.wall_seconds += taken.wall_seconds;
  time.cpu_seconds += taken.cpu_seconds;
}

ExitStatus write_reports(Report &report, Results &results, ArrayRef<ReportFile> reports,
                         const Options &options) {
  auto has = [&](function_ref<bool(OutputFormat)> is_wanted) {
    return llvm::any_of(reports, [&](const ReportFile &file) { return is_wanted(file.format); });
  };
  if (has([](OutputFormat chosen) { return chosen == OutputFormat::Full; }))
    time_step(report, "explain", [&] { results.patterns_to_allow = patterns_for_missing_packages(report); });
  ReportWriter writer(report, results, options);
  if (has(is_for_ci) || (has(is_for_terminal) && !options.source_path.empty()))
    time_step(report, "sources", [&] { writer.find_places(has(is_for_ci)); });
  std::vector<Plan> plans;
  time_step(report, "explain", [&] {
    for (const ReportFile &file : reports)
      plans.push_back(plan_report(results, {file.format, options.report.show}));
  });
  for (const ReportFile &file : options.report_files) // If this fails, writing says why.
    if (StringRef folder = llvm::sys::path::parent_path(file.file); !folder.empty())
      std::ignore =
          llvm::sys::fs::create_directories(folder, /*IgnoreExisting=*/true, llvm::sys::fs::all_all);
  Explanations explanations(report);
  ExitStatus status = ExitStatus::Clean;
  for (size_t i = 0; i < reports.size(); ++i) {
    time_step(report, "explain",
              [&] { explanations.provide(plans[i], ArrayRef<Plan>(plans).drop_front(i + 1)); });
    time_step(report, "report", [&] { status = std::max(status, writer.write(reports[i], plans[i])); });
  }
  return status;
}

} // namespace classlint
