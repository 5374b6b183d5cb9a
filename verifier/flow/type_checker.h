// Verification by type checking (JVMS 4.10.1): one pass over the code, against its stack map.
#pragma once

#include "verifier/flow/interpreter.h"
#include "verifier/flow/stack_map.h"

namespace classlint {

class TypeChecker : public Interpreter<TypeChecker> {
public:
  explicit TypeChecker(MethodContext &context) : Interpreter(context), declared_(context) {}

  /// Checks the context's current method. If that is not yet decoded, it is decoded on the way, which costs
  /// next to nothing. The verdict is the same, but the findings then mean nothing.
  Status run();

private:
  friend class Interpreter<TypeChecker>;
  static constexpr bool infers = false;

  bool fits(Type value, Type target) { return context_.is_assignable(value, target); }
  bool allows_receiver(const MemberRef &member, Type receiver) {
    return context_.ask({Question::Kind::ReceiverFits, receiver.name(), member.owner, member.signature});
  }
  Status check_special_owner(const MemberRef &method, Instruction instruction);
  Status branch(int64_t target);
  void stop() { next_event_ = 0, reachable_ = false; }
  static Status reading(uint32_t, uint32_t) { return {}; }
  Status writing(uint32_t, uint32_t, bool changes) {
    declared_locals_ = changes ? ArrayRef<Type>() : declared_locals_;
    return changes && !guards_.empty() ? change_guarded_local() : Status();
  }
  static Status creating(Type) { return {}; }
  Status constructing(Type) { return check_handlers(); }
  Status constructed(Type object);
  Status call_subroutine(Instruction) { return reject_subroutine(); }
  Status leave_subroutine(uint32_t) { return reject_subroutine(); }

  /// How control gets to a declared frame.
  enum class Edge : uint8_t { FallThrough, Branch, Exception };

  Status check_descriptors();
  Status check_last_instruction();
  Status check_tables(bool with_offsets);
  Status check_instructions();
  Status check_offsets_afterwards();
  Status check_local_variable_tables();
  Status reach_event(uint32_t offset);
  Status change_guarded_local();
  Status check_handlers();
  /// From the current locals, with that stack.
  Status check_edge(ArrayRef<Type> stack, int64_t target, Edge edge);
  [[gnu::cold]] Fault reject_edge(ArrayRef<Type> stack, uint32_t target, Edge edge,
                                  std::optional<Mismatch::Place> place = {}, uint32_t slot = 0);
  [[gnu::cold]] Fault reject_missing_frame(int64_t target, Edge edge);
  [[gnu::cold]] Fault reject_subroutine();

  StackMap declared_;
  /// Those of the last declared frame, until a local changes. Frames with the same locals share them.
  ArrayRef<Type> declared_locals_;
  size_t next_frame_ = 0;
  /// The next offset at which there is more to do than the instruction's rule.
  uint32_t next_event_ = 0;
  uint32_t stretch_end_ = 0;
  bool reachable_ = true;
  /// The handlers around the current instruction, and whether they have yet to see the current locals.
  ArrayRef<uint16_t> guards_;
  bool guards_pending_ = false;
};

} // namespace classlint
