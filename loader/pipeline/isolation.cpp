#include "loader/pipeline/isolation.h"

namespace classlint {

Isolation::Isolation(Program &program, Worker &worker, ArrayRef<const Entry *> entries)
    : program_(program), worker_(worker) {
  worker.scratch.reset();
  for (const Entry *entry : entries) {
    parsed_ = in_order_.size();
    const ClassSummary &summary = summarize(read(*entry, worker.input.buffer), program.release, Trust::None,
                                            worker.input.parser, worker.scratch);
    in_order_.push_back({entry, &summary});
    if (summary.name)
      by_name_.push_back(in_order_.back());
  }
  std::sort(by_name_.begin(), by_name_.end());
  loader_.emplace(program.platform_loader, program.class_path, *entries.front(), by_name_, worker.scratch);
}

Symbol Isolation::repeated_name() const {
  const auto *first = std::adjacent_find(by_name_.begin(), by_name_.end(),
                                         [](Definition one, Definition next) { return !(one < next); });
  return first == by_name_.end() ? Symbol() : first->summary->name;
}

const Class *Isolation::load(size_t index) {
  Symbol name = in_order_[index].summary->name;
  return name ? &worker_.linker.load(*loader_, name) : nullptr;
}

const ClassFile *Isolation::open(size_t index) {
  if (!in_order_[index].summary->is_well_formed())
    return nullptr;
  if (std::exchange(parsed_, index) == index)
    return &worker_.input.parser.file();
  return worker_.input.reopen(*in_order_[index].entry, program_.release).value_or(nullptr);
}

Outcome Isolation::examine(size_t index, Phase until) {
  const ClassSummary &summary = *in_order_[index].summary;
  if (!summary.name || until == Phase::Format)
    return format_outcome(summary);
  const Class &defined = *load(index);
  Outcome outcome;
  Examination examination(worker_, defined, outcome);
  if ((defined.is_loaded || examination.report_loading()) && until >= Phase::Verify)
    examine_code(defined, *open(index), examination, until, outcome);
  for (Incident &incident : outcome.incidents)
    incident.finding.class_name = summary.name.str();
  return outcome;
}

void Isolation::examine_code(const Class &defined, const ClassFile &file, Examination &examination,
                             Phase until, Outcome &outcome) {
  Verified verified = examination.verify(file);
  ArrayRef<UseSet> uses;
  if (until == Phase::Lint) {
    // Linking the supertypes takes the verifier.
    verified.questions = worker_.scratch.copy(verified.questions);
    uses = worker_.scratch.copy(worker_.verifier.uses());
  }
  if (defined.is_loaded)
    link_supertypes(program_, worker_, defined, outcome);
  if (until >= Phase::Resolve) {
    verified.may_use_fringe_api =
        examination.resolve(file, summarize_bootstraps(file, worker_.linker.interner(), worker_.scratch));
    examination.prepare();
  }
  if (until == Phase::Lint)
    for (const auto &observer : program_.observers)
      observer->checked_alone(defined, file, uses, verified, worker_, outcome);
}

} // namespace classlint
