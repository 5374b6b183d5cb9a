// The verifier lets any class pass for any interface (JVMS 4.10.1.2). That is provably wrong where the
// value's class is known exactly: it is final, or the value comes straight from `new`.
#include "rules/lint/lint.h"
#include "verifier/bytecode/instruction.h"
#include "verifier/trace/method_trace.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

/// Null unless `target` is an interface, and `subject` a class with instances that lacks it.
const Class *class_lacking(ClassView &view, Symbol subject, Symbol target) {
  const Class &interface = view.load(target);
  if (!interface.is_interface() || !interface.is_loaded)
    return nullptr;
  const Class &given = view.load(subject);
  bool lacks = given.is_loaded && !given.flags.has(acc::Interface | acc::Abstract) && !given.is_guess &&
               !given.has_assumed_supertype && !given.is_subtype_of(interface);
  // Kotlin types the null of a call that never returns as `Void`.
  return lacks && subject.text() != "java/lang/Void" ? &given : nullptr;
}

bool may_pass_lacking_class(ClassView &view) {
  std::optional<llvm::DenseSet<uint32_t>> instantiated;
  return llvm::any_of(view.verified.questions, [&](const Question &question) {
    const Class *given = question.kind == Question::Kind::ClassFits
                             ? class_lacking(view, question.subject, question.target)
                             : nullptr;
    if (!given || given->flags.has(acc::Final))
      return given != nullptr;
    if (!instantiated) {
      instantiated.emplace();
      for (const Reference &reference : view.references)
        if (reference.uses & Instantiate)
          instantiated->insert(reference.owner.id());
    }
    return instantiated->contains(question.subject.id());
  });
}

/// The types that an instruction wants on top of the stack, where they can be interfaces.
SmallVector<Type, 8> wanted_types(Instruction instruction, const ClassFile &file, const Method &method) {
  Opcode opcode = instruction.opcode();
  if (opcode == Opcode::areturn)
    return {value_type(method.signature.descriptor)};
  if (opcode == Opcode::putstatic || opcode == Opcode::putfield)
    return {value_type(file.pool.signature(instruction.constant()).descriptor)};
  SmallVector<Type, 8> wanted;
  if (opcode == Opcode::invokeinterface)
    wanted.emplace_back(file.pool.member(instruction.constant()).owner);
  if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic))
    llvm::append_range(wanted, parameter_slots(file.pool.signature(instruction.constant()).descriptor));
  return wanted;
}

/// Follows which values come from `new`, until paths meet.
class FreshValues {
public:
  bool is_on_stack(size_t slot) const { return slot < stack_.size() && stack_[slot]; }
  void forget() {
    stack_.clear();
    locals_.clear();
  }

  void step(Instruction instruction, ArrayRef<Type> before, ArrayRef<Type> after) {
    Opcode opcode = instruction.opcode();
    bool was_top_fresh = !before.empty() && is_on_stack(before.size() - 1);
    stack_.resize(after.size());
    if (stores_local(opcode)) {
      if (was_top_fresh)
        locals_.insert(instruction.local()->index);
      else
        locals_.erase(instruction.local()->index);
    } else if (is_between(opcode, Opcode::dup_x1, Opcode::swap)) {
      stack_.assign(after.size(), false);
    } else if (opcode == Opcode::dup || opcode == Opcode::new_) {
      stack_.back() = opcode == Opcode::new_ || was_top_fresh;
    } else if (opcode == Opcode::aload || is_between(opcode, Opcode::aload_0, Opcode::aload_3)) {
      stack_.back() = locals_.contains(instruction.local()->index);
    } else if (!after.empty() &&
               (after.size() > before.size() || !before[after.size() - 1].is_uninitialized())) {
      stack_.back() = false;
    }
  }

private:
  std::vector<bool> stack_;
  llvm::SmallDenseSet<uint32_t> locals_;
};

/// Of a method that verifies.
llvm::DenseSet<int64_t> meeting_points(const Code &code) {
  llvm::DenseSet<int64_t> offsets;
  for (size_t i = 0; i < code.handler_count; ++i)
    offsets.insert(code.handler(i).target);
  for_each_instruction(code.bytes, [&](Instruction instruction) {
    for (int64_t target : instruction.targets())
      offsets.insert(target);
    if (calls_subroutine(instruction.opcode()))
      offsets.insert(instruction.offset() + instruction_length(code.bytes, instruction.offset()));
  });
  return offsets;
}

void report_lacking_operands(ClassView &view, const Method &method, Instruction instruction,
                             ArrayRef<Type> stack, const FreshValues &fresh) {
  SmallVector<Type, 8> wanted = wanted_types(instruction, *view.file(), method);
  for (size_t i = 0; i < wanted.size() && wanted.size() <= stack.size(); ++i) {
    uint32_t slot = stack.size() - wanted.size() + i;
    auto is_class = [](Type type) { return type.has_name() && !type.is_array(); };
    const Class *given = is_class(stack[slot]) && is_class(wanted[i])
                             ? class_lacking(view, stack[slot].name(), wanted[i].name())
                             : nullptr;
    if (!given || (!given->flags.has(acc::Final) && !fresh.is_on_stack(slot)))
      continue;
    Fault fault = view.report("`{0}` is used as `{1}`, which it does not implement", stack[slot], wanted[i])
                      .note("the verifier does not check interfaces; a call on the value throws "
                            "`IncompatibleClassChangeError`")
                      .help("implement the interface, or compile again against the classes that will run");
    about(place(fault, *view.file(), method, instruction.offset()), wanted[i].name().text())
        .finding()
        .mismatch = Mismatch{Mismatch::Place::Stack, slot, spell(wanted[i]), spell(stack[slot])};
  }
}

void check_lacking_interfaces(ClassView &view) {
  const ClassFile *file = may_pass_lacking_class(view) ? view.file() : nullptr;
  if (!file)
    return;
  ClassHierarchy hierarchy(view.worker.linker, view.type);
  TraceSetting setting{view.worker.verifier, *file, view.worker.linker.release(), hierarchy};
  for (const Method &method : file->methods) {
    if (!method.has_code())
      continue;
    MethodTrace trace(setting, method, view.verified.fell_back ? Algorithm::Inference : algorithm_of(*file));
    if (trace.fault())
      continue;
    llvm::DenseSet<int64_t> meetings = meeting_points(method.code);
    FreshValues fresh;
    for_each_instruction(method.code.bytes, [&](Instruction instruction) {
      uint32_t offset = instruction.offset(), next = offset + instruction_length(method.code.bytes, offset);
      std::optional<FrameView> before = trace.before(offset);
      if (before)
        report_lacking_operands(view, method, instruction, before->stack, fresh);
      bool goes_on = before && falls_through(instruction.opcode()) && !meetings.contains(next);
      if (std::optional<FrameView> after = goes_on ? trace.before(next) : std::nullopt)
        fresh.step(instruction, before->stack, after->stack);
      else
        fresh.forget();
    });
  }
}

} // namespace

template <>
Lint lint<Rule::LackingInterface>() {
  return {.check_class = check_lacking_interfaces};
}

} // namespace classlint
