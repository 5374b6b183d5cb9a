#include "tools/driver/session.h"

#include "loader/explain/explainer.h"
#include "loader/pipeline/conclusion.h"
#include "loader/source/classes_in_memory.h"
#include "tools/report/wording.h"
#include "verifier/base/text.h"

namespace classlint {

/// All that refers to symbols. A program keeps every name that it has seen, so memory stays flat only by
/// starting a new one now and then.
struct Session::Generation {
  explicit Generation(std::shared_ptr<const Sources> sources) : program(std::move(sources)) {}

  /// The next one must read the dependencies again, so the more there are, the longer this one lasts.
  bool is_worn() const {
    constexpr size_t bytes_per_worker = 1 << 20, bytes_per_dependency = 8 << 10;
    size_t bytes = program.symbols.bytes(), allowance = bytes_per_worker * program.workers.count();
    return bytes > allowance &&
           bytes > allowance + bytes_per_dependency * program.summaries.count_of_others();
  }

  Explainer &explainer(Worker &worker) {
    std::unique_ptr<Explainer> &own = explainers[worker.number];
    if (!own)
      own = std::make_unique<Explainer>(program, worker, index);
    return *own;
  }

  Program program;
  PathIndex index{program};
  std::vector<std::unique_ptr<Explainer>> explainers{program.workers.count()};
};

/// One request's hold on a worker and on a generation.
class Session::Turn {
public:
  explicit Turn(Session &session) : session_(session) {
    std::unique_lock lock(session.mutex_);
    session.worker_returned_.wait(lock, [&] { return !session.idle_workers_.empty(); });
    session.refuse_if_spoiled();
    if (!session.current_)
      session.current_ = std::make_shared<Generation>(session.sources_);
    generation = session.current_;
    number = session.idle_workers_.back();
    session.idle_workers_.pop_back();
  }
  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;

  ~Turn() {
    if (std::uncaught_exceptions() > exceptions_before_)
      session_.is_spoiled_ = true;
    bool is_spent = generation->is_worn();
    std::lock_guard lock(session_.mutex_);
    if (is_spent && session_.current_ == generation)
      session_.current_.reset();
    session_.idle_workers_.push_back(number);
    session_.worker_returned_.notify_all();
  }

  std::shared_ptr<Generation> generation;
  unsigned number;

private:
  Session &session_;
  int exceptions_before_ = std::uncaught_exceptions();
};

namespace {

Report examine_all(Isolation &isolation, ArrayRef<const Entry *> inputs, Phase until) {
  SmallVector<std::unique_ptr<Outcome>, 1> outcomes;
  for (const Entry *input : inputs) {
    Outcome outcome = isolation.examine(input->input, until);
    outcomes.push_back(outcome.is_clean() ? nullptr : std::make_unique<Outcome>(std::move(outcome)));
  }
  Report report;
  conclude(inputs, outcomes, report);
  return report;
}

Reply reply_from(Report report, unsigned release) {
  Reply reply{.findings = std::move(report.findings), .release = release};
  auto failing = llvm::find_if(report.verdicts, [](Verdict one) { return one.error != JvmError::None; });
  if (failing != report.verdicts.end())
    reply.verdict = failing->error;
  else if (report.problems.empty())
    reply.verdict = JvmError::None;
  for (const Problem &trouble : report.problems)
    reply.problem += (reply.problem.empty() ? "" : "; ") + describe(trouble);
  return reply;
}

} // namespace

Result<std::unique_ptr<Session>> Session::open(Options options) {
  if (!options.check.further_releases.empty())
    return problem("", "classes from memory are checked for one release; choose it with --release");
  options.check.inputs.clear();
  options.check.isolate = true;
  TRY_LET(sources, Sources::open(options.check));
  return std::make_unique<Session>(std::move(sources), std::move(options.triage));
}

Session::Session(std::shared_ptr<const Sources> sources, TriageOptions triage)
    : sources_(std::move(sources)), triage_(std::move(triage)) {
  for (unsigned number = sources_->workers.count(); number-- > 0;)
    idle_workers_.push_back(number);
}

void Session::refuse_if_spoiled() const {
  if (is_spoiled_)
    throw std::bad_alloc();
}

size_t Session::symbol_bytes() {
  std::lock_guard lock(mutex_);
  return current_ ? current_->program.symbols.bytes() : 0;
}

Reply Session::check(ArrayRef<Bytes> classes, Listings listings) {
  if (classes.empty())
    return {.problem = "the request has no class"};
  Turn turn(*this);
  Program &program = turn.generation->program;
  Worker &worker = program.worker(turn.number);
  ClassesInMemory source(classes);
  Isolation isolation(program, worker, source.inputs());
  if (Symbol name = isolation.repeated_name())
    return {.problem = format("two of the classes are named `{0}`", java_class_name(name.text()))};

  Report report = examine_all(isolation, source.inputs(), program.options.until);
  Omissions omitted;
  drop_unwanted(report.findings, program.options.rules, triage_, omitted);
  apply_severities(report.findings, triage_);
  ExplainableFindings explainable(llvm::to_vector<8>(llvm::make_pointer_range(report.findings)));
  for (ArrayRef<Finding *> of_input : explainable.by_input())
    turn.generation->explainer(worker).explain(isolation, *of_input.front()->input, of_input, listings);
  refuse_if_spoiled();
  return reply_from(std::move(report), program.release.number());
}

} // namespace classlint
