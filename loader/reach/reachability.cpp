#include "loader/reach/reachability.h"

#include "loader/reach/call_graph.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {
namespace {

Signature signature_of(const Step &step) {
  return step.holder->type->methods.all()[step.method].signature;
}

/// From the entry point to `last`. A longer one than any that people read loses its start.
std::vector<std::string> chain_to(const Step *last) {
  constexpr size_t longest_chain = 64;
  std::vector<std::string> chain;
  for (; last && chain.size() < longest_chain; last = last->from)
    chain.push_back(spell(last->holder->type->name) + "." + signature_of(*last).name.str());
  if (last)
    chain.emplace_back("...");
  std::reverse(chain.begin(), chain.end());
  return chain;
}

class ReachFilter {
public:
  explicit ReachFilter(const CallGraph &graph) {
    for (const ReachedClass &reached : graph.classes())
      by_name_[reached.type->entry->name].push_back(&reached);
  }

  bool keeps_input_finding(Finding &finding) {
    if (!finding.input)
      return true;
    // Advice on a copy that is never loaded bears on the one that is.
    for (const ReachedClass *reached : by_name_.lookup(finding.class_name))
      if (reached->type->entry->input == *finding.input ||
          (finding.phase == Phase::Lint && finding.method.empty()))
        return keeps(finding, *reached);
    return false;
  }

  /// Linking a class verifies all of its methods, whether they run or not.
  bool keeps(Finding &finding, const ReachedClass &reached) {
    if (finding.phase < Phase::Resolve || finding.method.empty()) {
      finding.chain = chain_to(reached.first_user);
      finding.chain.push_back(spell(reached.type->name));
      return true;
    }
    if (std::exchange(indexed_, &reached) != &reached) {
      steps_.clear();
      for (const Step *step : reached.steps)
        if (step)
          steps_[method_key(signature_of(*step))] = step;
    }
    finding.chain = chain_to(steps_.lookup(finding.method));
    return !finding.chain.empty();
  }

private:
  llvm::StringMap<SmallVector<const ReachedClass *, 1>> by_name_;
  const ReachedClass *indexed_ = nullptr;
  llvm::StringMap<const Step *> steps_; ///< Those of `indexed_`.
};

void add_dependency_findings(const ReachedClass &reached, ReachFilter &filter, Report &report) {
  const std::optional<Problem> &refusal = reached.outcome.refusal;
  if (refusal &&
      llvm::none_of(report.problems, [&](const Problem &known) { return known.file == refusal->file; }))
    report.problems.push_back(*refusal);
  for (const Incident &incident : reached.outcome.incidents) {
    if (Finding finding = incident.finding; !incident.cause && filter.keeps(finding, reached)) {
      finding.file = file_of(*reached.type->entry);
      finding.class_name = reached.type->name.str();
      report.findings.push_back(std::move(finding));
    }
  }
}

} // namespace

Result<size_t> keep_reachable(Report &report, ArrayRef<std::string> entries) {
  Program &program = *report.program;
  if (program.options.isolate || program.options.until < Phase::Load)
    return problem(
        "", "--entry follows uses along a class path, so it cannot go with --isolate or --until format");
  TRY_LET(points, find_entry_points(program, entries));
  CallGraph graph(program, points);
  ReachFilter filter(graph);
  size_t left_out = 0;
  std::vector<Finding> all = std::exchange(report.findings, {});
  for (Finding &finding : all) {
    if (!filter.keeps_input_finding(finding))
      ++left_out;
    else if (!finding.is_in_dependency) // The dependency now reports that itself.
      report.findings.push_back(std::move(finding));
  }
  for (const ReachedClass &reached : graph.classes())
    add_dependency_findings(reached, filter, report);
  return left_out;
}

} // namespace classlint
