// The frame that instructions work on, and the faults of using it wrongly.
#pragma once

#include "verifier/flow/method_context.h"

namespace classlint {

/// Kinds of value that an instruction can want where no single type says it.
enum class Wanted : uint8_t {
  Reference,
  Object,
  Array,
  ReferenceArray,
  ByteOrBooleanArray,
  Uninitialized,
  ReturnAddress
};

class Machine {
public:
  explicit Machine(MethodContext &context);

protected:
  /// Sets up the frame at the method's entry (JVMS 4.10.1.6).
  void enter_method();
  void assume(FrameView frame);
  FrameView view() const { return {{locals_, local_count_}, {bottom_, top_}, this_uninitialized_}; }

  size_t height() const { return top_ - bottom_; }
  Type local(uint32_t index) const { return index < local_count_ ? locals_[index] : Type::Top; }

  Status need(size_t slots) { return LLVM_LIKELY(height() >= slots) ? Status() : reject_underflow(slots); }
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status make_room(size_t slots) {
    return LLVM_LIKELY(static_cast<size_t>(limit_ - top_) >= slots) ? Status() : reject_overflow(slots);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status push_slot(Type type) {
    TRY(make_room(1));
    *top_++ = type;
    return {};
  }
  /// A whole value, or nothing for `Void`. A branch on the type would be hard to predict after a call.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status push(Type type) {
    size_t slots = (type != Type::Void) + type.is_wide();
    TRY(make_room(slots));
    top_[0] = type;
    top_[1] = type.high_half();
    top_ += slots;
    return {};
  }

  // `slot` points into the stack as it was before the instruction.
  [[gnu::cold]] Fault reject_operand(const Type *slot, Type expected);
  [[gnu::cold]] Fault reject_operand(const Type *slot, Wanted wanted);
  [[gnu::cold]] Fault reject_local(uint32_t index, Type expected);
  [[gnu::cold]] Fault reject_local(uint32_t index, Wanted wanted);
  [[gnu::cold]] Fault reject_underflow(size_t slots);
  [[gnu::cold]] Fault reject_overflow(size_t slots);
  [[gnu::cold]] Fault reject_split(const Type *slot);
  [[gnu::cold]] Fault reject_return();
  [[gnu::cold]] Fault reject_unconstructed_return();
  [[gnu::cold]] Fault reject_constructor(MemberRef constructor, Type object, Symbol created);
  [[gnu::cold]] Fault reject_protected(MemberRef member, const Type *receiver);
  [[gnu::cold]] Fault reject_special_owner(MemberRef method);
  [[gnu::cold]] Fault reject_array_owner(MemberRef field);
  [[gnu::cold]] Fault reject_falling_off();

  MethodContext &context_;
  Type *locals_, *bottom_, *top_ = nullptr, *limit_ = nullptr;
  uint32_t local_count_ = 0;
  bool this_uninitialized_ = false;

private:
  Instruction current() const { return context_.instruction_at(context_.offset); }
  Fault reject_value(Mismatch mismatch, Type found, bool wants_object);
  std::string conversion_help(Type found, Type expected) const;

  std::unique_ptr<Type[]> slots_;
};

} // namespace classlint
