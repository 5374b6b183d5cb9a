// The typing rule of every instruction (JVMS 4.10.1.9), once for both verifiers.
#pragma once

#include "verifier/flow/stack_rules.h"

namespace classlint {

/// `Flow` derives from this, and has what differs between checking and inferring:
/// - `infers`: which of the two it is;
/// - `fits`: assignability;
/// - `allows_receiver`: the protected check;
/// - `check_special_owner` (checking) and `check_operand_count` (inferring): their own rules for calls;
/// - `branch`: where control goes besides the next instruction, and `stop`: that it does not go on to that;
/// - `reading` and `writing`: before a local is used;
/// - `creating`, `constructing` and `constructed`: the stages of a new object;
/// - `call_subroutine` and `leave_subroutine`.
template <class Flow>
class Interpreter : public StackRules {
public:
  using StackRules::StackRules;

protected:
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status execute(Instruction instruction) {
    using enum Opcode;
    // clang-format off
    switch (instruction.prefix()) {
#define OPCODE(name, code, operands)
#define FIXED(name, code, operands, effect) case name: return apply<name>();
#include "verifier/bytecode/opcodes.def"
    case aconst_null: return push_slot(Type::Null);
    case ldc: case ldc_w: case ldc2_w: return load_constant(instruction);

#define CLASSLINT_LOCAL_FORMS(name, rule, type)                                                              \
    case name: return rule(instruction.u1(1), type);                                                         \
    case name##_0: case name##_1: case name##_2: case name##_3:                                              \
      return rule(instruction.u1(0) - static_cast<uint32_t>(name##_0), type);
    CLASSLINT_LOCAL_FORMS(iload, load, Type::Int)
    CLASSLINT_LOCAL_FORMS(lload, load, Type::Long)
    CLASSLINT_LOCAL_FORMS(fload, load, Type::Float)
    CLASSLINT_LOCAL_FORMS(dload, load, Type::Double)
    CLASSLINT_LOCAL_FORMS(aload, load, Wanted::Reference)
    CLASSLINT_LOCAL_FORMS(istore, store, Type::Int)
    CLASSLINT_LOCAL_FORMS(lstore, store, Type::Long)
    CLASSLINT_LOCAL_FORMS(fstore, store, Type::Float)
    CLASSLINT_LOCAL_FORMS(dstore, store, Type::Double)
    CLASSLINT_LOCAL_FORMS(astore, store, Wanted::Reference)
#undef CLASSLINT_LOCAL_FORMS
    case iinc: return read_local(instruction.u1(1), Type::Int);
    case wide: return execute_wide(instruction);

    case iaload: return load_element(known::int_array, Type::Int);
    case laload: return load_element(known::long_array, Type::Long);
    case faload: return load_element(known::float_array, Type::Float);
    case daload: return load_element(known::double_array, Type::Double);
    case baload: return load_element(known::byte_array, Type::Int);
    case caload: return load_element(known::char_array, Type::Int);
    case saload: return load_element(known::short_array, Type::Int);
    case aaload: return load_reference_element();
    case iastore: return store_element(known::int_array, Type::Int);
    case lastore: return store_element(known::long_array, Type::Long);
    case fastore: return store_element(known::float_array, Type::Float);
    case dastore: return store_element(known::double_array, Type::Double);
    case bastore: return store_element(known::byte_array, Type::Int);
    case castore: return store_element(known::char_array, Type::Int);
    case sastore: return store_element(known::short_array, Type::Int);
    case aastore: return store_reference_element();
    case arraylength: return array_length();

    case pop: return discard(1);
    case pop2: return discard(2);
    case dup: return duplicate(1, 0);
    case dup_x1: return duplicate(1, 1);
    case dup_x2: return duplicate(1, 2);
    case dup2: return duplicate(2, 0);
    case dup2_x1: return duplicate(2, 1);
    case dup2_x2: return duplicate(2, 2);
    case swap: return exchange();

    case if_icmpeq: case if_icmpne: case if_icmplt: case if_icmpge: case if_icmpgt: case if_icmple:
      TRY(pop_primitive(Type::Int));
      [[fallthrough]];
    case ifeq: case ifne: case iflt: case ifge: case ifgt: case ifle:
      TRY(pop_primitive(Type::Int));
      return flow().branch(instruction.target());
    case if_acmpeq: case if_acmpne:
      TRY(pop_kind(comparable()));
      TRY(pop_kind(comparable()));
      return flow().branch(instruction.target());
    case ifnull: case ifnonnull:
      TRY(pop_kind(Wanted::Reference));
      return flow().branch(instruction.target());
    case goto_: case goto_w:
      flow().stop();
      return flow().branch(instruction.target());
    case tableswitch: case lookupswitch: return select(instruction);
    case jsr: case jsr_w: return flow().call_subroutine(instruction);
    case ret: return flow().leave_subroutine(instruction.u1(1));

    case ireturn: return return_primitive(Type::Int);
    case lreturn: return return_primitive(Type::Long);
    case freturn: return return_primitive(Type::Float);
    case dreturn: return return_primitive(Type::Double);
    case areturn: return return_reference();
    case return_: return return_nothing();
    case athrow: return throw_exception();

    case getstatic: return access_field<false, false>(instruction);
    case putstatic: return access_field<false, true>(instruction);
    case getfield: return access_field<true, false>(instruction);
    case putfield: return access_field<true, true>(instruction);
    case invokevirtual: return invoke<invokevirtual>(instruction);
    case invokespecial: return invoke<invokespecial>(instruction);
    case invokestatic: return invoke<invokestatic>(instruction);
    case invokeinterface: return invoke<invokeinterface>(instruction);
    case invokedynamic: return invoke<invokedynamic>(instruction);

    case new_: return create_object(instruction);
    case newarray: case anewarray: return create_array(instruction, 1);
    case multianewarray: return create_array(instruction, instruction.u1(3));
    case checkcast: case instanceof: return test_type(instruction);
    case monitorenter: case monitorexit: return pop_kind(comparable());
    }
    // clang-format on
    llvm_unreachable("the decoder admits no other opcode");
  }

  Status set_local(uint32_t index, Type type) {
    uint32_t slots = type.is_wide() ? 2 : 1;
    bool grows = index + slots > local_count_;
    if (grows && LLVM_UNLIKELY(index + slots > context_.code().max_locals))
      return reject_local_index(context_, {index, slots});
    TRY(flow().writing(index, slots,
                       grows || locals_[index] != type ||
                           (slots == 2 && locals_[index + 1] != type.high_half())));
    if (grows) {
      for (; local_count_ < index; ++local_count_)
        locals_[local_count_] = Type::Top;
      local_count_ = index + slots;
    }
    // The other half of a value that this overwrites can stay, since a load checks both halves.
    locals_[index] = type;
    if (slots == 2)
      locals_[index + 1] = type.high_half();
    return {};
  }

  /// Gives every copy of one type in the locals another.
  Status replace_locals(Type from, Type to) {
    TRY(context_.spend(local_count_));
    for (uint32_t index = 0; index < local_count_; ++index)
      if (locals_[index] == from)
        TRY(set_local(index, to));
    return {};
  }

private:
  Flow &flow() {
    return static_cast<Flow &>(*this);
  }
  /// Only the stack-map checker lets an uninitialised object be compared or locked.
  static constexpr Wanted comparable() {
    return Flow::infers ? Wanted::Object : Wanted::Reference;
  }

  // Operands that may be of a class.

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status match(const Type *slot, Type expected) {
    return LLVM_LIKELY(*slot == expected || flow().fits(*slot, expected)) ? Status()
                                                                          : reject_operand(slot, expected);
  }

  /// Pops values of the given slot types. The checker matches each as it pops, from the top. Inference only
  /// sorts objects from primitives here, and looks at their classes later, from the bottom, in
  /// `match_classes`. The order decides which class is loaded first.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status pop_slots(ArrayRef<Type> expected) {
    for (size_t left = expected.size(); left > 0; --left) {
      TRY(top_ != bottom_ ? Status() : reject_underflow(left));
      if (!Flow::infers || !expected[left - 1].has_name() || !top_[-1].is_object())
        TRY(match(top_ - 1, expected[left - 1]));
      --top_;
    }
    return {};
  }

  Status match_classes(const Type *slots, ArrayRef<Type> expected) {
    if constexpr (Flow::infers)
      for (size_t i = 0; i < expected.size(); ++i)
        TRY(match(slots + i, expected[i]));
    return {};
  }

  // Local variables.

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status read_local(uint32_t index, Type type) {
    if (LLVM_UNLIKELY(local(index) != type || (type.is_wide() && local(index + 1) != type.high_half())))
      return reject_local(index, type);
    return flow().reading(index, type.is_wide() ? 2 : 1);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status load(uint32_t index, Type type) {
    TRY(read_local(index, type));
    return push(type);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status load(uint32_t index, Wanted reference) {
    Type type = local(index);
    if (LLVM_UNLIKELY(!type.is_reference()))
      return reject_local(index, reference);
    TRY(flow().reading(index, 1));
    return push_slot(type);
  }

  Status store(uint32_t index, Type type) {
    TRY(pop_primitive(type));
    return set_local(index, type);
  }

  Status store(uint32_t index, Wanted reference) {
    if (Flow::infers && height() > 0 && top_[-1].is_return_address())
      --top_;
    else
      TRY(pop_kind(reference));
    return set_local(index, *top_);
  }

  LLVM_ATTRIBUTE_NOINLINE Status execute_wide(Instruction instruction) {
    static constexpr Type primitives[] = {Type::Int, Type::Long, Type::Float, Type::Double};
    uint32_t index = instruction.u2(2);
    switch (Opcode opcode = instruction.opcode()) {
    case Opcode::iinc: return read_local(index, Type::Int);
    case Opcode::ret: return flow().leave_subroutine(index);
    case Opcode::aload: return load(index, Wanted::Reference);
    case Opcode::astore: return store(index, Wanted::Reference);
    default:
      return stores_local(opcode)
                 ? store(index, primitives[instruction.u1(1) - static_cast<size_t>(Opcode::istore)])
                 : load(index, primitives[instruction.u1(1) - static_cast<size_t>(Opcode::iload)]);
    }
  }

  // Control.

  Status select(Instruction instruction) {
    TRY(check_switch_table(context_, instruction));
    TRY(pop_primitive(Type::Int));
    flow().stop();
    TRY(flow().branch(instruction.default_target()));
    for (uint32_t i = 0; i < instruction.case_count(); ++i)
      TRY(flow().branch(instruction.case_target(i)));
    return {};
  }

  Type result_type() const {
    return value_type(context_.method->signature.descriptor);
  }

  Status return_primitive(Type type) {
    flow().stop();
    return LLVM_LIKELY(result_type() == type) ? pop_primitive(type) : reject_return();
  }

  Status return_reference() {
    flow().stop();
    Type result = result_type();
    if (LLVM_UNLIKELY(!result.has_name()))
      return reject_return();
    TRY(need(1));
    return match(--top_, result);
  }

  Status return_nothing() {
    flow().stop();
    if (LLVM_UNLIKELY(result_type() != Type::Void))
      return reject_return();
    if (LLVM_UNLIKELY(this_uninitialized_) && context_.method->signature.name == known::init)
      return reject_unconstructed_return();
    return {};
  }

  Status throw_exception() {
    flow().stop();
    TRY(need(1));
    --top_;
    if (Flow::infers && top_->is_array())
      return reject_operand(top_, Type(known::throwable));
    return match(top_, Type(known::throwable));
  }

  // Objects.

  Status create_object(Instruction instruction) {
    TRY(created_type(context_, instruction));
    Type object = Type::uninitialized(instruction.offset());
    TRY(flow().creating(object));
    return push_slot(object);
  }

  /// JVMS 4.10.1.8.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status check_protected(const MemberRef &member, const Type *receiver,
                                                      Type type) {
    const ClassFile &file = *context_.file;
    bool may_be_superclass =
        member.owner != file.name && (file.super != known::object || member.owner == known::object);
    if (!may_be_superclass || type == Type(file.name) || type == Type::Null ||
        (member.owner == known::object && member.signature.name == known::clone && type.is_array()))
      return {};
    return flow().allows_receiver(member, type) ? Status() : reject_protected(member, receiver);
  }

  template <bool HasReceiver, bool Writes>
  Status access_field(Instruction instruction) {
    TRY_LET(field, field_operand(context_, instruction));
    if (!Flow::infers && field.owner != context_.file->name && LLVM_UNLIKELY(field.owner.starts_with('[')) &&
        (HasReceiver || !context_.has(Quirk::StaticFieldOfArray)))
      return reject_array_owner(field);
    Type type = value_type(field.signature.descriptor);
    if constexpr (!Writes) {
      if constexpr (HasReceiver)
        TRY(pop_field_receiver(field));
      return push(type);
    }
    Type halves[] = {type, type.high_half()};
    ArrayRef<Type> slots(halves, type.is_wide() ? 2 : 1);
    if constexpr (HasReceiver)
      admit_early_write(field, slots.size());
    TRY(pop_slots(slots));
    const Type *value = top_;
    if constexpr (HasReceiver)
      TRY(pop_field_receiver(field));
    return match_classes(value, slots);
  }

  /// A constructor may set its own class's fields before `super(...)`; under inference, even to `this`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void admit_early_write(const MemberRef &field, size_t value_slots) {
    if (height() <= value_slots)
      return;
    for (Type *slot : {top_ - value_slots - 1, Flow::infers ? top_ - 1 : top_ - value_slots - 1})
      if (*slot == Type::UninitializedThis && field.owner == context_.file->name &&
          context_.file->field_table.find(field.signature))
        *slot = context_.this_type();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status pop_field_receiver(const MemberRef &field) {
    TRY(need(1));
    TRY(match(--top_, Type(field.owner)));
    return check_protected(field, top_, *top_);
  }

  template <Opcode Kind>
  Status invoke(Instruction instruction) {
    TRY_LET(method, method_operand(context_, instruction, Kind));
    bool constructs = Kind == Opcode::invokespecial && method.signature.name == known::init;
    // Inference has asked this of all code before.
    if constexpr (Kind == Opcode::invokespecial && !Flow::infers)
      if (!constructs)
        TRY(flow().check_special_owner(method, instruction));
    ArrayRef<Type> parameters = parameter_slots(method.signature.descriptor);
    if constexpr (Flow::infers)
      TRY(flow().check_operand_count(parameters, Kind != Opcode::invokestatic));
    TRY(pop_slots(parameters));
    const Type *arguments = top_;
    if (constructs) {
      TRY_LET(created, pop_constructed(method));
      TRY(match_classes(arguments, parameters));
      return construct(*top_, created);
    }
    if constexpr (Kind != Opcode::invokestatic && Kind != Opcode::invokedynamic) {
      TRY(need(1));
      --top_;
      if (Kind != Opcode::invokespecial || Flow::infers)
        TRY(match(top_, Type(method.owner)));
      if (Kind == Opcode::invokespecial)
        TRY(match(top_, context_.this_type()));
      if (Kind == Opcode::invokevirtual)
        TRY(check_protected(method, top_, *top_));
    }
    TRY(match_classes(arguments, parameters));
    return push(value_type(method.signature.descriptor));
  }

  /// Pops a constructor's receiver, and gives the type that it will have.
  Checked<Type> pop_constructed(const MemberRef &constructor) {
    TRY(pop_kind(Wanted::Uninitialized));
    const ClassFile &file = *context_.file;
    if (*top_ == Type::UninitializedThis) {
      if (LLVM_UNLIKELY(constructor.owner != file.name && constructor.owner != file.super))
        return reject_constructor(constructor, *top_, file.name);
      return context_.this_type();
    }
    // A stack map can name a `new` that has not been checked yet.
    TRY_LET(created, class_operand(context_, context_.instruction_at(top_->offset())));
    if (LLVM_UNLIKELY(created != constructor.owner))
      return reject_constructor(constructor, *top_, created);
    if (!Flow::infers || !context_.has(Quirk::LaxInference) || file.major >= since::stack_maps)
      TRY(check_protected(constructor, top_, Type(created)));
    return Type(created);
  }

  Status construct(Type object, Type created) {
    TRY(flow().constructing(object));
    TRY(replace_locals(object, created));
    TRY(context_.spend(height()));
    std::replace(bottom_, top_, object, created);
    if (object == Type::UninitializedThis)
      this_uninitialized_ = false;
    return flow().constructed(object);
  }
};

} // namespace classlint
