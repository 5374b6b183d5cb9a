#pragma once

#include "tools/fuzz/diff/opinions.h"

#include <array>
#include <map>

namespace classlint::fuzz {

/// A class file to be judged.
struct Specimen {
  std::string bytes;
  std::string origin; ///< For people: its file, or its seed and mutations.
};

struct Example {
  Specimen specimen;
  Opinions opinions;
};

/// Disagreements with the same signature.
struct Group {
  Outcome outcome = Outcome::Agreement;
  size_t size = 0;
  std::vector<Example> examples; ///< The shortest ones, shortest first.
};

/// Judges class files a batch at a time, and keeps figures and groups.
class Campaign {
public:
  /// `ask` must outlive the campaign.
  Campaign(AskBoth ask, size_t examples_per_group) : ask_(ask), examples_per_group_(examples_per_group) {}

  Result<void> judge(ArrayRef<Specimen> specimens);

  size_t judged() const { return judged_; }
  size_t count(Outcome outcome) const { return outcomes_[static_cast<size_t>(outcome)]; }
  bool found_fault() const;
  /// How often the JVM gave each verdict.
  const std::map<std::string, size_t> &jvm_verdicts() const { return jvm_verdicts_; }
  /// Largest first. Those that are no disagreement (method order, JVM failures) follow the rest.
  std::vector<const Group *> groups() const;

private:
  void record(const Specimen &specimen, const Opinions &opinions, Outcome outcome);

  AskBoth ask_;
  size_t examples_per_group_;
  size_t judged_ = 0;
  std::array<size_t, outcome_count> outcomes_{};
  std::map<std::string, size_t> jvm_verdicts_;
  std::map<std::pair<Outcome, std::string>, Group> groups_;
};

} // namespace classlint::fuzz
