// Type inference (JVMS 4.10.2), for old classes: data flow to a fixed point, in HotSpot's order.
#pragma once

#include "verifier/flow/interpreter.h"

#include <llvm/ADT/BitVector.h>

namespace classlint {

/// The subroutines that an instruction is inside, outermost first, each with the locals that it has used.
class SubroutineStack {
public:
  bool empty() const { return levels_.empty(); }
  /// The work of copying or merging it.
  size_t weight() const;
  bool is_inside(uint32_t entry) const { return level_of(entry).has_value(); }

  void enter(uint32_t entry) { levels_.push_back({entry, {}}); }
  /// Returns whether any level had not used the local yet.
  bool use(uint32_t local);
  /// Leaves that subroutine and any that it called, and gives the locals that it used.
  llvm::BitVector leave(uint32_t entry);
  /// Keeps the subroutines that both are inside, with the locals of either. Returns whether that changed it.
  bool merge(const SubroutineStack &other);

private:
  struct Level {
    uint32_t entry;
    llvm::BitVector used;
  };
  std::optional<size_t> level_of(uint32_t entry, size_t from = 0) const;

  std::vector<Level> levels_;
};

class Inference : public Interpreter<Inference> {
public:
  explicit Inference(MethodContext &context) : Interpreter(context) {}

  /// Verifies the context's current method. It needs a hierarchy.
  Status run();

private:
  friend class Interpreter<Inference>;
  static constexpr bool infers = true;

  bool fits(Type value, Type target);
  bool allows_receiver(const MemberRef &member, Type receiver);
  static Status branch(int64_t) { return {}; } // Successors are merged afterwards, the fall-through first.
  static void stop() {}
  Status reading(uint32_t index, uint32_t slots) {
    return subroutines_.empty() ? Status() : writing(index, slots, false);
  }
  Status writing(uint32_t index, uint32_t slots, bool changes);
  Status creating(Type object);
  Status constructing(Type) { return merge_into_handlers(); }
  Status constructed(Type object);
  Status call_subroutine(Instruction instruction);
  Status leave_subroutine(uint32_t index);

  /// What is known where paths meet.
  struct State {
    uint32_t offset;
    bool reached = false, visited = false;
    bool this_uninitialized = false, cannot_return = false;
    llvm::MutableArrayRef<Type> locals, stack;
    SubroutineStack subroutines;
    uint32_t first_from = 0;          ///< The instruction that first led here.
    std::optional<uint32_t> returner; ///< Of a `jsr`: the `ret` that comes back to it.
  };

  // inference.cpp
  Status check_statically();
  Status check_call(Instruction instruction);
  Status check_operand_count(ArrayRef<Type> parameters, bool has_receiver);
  Status check_handler_table();
  void place_states();
  Status sweep();
  Status interpret_from(State &state);
  Status merge_into_successors(Instruction instruction, uint32_t next);
  Status merge_into_handlers();
  Status merge_into(uint32_t offset, FrameView frame);
  Checked<bool> merge_stack(State &state, ArrayRef<Type> stack);
  bool merge_locals(State &state, ArrayRef<Type> locals);
  void widen(const State &state, Type &recorded, Type merged);
  Type join(Type value, Type target);
  template <class Operation>
  auto with_lattice(const char *purpose, Type value, Type target, Operation operation);
  [[gnu::cold]] Fault reject_merge(const State &state, ArrayRef<Type> stack);

  // subroutines.cpp
  void forget_new_objects();
  Status return_to(uint32_t call, const llvm::BitVector &used);

  bool has_state(uint32_t offset) const { return state_at_[offset] != no_state; }
  State &state_at(uint32_t offset) { return states_[state_at_[offset]]; }

  static constexpr uint32_t no_state = UINT32_MAX;
  std::vector<State> states_;
  std::vector<uint32_t> state_at_;
  llvm::BitVector changed_;
  /// Each `jsr`, as its target above its own offset, sorted.
  std::vector<uint32_t> calls_;
  Arena frames_;
  std::vector<Type> returned_locals_;

  /// HotSpot keeps a state at every instruction. States where paths meet give the same result, until a class
  /// in one that has been visited widens; then the method is inferred again HotSpot's way.
  bool state_everywhere_ = false, needs_state_everywhere_ = false;

  SubroutineStack subroutines_;
  bool cannot_return_ = false; ///< In a handler that `super(...)` may have thrown to.
  ArrayRef<uint16_t> guards_;
  /// Whether the handlers have yet to see the locals from before this instruction, or from before the next.
  bool guards_pending_ = false, locals_changed_ = false;
};

} // namespace classlint
