#include "loader/reach/call_graph.h"

#include "loader/pipeline/examination.h"
#include "verifier/base/type.h"

namespace classlint {
namespace {

/// The JVM, serialization and `Enum.valueOf` call these by name.
bool is_called_implicitly(const Member &method, const Class &holder) {
  static constexpr llvm::StringLiteral names[] = {"<clinit>",           "readObject",  "readObjectNoData",
                                                  "readResolve",        "writeObject", "writeReplace",
                                                  "$deserializeLambda$"};
  StringRef name = method.signature.name.text();
  return llvm::is_contained(names, name) || (holder.flags.has(acc::Enum) && name == "values");
}

/// Gathers the class's uses and, if it is a dependency, examines it as the pipeline would an input.
void read_reached(ReachedClass &reached, Phase until, const Release &release, Worker &worker) {
  const Class &type = *reached.type;
  Examination examination(worker, type, reached.outcome);
  bool examines = type.entry->input == Entry::not_an_input;
  if (examines && !type.is_loaded)
    examines = examination.report_loading();
  if (!type.summary->is_well_formed())
    return;
  Result<const ClassFile *> file = worker.input.reopen(*type.entry, release);
  if (!file) {
    reached.outcome.refusal = file.error();
    return;
  }
  reached.uses = gather_uses(**file, *type.loader, worker.linker, worker.arena);
  if (examines && until >= Phase::Verify)
    examination.verify(**file);
  if (examines && until >= Phase::Resolve) {
    examination.resolve(**file, reached.uses.bootstraps);
    examination.prepare();
  }
}

} // namespace

CallGraph::CallGraph(Program &program, const EntryPoints &points)
    : program_(program), worker_(program.worker(0)) {
  auto named = [&](StringRef name) {
    return &worker_.linker.load(program.loaders.first_to_find(name), worker_.linker.interner().intern(name));
  };
  for (const auto &[service, provider] : points.providers)
    if (const Class *type = named(service); type->is_platform) // The JDK may ask for it at any time.
      due_providers_.push_back(named(provider));
    else
      providers_[type].push_back(named(provider));
  for (const std::string &name : points.classes)
    open(*named(name));
  open_providers();
  read_new_classes();
  // A level at a time, so that many classes can be read at once.
  for (size_t next = 0; next < steps_.size(); read_new_classes()) {
    for (size_t level_end = steps_.size(); next < level_end; ++next) {
      current_ = &steps_[next];
      follow(*current_);
      open_providers();
    }
  }
}

void CallGraph::use(const Class &type) {
  for (SmallVector<const Class *, 8> waiting{&type}; !waiting.empty();)
    if (const Class *next = waiting.pop_back_val(); index_.try_emplace(next, nullptr).second)
      enter(*next, waiting);
}

void CallGraph::enter(const Class &type, SmallVectorImpl<const Class *> &waiting) {
  if (auto provided = providers_.find(&type); provided != providers_.end())
    llvm::append_range(due_providers_, provided->second);
  if (type.is_absent())
    return;
  auto need = [&](Symbol name) { waiting.push_back(&worker_.linker.load(*type.loader, name)); };
  if (type.summary->super)
    need(type.summary->super);
  llvm::for_each(type.summary->interfaces, need);
  if (type.is_platform) { // The JDK may call whatever overrides its methods.
    for (const Member &method : type.methods.all())
      if (is_dispatched(method))
        call(method.signature);
    return;
  }

  ReachedClass &reached = classes_.emplace_back(ReachedClass{&type, current_});
  index_[&type] = &reached;
  if (type.summary->is_well_formed())
    reached.steps.resize(type.methods.all().size());
  for (size_t i = 0; i < reached.steps.size(); ++i) {
    const Member &method = type.methods.all()[i];
    if (is_called_implicitly(method, type) || (type.has_assumed_supertype && is_dispatched(method))) {
      reach(reached, i);
    } else if (is_dispatched(method)) {
      if (Dispatch &dispatch = dispatch_[method.signature]; dispatch.is_called)
        reach(reached, i);
      else
        dispatch.waiting = arena_.make<Callee>(Callee{&reached, static_cast<uint32_t>(i), dispatch.waiting});
    }
  }
}

/// What only the files tell of the classes that have been entered. All else is serial, and so has one order.
void CallGraph::read_new_classes() {
  constexpr size_t classes_per_task = 8;
  while (read_count_ < classes_.size()) {
    size_t first = std::exchange(read_count_, classes_.size());
    program_.workers.for_each(read_count_ - first, classes_per_task, [&](size_t i, unsigned worker) {
      read_reached(classes_[first + i], program_.options.until, program_.release, program_.worker(worker));
    });
    for (size_t i = first; i < read_count_; ++i) {
      ReachedClass &reached = classes_[i];
      current_ = reached.first_user;
      for (uint16_t method : reached.uses.annotated)
        reach(reached, method);
      // The verifier loads classes that no instruction need name.
      if (const Failure *const *failure = reached.type->verification.get(); failure && *failure)
        use(worker_.linker.load(*reached.type->loader,
                                worker_.linker.interner().intern((*failure)->culprit->name)));
      open_providers();
    }
  }
}

void CallGraph::open(const Class &type) {
  use(type);
  SmallVector<const Class *, 16> family(type.all_interfaces.begin(), type.all_interfaces.end());
  for (const Class *ancestor = &type; ancestor; ancestor = ancestor->super())
    family.push_back(ancestor);
  for (const Class *member : family)
    if (ReachedClass *reached = index_.lookup(member); reached && !std::exchange(reached->is_open, true))
      for (size_t method = 0; method < reached->steps.size(); ++method)
        reach(*reached, method);
}

void CallGraph::open_providers() {
  // NOLINTNEXTLINE(modernize-loop-convert): a provider may make more of them due.
  for (size_t next = 0; next < due_providers_.size(); ++next)
    open(*due_providers_[next]);
  due_providers_.clear();
}

void CallGraph::reach(ReachedClass &holder, size_t method) {
  if (method < holder.steps.size() && !holder.steps[method])
    holder.steps[method] = &steps_.emplace_back(Step{&holder, static_cast<uint32_t>(method), current_});
}

void CallGraph::call(Signature signature) {
  const Callee *callee = std::exchange(dispatch_[signature], {.is_called = true}).waiting;
  for (; callee; callee = callee->next)
    reach(*callee->holder, callee->method);
}

void CallGraph::follow(const Step &step) {
  const ClassUses &uses = step.holder->uses;
  if (step.method >= uses.by_method.size()) // The file could not be read again.
    return;
  SmallVector<int32_t, 4> bootstraps;
  auto visit = [&](const Target &target) {
    follow(target);
    const Reference &reference = target.reference;
    if ((reference.tag == Tag::Dynamic || reference.tag == Tag::InvokeDynamic) &&
        followed_bootstraps_.insert({step.holder, reference.number}).second)
      bootstraps.push_back(reference.number);
  };
  for (uint16_t index : uses.by_method[step.method]) {
    visit(uses.targets[index]);
    uses.targets[index] = Target(); // Following it again would find nothing new.
  }
  while (!bootstraps.empty())
    for (const Reference &argument : uses.bootstraps[bootstraps.pop_back_val()])
      visit(target_of(argument, *step.holder->type->loader, worker_.linker));
}

void CallGraph::follow(const Target &target) {
  const Reference &reference = target.reference;
  if (reference.tag == Tag::Class && (reference.uses & LoadConstant))
    open(*target.owner);
  else if (target.owner)
    use(*target.owner);
  if (target.is_dispatched)
    call(reference.signature);
  else if (ReachedClass *holder = target.holder ? index_.lookup(target.holder) : nullptr)
    reach(*holder, target.method);
  if (reference.tag >= Tag::MethodHandle && reference.tag <= Tag::InvokeDynamic)
    follow_descriptor(reference.signature.descriptor);
}

void CallGraph::follow_descriptor(Symbol descriptor) {
  auto use_named = [&](Type type) {
    if (type.has_name())
      use(load_element(type.name(), *current_->holder->type->loader, worker_.linker));
  };
  llvm::for_each(parameter_slots(descriptor), use_named);
  use_named(value_type(descriptor));
}

} // namespace classlint
