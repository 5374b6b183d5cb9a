// The pipeline: a list of passes, each a parallel loop over the inputs.
#include "loader/pipeline/check.h"

#include "loader/link/constraints.h"
#include "loader/link/resolver.h"
#include "loader/pipeline/conclusion.h"
#include "loader/pipeline/hidden_packages.h"
#include "loader/pipeline/isolation.h"
#include "loader/pipeline/passes.h"
#include "loader/pipeline/releases.h"
#include "verifier/base/prefetch.h"

namespace classlint {
namespace {

class Pipeline {
public:
  explicit Pipeline(Program &program)
      : program_(program), until_(program.options.until), classes_(program.class_path.inputs().size()),
        outcomes_(classes_.size()), sound_references_(program.workers.count()) {}

  void run(PassRunner &runner, Report &report) {
    bool is_on_path = !program_.options.isolate;
    std::vector<Pass> passes;
    if (is_on_path)
      passes.push_back({"scan", std::bind_front(&Pipeline::scan, this)});
    if (is_on_path && until_ >= Phase::Load)
      passes.push_back({"load", std::bind_front(&Pipeline::load, this)});
    passes.push_back({"check", std::bind_front(&Pipeline::check, this)});
    if (is_on_path && until_ >= Phase::Verify)
      passes.push_back({"link", std::bind_front(&Pipeline::link, this)});
    runner.run(program_, passes);
    std::vector<Finding> on_no_class = finish_observers();
    if (!program_.observers.empty())
      runner.finish("lint");
    conclude(program_.class_path.inputs(), outcomes_, report);
    std::move(on_no_class.begin(), on_no_class.end(), std::back_inserter(report.findings));
    runner.finish("conclude");
  }

private:
  void scan(Inputs inputs, Worker &worker) {
    for (const Entry *input : inputs)
      scan_input(program_, *input, worker);
    ClassPath::release_pages(inputs);
  }

  void load(Inputs inputs, Worker &worker) {
    prefetch_for_loading(inputs);
    HiddenPackages hidden(program_);
    for (const Entry *input : inputs) {
      if (hidden.has(*input))
        outcome_of(*input).add(hidden.describe(*input));
      else if (const ClassSummary *summary = program_.summaries.of_input(*input))
        classes_[input->input] = &load_input(*input, *summary, worker.linker);
    }
  }

  void prefetch_for_loading(Inputs inputs) const {
    for (const Entry *input : inputs) {
      prefetch(program_.summaries.of_input(*input));
      prefetch(input->name);
    }
    for (const Entry *input : inputs) {
      if (const ClassSummary *summary = program_.summaries.of_input(*input); summary && summary->name) {
        prefetch_lines<3>(&summary->name.data());
        __builtin_prefetch(summary->interfaces.data());
        for (Symbol name : {summary->name, summary->super})
          program_.loaders.loader_of(*input).prefetch_slot(name);
      }
    }
  }

  const Class &load_input(const Entry &input, const ClassSummary &summary, Linker &linker) {
    Symbol name = summary.name && summary.name.text() == input.name ? summary.name
                                                                    : linker.interner().intern(input.name);
    Loader &loader = program_.loaders.loader_of(input);
    return program_.loaders.is_plain() ? linker.load_from(loader, name, input) : linker.load(loader, name);
  }

  void check(Inputs inputs, Worker &worker) {
    for (Inputs rest = inputs; !rest.empty(); rest = rest.drop_front()) {
      prefetch_for_checking(rest.drop_front());
      if (const Entry &input = *rest.front(); !outcomes_[input.input])
        keep(input, outcome_for(input, worker));
    }
    ClassPath::release_pages(inputs);
  }

  /// A summary's lists lie right behind it.
  void prefetch_for_checking(Inputs coming) const {
    constexpr size_t usual_lines = 16;
    if (coming.empty())
      return;
    prefetch_lines<usual_lines>(program_.summaries.of_input(*coming.front()));
    prefetch(classes_[coming.front()->input]);
  }

  Outcome outcome_for(const Entry &input, Worker &worker) {
    const ClassSummary *summary = program_.summaries.of_input(input);
    if (!summary) {
      Phase last = program_.options.isolate ? until_ : std::min(until_, Phase::Verify);
      return Isolation(program_, worker, &input).examine(0, last);
    }
    if (until_ == Phase::Format)
      return format_outcome(*summary);
    Outcome outcome;
    check_on_path(*classes_[input.input], worker, outcome);
    return outcome;
  }

