#include "loader/pipeline/examination.h"

#include "loader/link/constraints.h"
#include "loader/link/load_checks.h"
#include "loader/link/preparation.h"
#include "loader/link/resolver.h"
#include "loader/pipeline/guards.h"
#include "verifier/base/limits.h"
#include "verifier/bytecode/instruction.h"
#include "verifier/flow/subroutine_linking.h"

namespace classlint {
namespace {

Finding supertype_fails(const Class &examined, const Failure &cause, Phase phase) {
  Finding finding(cause.finding.rule, format("`{0}` has a supertype that does not {1}", spell(examined.name),
                                             phase == Phase::Load ? "load" : "verify"));
  finding.phase = phase;
  return finding;
}

Failure failure_of(const Entry &entry, const Outcome &outcome, size_t first) {
  if (outcome.refusal)
    return refused(entry, *outcome.refusal);
  const Incident &incident = outcome.incidents[first];
  return incident.cause ? *incident.cause : Failure{&entry, incident.finding, std::nullopt};
}

void mark_failed(const Class &verified, Failure failure, Worker &worker) {
  Arena &arena = worker.linker.arena_of(*verified.loader);
  verified.verification.set(arena.make<const Failure *>(arena.keep(std::move(failure))));
}

/// Reads and verifies a class that is not being examined itself.
void verify_supertype(Worker &worker, const Class &supertype) {
  Outcome outcome;
  if (Result<const ClassFile *> file = worker.supertype.reopen(*supertype.entry, worker.linker.release()))
    Examination(worker, supertype, outcome).verify(**file);
  else
    mark_failed(supertype, refused(*supertype.entry, file.error()), worker);
}

StandaloneVerification verify_standalone(Program &program, Worker &worker, const Class &supertype) {
  Arena arena;
  Loader loader(program.platform_loader, program.class_path, *supertype.entry, {}, arena);
  const Class &verified = worker.linker.load(loader, supertype.name);
  StandaloneVerification result;
  if (verified.is_loaded) {
    verify_supertype(worker, verified);
    if (const Failure *failure = *verified.verification.get())
      result.failure = *failure;
  }
  result.names_asked_for = loader.names_asked_for();
  return result;
}

/// Null if the supertype's own methods verify.
const Failure *own_failure(Program &program, Worker &worker, const Class &supertype, const Class &linked) {
  if (supertype.is_platform)
    return nullptr;
  if (!supertype.verification.get() && supertype.loader->own_arena() &&
      !supertype.loader->defines_outright(supertype.name)) {
    // Fresh loaders differ only in their definitions, so most can share a result.
    const StandaloneVerification &shared = program.standalone_verification(
        *supertype.entry, [&] { return verify_standalone(program, worker, supertype); });
    auto is_asked_for = [&](Definition one) { return lists(shared.names_asked_for, one.summary->name); };
    if (llvm::none_of(linked.loader->definitions(), is_asked_for))
      return shared.failure ? &*shared.failure : nullptr;
  }
  if (!supertype.verification.get())
    verify_supertype(worker, supertype);
  return *supertype.verification.get();
}

} // namespace

/// Whether the finding is about a missing class that already keeps this one from loading.
bool Examination::repeats_missing_supertype(const Finding &finding) const {
  auto is_that_supertype = [&](const Incident &incident) {
    const Finding &fault = incident.cause ? incident.cause->finding : incident.finding;
    return fault.missing_class == finding.missing_class;
  };
  return !finding.missing_class.empty() &&
         llvm::any_of(ArrayRef(outcome_.incidents).take_front(load_faults_), is_that_supertype);
}

bool Examination::report_loading() {
  if (class_.failure->refusal && class_.failure->culprit == class_.entry) {
    outcome_.refusal = class_.failure->refusal;
    return false;
  }
  bool is_circular =
      class_.failure->finding.rule == Rule::ClassCircularity && class_.failure->culprit == class_.entry;
  check_loading(class_, worker_.linker, [&](LoadFault fault) {
    if (fault.own)
      outcome_.add(std::move(fault.own->finding));
    else if (fault.inherited->culprit != class_.entry)
      outcome_.add(supertype_fails(class_, *fault.inherited, Phase::Load), *fault.inherited);
    else if (std::exchange(is_circular, false))
      outcome_.add(fault.inherited->finding);
    return true;
  });
  load_faults_ = outcome_.incidents.size();
  return class_.summary->is_well_formed() && class_.summary->name == class_.name;
}

Verified Examination::verify(const ClassFile &file) {
  ClassHierarchy hierarchy(worker_.linker, class_);
  Verification verification = class_.is_privileged
                                  ? Verification{check_unverified_subroutines(file, worker_.linker.release(),
                                                                              worker_.linker.interner())}
                                  : worker_.verifier.verify(file, worker_.linker.release(), hierarchy);
  size_t first = outcome_.incidents.size();
  if (const Method *method = verification.too_complex)
    outcome_.refusal = {file_of(*class_.entry),
                        format("verifying `{0}` takes more than the limit of {1} slot operations",
                               spell(method->signature), limits::slot_operations)};
  FutileGuards futile_guards(file);
  for (Finding &finding : verification.findings) {
    if (finding.rule != Rule::VerifierNeedsClass) {
      outcome_.add(std::move(finding));
      continue;
    }
    const Class &needed =
        worker_.linker.load(*class_.loader, worker_.linker.interner().intern(finding.target));
    if (needed.is_assumed)
      continue;
    if (needed.is_absent()) {
      futile_guards.explain(finding);
      finding.message += ", but it is not on the class path";
      finding.missing_class = finding.target;
      finding.help = format("add the jar that has `{0}`; if it is optional, move this code to a class of its "
                            "own, since no `catch` or "
                            "test around it helps",
                            spell(needed.name));
      finding.severity = needed.is_guess ? Severity::Warning : finding.severity;
      if (!repeats_missing_supertype(finding))
        outcome_.add(std::move(finding));
    } else if (needed.failure->culprit != class_.entry) {
      outcome_.add(std::move(finding), *needed.failure);
    }
  }
  if (class_.loader->is_custom())
    for (Finding &finding : check_override_constraints(class_, worker_.linker))
      outcome_.add(std::move(finding));
  if (first == outcome_.incidents.size() && !outcome_.refusal)
    mark_verified(class_);
  else
    mark_failed(class_, failure_of(*class_.entry, outcome_, first), worker_);
  return {worker_.verifier.questions(), verification.fell_back};
}

bool Examination::resolve(const ClassFile &file, ArrayRef<BootstrapCall> bootstraps) {
  Resolver resolver(worker_.linker, class_, bootstraps);
  std::vector<UseSet> sound_uses(file.pool.size());
  llvm::SmallDenseSet<const Failure *> causes{class_.failure};
  for (const Method &method : file.methods) {
    for_each_instruction(method.code.bytes, [&](Instruction instruction) {
      UseSet use = use_of(instruction.prefix(), method.signature.name);
      if (use == NoUse)
        return;
      uint16_t index = instruction.constant();
      if (index >= file.pool.size() || (sound_uses[index] & use) ||
          !(use & resolving_uses(file.pool.tag(index))) || resolver.is_over_limit())
        return;
      Reference reference = reference_at(file.pool, index, worker_.linker.interner());
      reference.uses = use;
      // A second use of one broken class would add nothing.
      if (resolver.resolve(reference) || (resolver.cause() && causes.contains(resolver.cause())) ||
          repeats_missing_supertype(resolver.fault())) {
        sound_uses[index] |= use;
        return;
      }
      Finding &finding = resolver.fault();
      if (resolver.is_over_limit()) {
        outcome_.refusal = {file_of(*class_.entry), finding.message};
        return;
      }
      finding.offset = instruction.offset();
      file.locate(finding, method);
      // javac writes such bridges itself, and a subclass's own bridge takes their place.
      if (finding.rule == Rule::AbstractCall && method.flags.has(acc::Bridge))
        finding.severity = Severity::Warning;
      weigh_guards(finding, resolver.cause() ? resolver.cause()->finding.error : finding.error, file, method);
      if (resolver.cause() && !finding.is_guarded)
        causes.insert(resolver.cause());
      if (resolver.cause())
        outcome_.add(std::move(finding), *resolver.cause());
      else
        outcome_.add(std::move(finding));
    });
  }
  return resolver.may_have_met_fringe_api();
}

void Examination::prepare() {
  if (class_.is_loaded)
    for (Finding &finding : check_selection(class_, worker_.linker))
      outcome_.add(std::move(finding));
}

void mark_verified(const Class &verified) {
  static const Failure *const none = nullptr;
  verified.verification.set(&none);
}

void link_supertypes(Program &program, Worker &worker, const Class &linked, Outcome &outcome) {
  auto fails = [&](const Class *supertype) {
    return own_failure(program, worker, *supertype, linked) != nullptr;
  };
  auto has_failing_supertype = [&](const Class &subtype) {
    for (const Class *ancestor = subtype.super(); ancestor && !ancestor->is_platform;
         ancestor = ancestor->super())
      if (fails(ancestor))
        return true;
    return llvm::any_of(subtype.all_interfaces, fails);
  };
  auto fails_to_link = [&](const Class *supertype) {
    return fails(supertype) || has_failing_supertype(*supertype);
  };

  // The superclass links before the interfaces, and each supertype before the class itself.
  const Class *culprit = &linked;
  while (has_failing_supertype(*culprit))
    culprit = fails_to_link(culprit->super()) ? culprit->super()
                                              : *llvm::find_if(culprit->interfaces, fails_to_link);
  if (culprit == &linked)
    return;
  const Failure &cause = *own_failure(program, worker, *culprit, linked);
  outcome.add(supertype_fails(linked, cause, Phase::Verify), cause);
  std::rotate(outcome.incidents.begin(), outcome.incidents.end() - 1, outcome.incidents.end());
}

Outcome format_outcome(const ClassSummary &summary) {
  Outcome outcome;
  if (summary.unreadable)
    outcome.refusal = *summary.unreadable;
  if (summary.format_fault)
    outcome.add(*summary.format_fault);
  return outcome;
}

} // namespace classlint
