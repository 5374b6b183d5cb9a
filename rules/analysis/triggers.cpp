#include "rules/analysis/triggers.h"

#include "verifier/bytecode/instruction.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

class TriggerSearch {
public:
  explicit TriggerSearch(const ClassFile &file) : file_(file) {}

  SmallVector<InitializationTrigger, 16> run() {
    for (follow({known::clinit, known::no_arguments}); !pending_.empty();) {
      uint16_t method = pending_.pop_back_val();
      for_each_instruction(file_.methods[method].code.bytes,
                           [&](Instruction instruction) { visit(method, instruction); });
    }
    return std::move(triggers_);
  }

private:
  void follow(Signature signature) {
    if (const Member *method = file_.method_table.find(signature))
      if (uint16_t index = method - file_.method_table.all().data(); followed_.insert(index).second)
        pending_.push_back(index);
  }

  void visit(uint16_t method, Instruction instruction) {
    if (!is_between(instruction.prefix(), Opcode::getstatic, Opcode::new_))
      return;
    UseSet use = use_of(instruction.prefix(), {}) & (static_uses | Instantiate | InvokeSpecial);
    if (use == NoUse)
      return;
    uint16_t index = instruction.u2(1);
    if (!(use & resolving_uses(file_.pool.tag(index))))
      return;
    MemberRef target =
        use == Instantiate ? MemberRef{file_.pool.symbol(index), {}} : file_.pool.member(index);
    if (target.owner == file_.name && (use & (InvokeStatic | InvokeSpecial)))
      follow(target.signature);
    if (target.owner != file_.name && use != InvokeSpecial && !starts_with(target.owner.text(), "java/") &&
        seen_.insert(index).second)
      triggers_.push_back({target, method, static_cast<uint16_t>(instruction.offset())});
  }

  const ClassFile &file_;
  SmallVector<uint16_t, 8> pending_;
  llvm::SmallDenseSet<uint32_t, 8> followed_;
  llvm::SmallDenseSet<uint32_t, 32> seen_;
  SmallVector<InitializationTrigger, 16> triggers_;
};

bool mark_awaited(const Class &type, const Knowledge &knowledge) {
  Initialization *initialization = is_loaded_input(&type) ? knowledge.facts_of(type).initialization : nullptr;
  if (initialization && !initialization->is_awaited.load(std::memory_order_relaxed))
    initialization->is_awaited.store(true, std::memory_order_relaxed);
  return initialization != nullptr;
}

/// Marks the class or, if it has no triggers, its nearest supertypes that have. False if there are none.
bool mark_nearest_awaited(const Class &type, const Knowledge &knowledge) {
  bool has_any = false;
  for (const Class *next = &type; is_loaded_input(next); next = next->super()) {
    if (mark_awaited(*next, knowledge))
      return true;
    for (const Class *interface : next->added_interfaces())
      has_any |= mark_awaited(*interface, knowledge);
  }
  return has_any;
}

} // namespace

void gather_triggers(FileView &view) {
  if (!view.file.method_table.find({known::clinit, known::no_arguments}))
    return;
  SmallVector<InitializationTrigger, 16> triggers = TriggerSearch(view.file).run();
  if (triggers.empty())
    return;
  auto *kept = view.arena.allocate<InitializationTrigger>(triggers.size());
  std::uninitialized_copy(triggers.begin(), triggers.end(), kept);
  view.facts.initialization = view.arena.make<Initialization>(llvm::MutableArrayRef(kept, triggers.size()));
}

void resolve_triggers(ClassView &view) {
  if (!view.facts.initialization || view.is_alone())
    return;
  for (InitializationTrigger &trigger : view.facts.initialization->triggers) {
    const Class *owner = trigger.target.owner.starts_with('[') ? nullptr : &view.load(trigger.target.owner);
    if (Signature member = trigger.target.signature; is_loaded_input(owner) && member.name)
      owner = find_member(*owner, member).holder;
    if (is_loaded_input(owner) && owner != &view.type && mark_nearest_awaited(*owner, view.knowledge))
      trigger.initialized = owner;
  }
}

} // namespace classlint