  /// Works from the summary, and reads the class again only if that shows a fault or a doubt.
  void check_on_path(const Class &checked, Worker &worker, Outcome &outcome) {
    Examination examination(worker, checked, outcome);
    if ((!checked.is_loaded && !examination.report_loading()) || until_ < Phase::Verify)
      return;
    Resolver resolver(worker.linker, checked, checked.summary->bootstraps);
    bool resolves = until_ < Phase::Resolve ||
                    resolver.resolves_all(checked.summary->references, sound_references_of(worker)),
         verifies = settles(checked, worker);
    if (verifies)
      mark_verified(checked);
    Verified verified{checked.summary->questions};
    if (!verifies || !resolves) {
      Result<const ClassFile *> file = worker.input.reopen(*checked.entry, program_.release);
      if (!file) {
        outcome.refusal = file.error();
        return;
      }
      if (!verifies)
        verified = examination.verify(**file);
      if (!resolves)
        examination.resolve(**file, checked.summary->bootstraps);
    }
    if (until_ >= Phase::Resolve)
      examination.prepare();
    verified.may_use_fringe_api = resolver.may_have_met_fringe_api();
    for (const auto &observer : program_.observers)
      observer->checked(checked, verified, worker, outcome);
  }

  bool settles(const Class &checked, Worker &worker) const {
    ClassHierarchy hierarchy(worker.linker, checked);
    auto passes = [&](const Question &question) {
      return answer(question, hierarchy, program_.release).is_plain_yes();
    };
    return checked.summary->passed_scan && llvm::all_of(checked.summary->questions, passes) &&
           (!checked.loader->is_custom() || check_override_constraints(checked, worker.linker).empty());
  }

  SoundReferences &sound_references_of(const Worker &worker) {
    std::unique_ptr<SoundReferences> &sound = sound_references_[worker.number];
    if (!sound)
      sound = std::make_unique<SoundReferences>();
    return *sound;
  }

  /// Every input's own verification is known by now.
  void link(Inputs inputs, Worker &worker) {
    for (const Entry *input : inputs) {
      const Class *linked = classes_[input->input];
      if (!linked || !linked->is_loaded)
        continue;
      std::unique_ptr<Outcome> &kept = outcomes_[input->input];
      Outcome outcome = kept ? std::move(*kept) : Outcome();
      link_supertypes(program_, worker, *linked, outcome);
      keep(*input, std::move(outcome));
    }
  }

  /// Gives the findings that are about no input class.
  std::vector<Finding> finish_observers() {
    std::vector<Finding> others;
    if (program_.options.isolate)
      return others;
    for (const auto &observer : program_.observers) {
      for (Finding &finding : observer->finish(classes_)) {
        if (std::optional<uint32_t> input = finding.input)
          outcome_of(*program_.class_path.inputs()[*input]).add(std::move(finding));
        else
          others.push_back(std::move(finding));
      }
    }
    return others;
  }

  void keep(const Entry &input, Outcome outcome) {
    if (!outcome.is_clean())
      outcomes_[input.input] = std::make_unique<Outcome>(std::move(outcome));
  }

  Outcome &outcome_of(const Entry &input) {
    std::unique_ptr<Outcome> &outcome = outcomes_[input.input];
    if (!outcome)
      outcome = std::make_unique<Outcome>();
    return *outcome;
  }

  Program &program_;
  Phase until_;
  std::vector<const Class *> classes_;
  std::vector<std::unique_ptr<Outcome>> outcomes_;
  std::vector<std::unique_ptr<SoundReferences>> sound_references_; ///< By worker.
};

Report check_program(const std::shared_ptr<Program> &checked, PassRunner &runner) {
  Program &program = *checked;
  const CheckOptions &options = program.options;
  Report report;
  report.program = checked;
  report.release = program.release.number();
  report.problems = program.class_path.problems();
  report.warnings = program.class_path.warnings();
  if (program.class_path.inputs().empty() && report.problems.empty())
    report.problems.push_back(
        {options.inputs.size() == 1 ? options.inputs.front() : "", "no class file found"});
  Pipeline(program).run(runner, report);
  if (options.until >= Phase::Load)
    llvm::append_range(report.findings, program.modules.findings());
  if (options.until == Phase::Lint)
    llvm::append_range(report.findings, program.class_path.findings());
  return report;
}

Report check_releases(const Programs &programs, PassRunner &runner) {
  CommonInputs common(programs);
  auto scan = [&](Inputs inputs, Worker &worker) {
    for (const Entry *input : inputs)
      scan_for_releases(common.copies_of(*input), worker.number);
    ClassPath::release_pages(inputs);
  };
  if (!programs.front()->options.isolate)
    runner.run(*programs.front(), Pass{"scan", scan});
  std::vector<Report> reports;
  for (const std::shared_ptr<Program> &program : programs)
    reports.push_back(check_program(program, runner));
  Report merged = common.merge(std::move(reports));
  runner.finish("merge");
  return merged;
}

} // namespace

Result<Report> check(const CheckOptions &options, Progress &progress) {
  std::vector<PassTime> timings;
  PassRunner runner(progress, timings);
  TRY_LET(programs, open_programs(options));
  runner.finish("index");
  Report report =
      programs.size() == 1 ? check_program(programs.front(), runner) : check_releases(programs, runner);
  report.timings = std::move(timings);
  return report;
}

} // namespace classlint
