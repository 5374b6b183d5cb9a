#include "rules/lint/linter.h"

#include "rules/lint/lint.h"

namespace classlint {
namespace {

template <class View>
using Checks = std::vector<std::pair<Rule, void (*)(View &)>>;

template <class View>
void run_checks(const Checks<View> &checks, View view) {
  for (auto [rule, check] : checks) {
    view.rule = rule;
    check(view);
  }
}

/// Advice on a class that must be made anew would only bury the reason. A class that merely lacks another
/// is sound in itself.
bool is_worth_advice(const Outcome &outcome) {
  return !outcome.refusal && llvm::none_of(outcome.incidents, [](const Incident &incident) {
    return !incident.cause && incident.finding.phase == Phase::Verify &&
           incident.finding.rule != Rule::VerifierNeedsClass;
  });
}

class Linter final : public Observer {
public:
  explicit Linter(Program &program)
      : program_(program), facts_(program.options.isolate ? 0 : program.class_path.inputs().size()),
        knowledge_(program.workers.count()) {}

  void add(Rule rule, const Lint &checks) {
    if (checks.check_file)
      file_checks_.emplace_back(rule, checks.check_file);
    if (checks.check_class)
      class_checks_.emplace_back(rule, checks.check_class);
    if (checks.check_path)
      path_checks_.emplace_back(rule, checks.check_path);
    needs_nesting_ |= checks.needs_nesting;
  }
  bool is_idle() const { return file_checks_.empty() && class_checks_.empty() && path_checks_.empty(); }

  void scanned(const Entry &input, const ClassFile &file, ArrayRef<UseSet> uses, Worker &worker) override {
    check_file(file, uses, facts_[input.input], worker, worker.arena);
  }

  void checked(const Class &input, const Verified &verified, Worker &worker, Outcome &outcome) override {
    if (is_worth_advice(outcome))
      check_class(input, nullptr, input.summary->references, input.summary->bootstraps, verified,
                  facts_[input.entry->input], worker, outcome);
  }

  void checked_alone(const Class &input, const ClassFile &file, ArrayRef<UseSet> uses,
                     const Verified &verified, Worker &worker, Outcome &outcome) override {
    if (!is_worth_advice(outcome))
      return;
    ClassFacts facts;
    check_file(file, uses, facts, worker, worker.scratch);
    Interner &interner = worker.linker.interner();
    check_class(input, &file, summarize_references(file, uses, interner, worker.scratch),
                summarize_bootstraps(file, interner, worker.scratch), verified, facts, worker, outcome);
  }

  std::vector<Finding> finish(ArrayRef<const Class *> classes) override {
    constexpr size_t inputs_worth_a_thread = 4096;
    size_t count = path_checks_.size(), grain = classes.size() < inputs_worth_a_thread ? count + 1 : 1;
    std::vector<std::vector<Finding>> by_rule(count);
    program_.workers.for_each(count, grain, [&](size_t index, unsigned worker) {
      PathView view{Reporter(by_rule[index]), program_, classes, facts_, program_.worker(worker)};
      view.rule = path_checks_[index].first;
      path_checks_[index].second(view);
    });
    std::vector<Finding> all;
    for (std::vector<Finding> &findings : by_rule)
      std::move(findings.begin(), findings.end(), std::back_inserter(all));
    return all;
  }

private:
  Knowledge &knowledge_of(Worker &worker) {
    std::unique_ptr<Knowledge> &knowledge = knowledge_[worker.number];
    if (!knowledge)
      knowledge = std::make_unique<Knowledge>(program_, worker, facts_);
    return *knowledge;
  }

  void check_file(const ClassFile &file, ArrayRef<UseSet> uses, ClassFacts &facts, Worker &worker,
                  Arena &arena) {
    if (needs_nesting_)
      facts.nesting = read_nesting(file, arena);
    std::vector<Finding> findings;
    run_checks(file_checks_, FileView{Reporter(findings), file, uses, program_.release, facts, arena,
                                      knowledge_of(worker)});
    if (!findings.empty())
      facts.findings = arena.keep(std::move(findings));
  }

  void check_class(const Class &input, const ClassFile *file, ArrayRef<Reference> references,
                   ArrayRef<BootstrapCall> bootstraps, Verified verified, ClassFacts &facts, Worker &worker,
                   Outcome &outcome) {
    std::vector<Finding> findings = facts.findings ? *facts.findings : std::vector<Finding>();
    run_checks(class_checks_, ClassView{Reporter(findings), input, references, bootstraps, verified, outcome,
                                        facts, worker, knowledge_of(worker), file});
    for (Finding &finding : findings)
      outcome.add(std::move(finding));
  }

  Program &program_;
  Checks<FileView> file_checks_;
  Checks<ClassView> class_checks_;
  Checks<PathView> path_checks_;
  bool needs_nesting_ = false;
  std::vector<ClassFacts> facts_;                     ///< By input.
  std::vector<std::unique_ptr<Knowledge>> knowledge_; ///< By worker.
};

} // namespace

std::unique_ptr<Observer> make_linter(Program &program) {
  auto linter = std::make_unique<Linter>(program);
#define RULE(id, name, phase, error, severity)
#define LINT_RULE(id, name, phase, error, severity)                                                          \
  if (program.options.rules.has(Rule::id))                                                                   \
    linter->add(Rule::id, lint<Rule::id>());
#include "verifier/base/rules.def"
  return linter->is_idle() ? nullptr : std::move(linter);
}

} // namespace classlint
