// Writes new code, and follows the types in it closely enough to make most of it sound.
#pragma once

#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {

struct Value {
  enum Kind : uint8_t { Unusable, Typed, Null, UninitializedThis, Uninitialized, ReturnAddress };

  Kind kind = Unusable;
  std::string type; ///< A descriptor, also of an uninitialised object.
  Label allocation = end_of_code;

  /// `boolean`, `byte`, `char` and `short` become `int`.
  static Value of(StringRef type);
  bool is_reference() const { return kind == Null || (kind == Typed && is_reference_type(type)); }
  bool is_uninitialized() const { return kind == UninitializedThis || kind == Uninitialized; }
  unsigned slots() const { return type == "J" || type == "D" ? 2 : 1; }
  bool operator==(const Value &) const = default;
};

struct MachineState {
  std::vector<Value> locals; ///< One for each slot.
  std::vector<Value> stack;  ///< One for each value.
};

class Emitter {
public:
  /// Where `slips` says so, the code is made wrong on purpose.
  Emitter(Subject &owner, unsigned slip_percent) : subject(owner), slip_percent_(slip_percent) {}

  Subject &subject;
  Random &random = subject.random;
  Pool &pool = subject.pool;
  Code code;
  MachineState state;
  /// Values below this depth belong to an enclosing block.
  size_t floor = 0;
  /// Generated code shares a few slots. Now and then they lie where a bit set or a short index runs out.
  const uint16_t first_free_slot = random.percent(88) ? 1 : random.one_of({29, 61, 253});
  const uint16_t end_of_free_slots = first_free_slot + 5;

  uint16_t free_slot() { return random.between(first_free_slot, end_of_free_slots - 1); }

  bool slips() { return random.percent(slip_percent_); }
  size_t available() const { return state.stack.size() - std::min(floor, state.stack.size()); }
  Value top() const { return state.stack.empty() ? Value{} : state.stack.back(); }

  /// Emits an instruction, and takes its operands off the stack.
  void emit(Operation operation, size_t operands = 0);
  void jump(Opcode opcode, Label target, size_t operands = 0);
  /// Notes a value that the last instruction pushed.
  void produce(Value value);

  /// The label of the next instruction.
  Label here();
  /// Gives the next instruction that label, and a stack map frame of the present state. Returns its number.
  size_t bind(Label label);
  MachineState &frame(size_t number) { return frames_[number].second; }

  /// Pushes a value of exactly that type. No class is loaded for it.
  void push(StringRef type);
  void load(uint16_t slot);
  void store(uint16_t slot);
  void discard();
  /// The `i`, `l`, `f`, `d` or `a` form of an instruction, for that value.
  Opcode typed(Opcode int_form, const Value &value);
  /// A guess at what two states merge into. Where that depends on the hierarchy, it may be wrong.
  MachineState join(MachineState first, const MachineState &second);

  Code finish();

private:
  Value join(const Value &first, const Value &second);
  std::vector<FrameItem> items_of(ArrayRef<Value> values, bool by_slot);

  unsigned slip_percent_;
  Label pending_ = end_of_code;
  std::vector<std::pair<Label, MachineState>> frames_;
};

/// Emits a few instructions without branches, or nothing if the chosen ones do not suit the state.
void emit_step(Emitter &out);
/// Takes the top value off the stack, in a way that tests its type.
void use_top(Emitter &out);
/// Calls a constructor on the uninitialised value on top of the stack.
void initialize_top(Emitter &out);
/// A superclass that has protected members which `emit_step` knows.
StringRef some_protective_superclass(Random &random);

} // namespace classlint::fuzz
