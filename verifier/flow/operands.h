// JVMS 4.9.1: the checks on an instruction's operands that need no types. Each gives what the operand means.
#pragma once

#include "verifier/flow/method_context.h"

namespace classlint {

[[gnu::cold]] Fault reject_constant(MethodContext &context, uint16_t index, const char *wanted);
[[gnu::cold]] Fault reject_method_constant(MethodContext &context, Instruction instruction);
[[gnu::cold]] Fault reject_local_index(MethodContext &context, LocalAccess access);
[[gnu::cold]] Fault reject_target(MethodContext &context, int64_t target);

inline Checked<Symbol> class_operand(MethodContext &context, Instruction instruction) {
  uint16_t index = instruction.u2(1);
  if (LLVM_UNLIKELY(context.pool().tag(index) != Tag::Class))
    return reject_constant(context, index, "a Class");
  return context.pool().symbol(index);
}

[[gnu::always_inline]] inline Checked<MemberRef> field_operand(MethodContext &context,
                                                               Instruction instruction) {
  uint16_t index = instruction.u2(1);
  if (LLVM_UNLIKELY(context.pool().tag(index) != Tag::Fieldref))
    return reject_constant(context, index, "a Fieldref");
  return context.pool().member(index);
}

/// A call's name and its further operands.
Status check_unusual_call(MethodContext &context, Instruction instruction, Signature method);

/// For all five invocations. `invokedynamic` has no owner.
[[gnu::always_inline]] inline Checked<MemberRef> method_operand(MethodContext &context,
                                                                Instruction instruction, Opcode opcode) {
  const ConstantPool &pool = context.pool();
  uint16_t index = instruction.u2(1);
  Tag tag = pool.tag(index);
  Tag usual = opcode == Opcode::invokeinterface ? Tag::InterfaceMethodref
              : opcode == Opcode::invokedynamic ? Tag::InvokeDynamic
                                                : Tag::Methodref;
  bool may_name_interface = is_between(opcode, Opcode::invokespecial, Opcode::invokestatic) &&
                            context.file->major >= since::interface_code;
  if (LLVM_UNLIKELY((tag != usual) & ((tag != Tag::InterfaceMethodref) | !may_name_interface)))
    return reject_method_constant(context, instruction);
  MemberRef method{opcode == Opcode::invokedynamic ? Symbol() : pool.symbol(pool[index].first),
                   pool.signature(index)};
  Symbol name = method.signature.name;
  bool is_plain =
      name != known::clinit && (name != known::init || (opcode == Opcode::invokespecial && tag == usual));
  if (opcode == Opcode::invokeinterface)
    is_plain = is_plain && instruction.u2(3) == (parameter_slots(method.signature.descriptor).size() + 1)
                                                    << 8;
  if (opcode == Opcode::invokedynamic || LLVM_UNLIKELY(!is_plain))
    TRY(check_unusual_call(context, instruction, method.signature));
  return method;
}

/// What `ldc`, `ldc_w` or `ldc2_w` pushes.
Checked<Type> loaded_constant(MethodContext &context, Instruction instruction);
/// The class of `new`, or the array type of `newarray`, `anewarray` or `multianewarray`.
Checked<Type> created_type(MethodContext &context, Instruction instruction);
Status check_switch_table(MethodContext &context, Instruction instruction);

/// All of the above that apply, and branch targets and local indexes. Inference asks it of dead code too.
Status check_operands(MethodContext &context, Instruction instruction);

/// That a handler's range and start are at instructions.
Status check_handler_offsets(MethodContext &context, size_t index);
[[gnu::cold]] Fault reject_catch_type(MethodContext &context, size_t index);

} // namespace classlint
