// The typing rules (JVMS 4.10.1.9) that need only the operand stack: no local, no branch and no other class.
#pragma once

#include "verifier/bytecode/fixed_effect.h"
#include "verifier/flow/machine.h"
#include "verifier/flow/operands.h"

namespace classlint {

class StackRules : public Machine {
public:
  using Machine::Machine;

protected:
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status pop_primitive(Type type) {
    size_t slots = type.is_wide() ? 2 : 1;
    TRY(need(1));
    // A high half is never on the stack without its low half.
    if (LLVM_UNLIKELY(top_[-1] != (slots == 2 ? type.high_half() : type)))
      return reject_operand(top_ - 1, type);
    top_ -= slots;
    return {};
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE static bool is_of_kind(Type type, Wanted wanted) {
    switch (wanted) {
    case Wanted::Reference: return type.is_reference();
    case Wanted::Object: return type.is_object();
    case Wanted::Array: return type == Type::Null || type.is_array();
    case Wanted::ReferenceArray:
      return type == Type::Null || (type.has_name() && is_array_of_references(type.name()));
    case Wanted::ByteOrBooleanArray:
      return type == Type::Null || type == Type(known::byte_array) || type == Type(known::boolean_array);
    default: return type.is_uninitialized();
    }
  }

  /// Leaves the value at `*top_`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status pop_kind(Wanted wanted) {
    TRY(need(1));
    --top_;
    return LLVM_LIKELY(is_of_kind(*top_, wanted)) ? Status() : reject_operand(top_, wanted);
  }

  template <Opcode Fixed>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status apply() {
    constexpr FixedEffect effect = *fixed_effect(Fixed);
    if constexpr (effect.top != Type::Void)
      TRY(pop_primitive(effect.top));
    if constexpr (effect.below_top != Type::Void)
      TRY(pop_primitive(effect.below_top));
    if constexpr (effect.result != Type::Void)
      return push(effect.result);
    return {};
  }

  Status load_constant(Instruction instruction) {
    TRY_LET(type, loaded_constant(context_, instruction));
    return push(type);
  }

  Status test_type(Instruction instruction) {
    TRY_LET(name, class_operand(context_, instruction));
    TRY(pop_kind(Wanted::Object));
    return push_slot(instruction.prefix() == Opcode::checkcast ? Type(name) : Type::Int);
  }

  // Moving values.

  /// That `count` slots, `depth` below the top, hold whole values.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status check_whole(size_t depth, size_t count) {
    TRY(need(depth + count));
    const Type *lowest = top_ - depth - count;
    for (const Type *slot = lowest; slot < lowest + count; ++slot)
      if (LLVM_UNLIKELY(*slot == Type::Top) && !context_.infers && !context_.has(Quirk::TopIsAValue))
        return reject_split(slot);
    return count > 0 && LLVM_UNLIKELY(lowest->is_high_half()) ? reject_split(lowest) : Status();
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Status discard(size_t count) {
    TRY(check_whole(0, count));
    top_ -= count;
    return {};
  }

  /// Copies the top `count` slots to below the next `skipped`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status duplicate(size_t count, size_t skipped) {
    TRY(check_whole(0, count));
    TRY(check_whole(count, skipped));
    TRY(make_room(count));
    Type *lowest = top_ - count - skipped;
    for (size_t i = count + skipped; i-- > 0;)
      lowest[i + count] = lowest[i];
    for (size_t i = 0; i < count && skipped > 0; ++i)
      lowest[i] = top_[i];
    top_ += count;
    return {};
  }

  Status exchange() {
    TRY(check_whole(0, 1));
    TRY(check_whole(1, 1));
    std::swap(top_[-1], top_[-2]);
    return {};
  }

  // Arrays.

  Status pop_index_and_array(Symbol array) {
    TRY(pop_primitive(Type::Int));
    if (array == known::byte_array)
      return pop_kind(Wanted::ByteOrBooleanArray);
    TRY(need(1));
    --top_;
    return *top_ == Type(array) || *top_ == Type::Null ? Status() : reject_operand(top_, Type(array));
  }

  Status load_element(Symbol array, Type element) {
    TRY(pop_index_and_array(array));
    return push(element);
  }

  Status store_element(Symbol array, Type element) {
    TRY(pop_primitive(element));
    return pop_index_and_array(array);
  }

  Status load_reference_element() {
    TRY(pop_primitive(Type::Int));
    TRY(pop_kind(Wanted::ReferenceArray));
    return push_slot(*top_ == Type::Null ? Type::Null : component_of(*top_, context_.interner));
  }

  /// The element's class is checked only at run time.
  Status store_reference_element() {
    TRY(pop_kind(Wanted::Object));
    TRY(pop_primitive(Type::Int));
    return pop_kind(Wanted::ReferenceArray);
  }

  Status array_length() {
    TRY(pop_kind(Wanted::Array));
    return push_slot(Type::Int);
  }

  Status create_array(Instruction instruction, unsigned dimensions) {
    TRY_LET(array, created_type(context_, instruction));
    for (; dimensions > 0; --dimensions)
      TRY(pop_primitive(Type::Int));
    return push_slot(array);
  }
};

} // namespace classlint
