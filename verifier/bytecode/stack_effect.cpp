#include "verifier/bytecode/stack_effect.h"

#include "verifier/bytecode/fixed_effect.h"

namespace classlint {

static uint32_t slots_taken_by(Type type) {
  return (type != Type::Void) + type.is_wide();
}

static StackEffect effect_of_member(Opcode opcode, Symbol descriptor) {
  using enum Opcode;
  uint32_t value = slots_taken_by(value_type(descriptor));
  uint32_t receiver =
      opcode != getstatic && opcode != putstatic && opcode != invokestatic && opcode != invokedynamic;
  if (opcode == putstatic || opcode == putfield)
    return {receiver + value, 0};
  return {receiver + static_cast<uint32_t>(parameter_slots(descriptor).size()), value};
}

StackEffect stack_effect(Instruction instruction, const ConstantPool &pool) {
  using enum Opcode;
  Opcode opcode = instruction.opcode();
  if (std::optional<FixedEffect> effect = fixed_effect(opcode))
    return {slots_taken_by(effect->below_top) + slots_taken_by(effect->top), slots_taken_by(effect->result)};
  if (is_between(opcode, getstatic, invokedynamic))
    return effect_of_member(opcode, pool.signature(instruction.constant()).descriptor);
  if (std::optional<LocalAccess> local = instruction.local(); local && opcode != iinc && opcode != ret)
    return stores_local(opcode) ? StackEffect{local->slots, 0} : StackEffect{0, local->slots};
  if (is_between(opcode, dup, dup2_x2)) {
    uint32_t form = static_cast<uint32_t>(opcode) - static_cast<uint32_t>(dup), copied = 1 + form / 3;
    return {copied + form % 3, 2 * copied + form % 3};
  }
  // clang-format off
  switch (opcode) {
  case iinc: case goto_: case goto_w: case ret: case return_: return {0, 0};
  case aconst_null: case ldc: case ldc_w: case new_: case jsr: case jsr_w: return {0, 1};
  case ldc2_w: return {0, 2};
  case newarray: case anewarray: case arraylength: case checkcast: case instanceof: return {1, 1};
  case multianewarray: return {instruction.u1(3), 1};
  case laload: case daload: case swap: return {2, 2};
  case lastore: case dastore: return {4, 0};
  case pop2: case lreturn: case dreturn: return {2, 0};
  default: break;
  }
  // clang-format on
  if (is_between(opcode, iaload, saload))
    return {2, 1};
  return {is_between(opcode, iastore, sastore) ? 3U : is_between(opcode, if_icmpeq, if_acmpne) ? 2U : 1U, 0};
}

} // namespace classlint
