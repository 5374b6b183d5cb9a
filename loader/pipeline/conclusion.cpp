#include "loader/pipeline/conclusion.h"

#include "verifier/base/text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

class Conclusion {
public:
  Conclusion(ArrayRef<const Entry *> inputs, llvm::MutableArrayRef<std::unique_ptr<Outcome>> outcomes,
             Report &report)
      : inputs_(inputs), outcomes_(outcomes), report_(report) {}

  void run() {
    report_.verdicts.reserve(inputs_.size());
    for (const Entry *input : inputs_) {
      if (Outcome *outcome = outcomes_[input->input].get())
        judge(*input, *outcome);
      else
        report_.verdicts.push_back({input});
    }
    size_t incidents = 0;
    for (const std::unique_ptr<Outcome> &outcome : outcomes_)
      incidents += outcome ? outcome->incidents.size() : 0;
    // Findings are large, so that growing their list for the advice on whole jars would show.
    report_.findings.reserve(incidents + incidents / 8);
    for (const Entry *input : inputs_)
      if (Outcome *outcome = outcomes_[input->input].get())
        publish(*input, *outcome);
  }

private:
  /// The finding by which an input reports that very fault as its own.
  Finding *own_finding(const Failure &cause) const {
    Outcome *outcome =
        cause.culprit->input < outcomes_.size() ? outcomes_[cause.culprit->input].get() : nullptr;
    if (!outcome)
      return nullptr;
    for (Incident &incident : outcome->incidents)
      if (!incident.cause && incident.finding.rule == cause.finding.rule &&
          incident.finding.target == cause.finding.target)
        return &incident.finding;
    return nullptr;
  }

  void judge(const Entry &input, Outcome &outcome) {
    if (outcome.refusal)
      refuse(input, *outcome.refusal);
    Verdict verdict{&input};
    bool is_known = !outcome.refusal;
    for (Incident &incident : outcome.incidents) {
      const Finding &thrown = incident.cause ? incident.cause->finding : incident.finding;
      bool is_first = verdict.error == JvmError::None;
      if (incident.cause && incident.cause->refusal) {
        refuse(*incident.cause->culprit, *incident.cause->refusal);
        is_known &= !is_first || incident.finding.phase >= Phase::Resolve;
        continue;
      }
      // An instruction that merely uses a broken input is not at fault.
      bool is_excused =
          incident.cause && incident.finding.phase >= Phase::Resolve && own_finding(*incident.cause);
      if (is_first && !is_excused && !incident.finding.is_guarded)
        verdict = {&input, thrown.error, thrown.rule};
      if (incident.cause)
        blame(incident, is_first && incident.finding.phase < Phase::Resolve);
    }
    if (is_known)
      report_.verdicts.push_back(verdict);
  }

  void refuse(const Entry &culprit, const Problem &reason) {
    if (refused_.insert(&culprit).second)
      report_.problems.push_back(reason);
  }

  /// Counts the input against its cause, and makes the incident the cause's finding if there is none yet.
  void blame(Incident &incident, bool is_taken_down) {
    const Failure &cause = *incident.cause;
    Finding *reported = own_finding(cause);
    if (!reported) {
      // A guarded use must not stand for one that is not.
      unsigned kind = 2 * static_cast<unsigned>(cause.finding.rule) + incident.finding.is_guarded;
      auto [place, is_new] = adopted_.try_emplace({cause.culprit, kind}, &incident.finding);
      if (is_new) {
        adopt(incident.finding, cause);
        return;
      }
      reported = place->second;
    }
    reported->takes_down += is_taken_down;
  }

  /// Makes the place where an input meets a dependency's fault say what that fault is.
  void adopt(Finding &finding, const Failure &cause) {
    const Finding &fault = cause.finding;
    std::string place = file_of(*cause.culprit) + (fault.method.empty() ? "" : ", in " + fault.method);
    if (fault.offset)
      place += format(" at offset {0}", *fault.offset);
    finding.message += format(": in `{0}`, {1}", java_class_name(cause.culprit->name), fault.message);
    finding.rule = fault.rule;
    finding.error = fault.error;
    finding.severity = finding.is_guarded ? Severity::Note : fault.severity;
    finding.missing_class = fault.missing_class;
    finding.target = finding.target.empty() ? cause.culprit->name.str() : finding.target;
    finding.notes.insert(finding.notes.begin(), fault.notes.begin(), fault.notes.end());
    finding.notes.insert(finding.notes.begin(), "the fault is in " + place);
    finding.help = fault.help;
    finding.is_in_dependency = true;
  }

  void publish(const Entry &input, Outcome &outcome) {
    std::string file = file_of(input);
    for (Incident &incident : outcome.incidents) {
      Finding &finding = incident.finding;
      if (incident.cause && !finding.is_in_dependency)
        continue;
      finding.input = input.input;
      finding.file = file;
      if (finding.class_name.empty())
        finding.class_name = input.name.str();
      report_.findings.push_back(std::move(finding));
    }
  }

  ArrayRef<const Entry *> inputs_;
  llvm::MutableArrayRef<std::unique_ptr<Outcome>> outcomes_;
  Report &report_;
  llvm::DenseSet<const Entry *> refused_;
  llvm::DenseMap<std::pair<const Entry *, unsigned>, Finding *> adopted_;
};

} // namespace

void conclude(ArrayRef<const Entry *> inputs, llvm::MutableArrayRef<std::unique_ptr<Outcome>> outcomes,
              Report &report) {
  Conclusion(inputs, outcomes, report).run();
}

} // namespace classlint
