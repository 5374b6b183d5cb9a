#include "tools/fuzz/diff/campaign.h"

#include "tools/fuzz/diff/method_order.h"

namespace classlint::fuzz {

Result<void> Campaign::judge(ArrayRef<Specimen> specimens) {
  std::vector<std::string> class_files;
  for (const Specimen &specimen : specimens)
    class_files.push_back(specimen.bytes);
  TRY_LET(answers, ask_(class_files));
  TRY_LET(by_order, differ_by_method_order(class_files, answers, ask_));
  for (size_t i = 0; i < specimens.size(); ++i)
    record(specimens[i], answers[i], by_order[i] ? Outcome::MethodOrder : outcome_of(answers[i]));
  return {};
}

void Campaign::record(const Specimen &specimen, const Opinions &opinions, Outcome outcome) {
  ++judged_;
  ++outcomes_[static_cast<size_t>(outcome)];
  ++jvm_verdicts_[opinions.jvm.name];
  if (outcome == Outcome::Agreement)
    return;

  std::string signature = signature_of(opinions);
  if (outcome == Outcome::MethodOrder)
    signature.clear();
  else if (outcome == Outcome::JvmFailure)
    signature = opinions.jvm.name;
  else if (outcome == Outcome::NoVerdict)
    signature = opinions.ours.name;
  Group &group = groups_[{outcome, signature}];
  group.outcome = outcome;
  ++group.size;
  auto longer = llvm::find_if(group.examples, [&](const Example &kept) {
    return kept.specimen.bytes.size() > specimen.bytes.size();
  });
  group.examples.insert(longer, {specimen, opinions});
  if (group.examples.size() > examples_per_group_)
    group.examples.pop_back();
}

bool Campaign::found_fault() const {
  return llvm::any_of(groups_, [](const auto &entry) { return is_fault(entry.second.outcome); });
}

std::vector<const Group *> Campaign::groups() const {
  std::vector<const Group *> sorted;
  for (const auto &entry : groups_)
    sorted.push_back(&entry.second);
  auto rank = [](const Group *group) {
    return std::pair(group->outcome < Outcome::MethodOrder, group->size);
  };
  llvm::stable_sort(sorted, [&](const Group *a, const Group *b) { return rank(a) > rank(b); });
  return sorted;
}

} // namespace classlint::fuzz
