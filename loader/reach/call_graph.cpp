#include "loader/reach/call_graph.h"

#include "loader/link/lookup.h"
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

bool is_dispatched(const Member &method) {
  return !method.flags.has(acc::Static | acc::Private) && !method.is_initializer();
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
  // NOLINTNEXTLINE(modernize-loop-convert): following a step adds more.
  for (size_t next = 0; next < steps_.size(); ++next) {
    current_ = &steps_[next];
    follow(*current_);
    open_providers();
  }
}

const Class &CallGraph::load(Symbol name) {
  if (name.starts_with('[')) {
    Type element = value_type(worker_.linker.interner().intern(name.text().ltrim('[')));
    name = element.has_name() ? element.name() : known::object;
  }
  return worker_.linker.load(*current_->holder->type->loader, name);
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
  read(reached);
  // The verifier loads classes that no instruction need name.
  if (const Failure *const *failure = type.verification.get(); failure && *failure)
    need(worker_.linker.interner().intern((*failure)->culprit->name));
  for (size_t i = 0; i < reached.steps.size(); ++i) {
    const Member &method = type.methods.all()[i];
    if (is_called_implicitly(method, type) || (type.has_assumed_supertype && is_dispatched(method))) {
      reach(reached, i);
    } else if (is_dispatched(method)) {
      if (Dispatch &dispatch = dispatch_[method.signature.key()]; dispatch.is_called)
        reach(reached, i);
      else
        dispatch.waiting = arena_.make<Callee>(Callee{&reached, static_cast<uint32_t>(i), dispatch.waiting});
    }
  }
  for (uint16_t method : reached.uses.annotated)
    reach(reached, method);
}

/// Gathers the class's uses and, if it is a dependency, examines it as the pipeline would an input.
void CallGraph::read(ReachedClass &reached) {
  const Class &type = *reached.type;
  Phase until = program_.options.until;
  Examination examination(worker_, type, reached.outcome);
  bool examines = type.entry->input == Entry::not_an_input;
  if (examines && !type.is_loaded)
    examines = examination.report_loading();
  if (!type.summary->is_well_formed())
    return;
  Result<const ClassFile *> file = worker_.input.reopen(*type.entry, program_.release);
  if (!file) {
    reached.outcome.refusal = file.error();
    return;
  }
  reached.uses = gather_uses(**file, *type.loader, worker_.linker.interner(), arena_);
  reached.steps.resize(std::min(reached.uses.by_method.size(), type.methods.all().size()));
  if (examines && until >= Phase::Verify)
    examination.verify(**file);
  if (examines && until >= Phase::Resolve) {
    examination.resolve(**file, reached.uses.bootstraps);
    examination.prepare();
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
  const Callee *callee = std::exchange(dispatch_[signature.key()], {.is_called = true}).waiting;
  for (; callee; callee = callee->next)
    reach(*callee->holder, callee->method);
}

void CallGraph::follow(const Step &step) {
  const ClassUses &uses = step.holder->uses;
  SmallVector<int32_t, 4> bootstraps;
  auto visit = [&](const Reference &reference) {
    follow(reference);
    if ((reference.tag == Tag::Dynamic || reference.tag == Tag::InvokeDynamic) &&
        followed_bootstraps_.insert({step.holder, reference.number}).second)
      bootstraps.push_back(reference.number);
  };
  for (uint16_t index : uses.by_method[step.method]) {
    visit(uses.references[index]);
    uses.references[index].tag = Tag::None; // Following it again would find nothing new.
  }
  while (!bootstraps.empty())
    llvm::for_each(uses.bootstraps[bootstraps.pop_back_val()], visit);
}

void CallGraph::follow(const Reference &reference) {
  switch (reference.tag) {
  case Tag::Class:
    return reference.uses & LoadConstant ? open(load(reference.owner)) : use(load(reference.owner));
  case Tag::Fieldref: return use(load(reference.owner));
  case Tag::Methodref:
  case Tag::InterfaceMethodref: return follow_member(reference);
  case Tag::MethodHandle: follow_member(reference); [[fallthrough]];
  case Tag::MethodType:
  case Tag::Dynamic:
  case Tag::InvokeDynamic: return follow_descriptor(reference.signature.descriptor);
  default: return;
  }
}

void CallGraph::follow_member(const Reference &reference) {
  const Class &owner = load(reference.owner);
  use(owner);
  Found found = find_method(owner, reference.signature);
  if (!found || is_dispatched(*found.member))
    call(reference.signature);
  else if (ReachedClass *holder = index_.lookup(found.holder))
    reach(*holder, found.member - found.holder->methods.all().data());
}

void CallGraph::follow_descriptor(Symbol descriptor) {
  for (Type type : parameter_slots(descriptor))
    if (type.has_name())
      use(load(type.name()));
  if (Type result = value_type(descriptor); result.has_name())
    use(load(result.name()));
}

} // namespace classlint
