// Follows a value backwards, through copies, locals and the places where paths meet.
#pragma once

#include "verifier/flow/method_context.h"
#include "verifier/trace/method_trace.h"

namespace classlint {

/// A local or a stack slot, counted from the bottom, before an instruction.
struct SlotAt {
  uint32_t offset;
  Mismatch::Place place;
  uint32_t index;

  bool is_local() const { return place == Mismatch::Place::Local; }
  /// `Top` if the frame has no such slot.
  Type type_in(FrameView frame) const {
    return is_local() ? frame.local(index) : index < frame.stack.size() ? frame.stack[index] : Type::Top;
  }
};

struct Origin {
  enum class Kind : uint8_t {
    Entry,       ///< A parameter or, as `Top`, a local that nothing has stored.
    Instruction, ///< It pushes, stores or constructs the value, or spoils half of it.
    Handler
  };
  Kind kind;
  uint32_t position; ///< The local at the entry, or else an offset.
  Type type;

  bool operator==(const Origin &) const = default;
};

struct Origins {
  std::vector<Origin> all; ///< In the code's order. Empty if the search was too long.
  /// A subroutine whose return changes the slot on the way.
  std::optional<uint32_t> subroutine;
};

class ValueFlow {
public:
  /// `checked` is the run that failed. Both may be the same.
  ValueFlow(const TraceSetting &setting, Interner &interner, const Method &method, const MethodTrace &checked,
            const MethodTrace &inferred);

  /// On every path. A local is followed to its stores, and a stack slot to what made the value.
  Origins origins_of(SlotAt start);
  /// Where a declared frame, or a merge, gave the value the type that the failed run has for it.
  std::optional<SlotAt> retyped_at(SlotAt start);

private:
  /// What an instruction does to a slot: it makes the value there, or has it from another.
  struct Step {
    std::optional<Type> made;
    SlotAt from;
  };
  class Search;

  Instruction instruction_at(uint32_t offset) const { return context_.instruction_at(offset); }
  std::optional<FrameView> frame_at(uint32_t offset) const;
  std::optional<uint32_t> offset_before(uint32_t offset) const;
  Step step_back(Instruction instruction, FrameView before, SlotAt after, size_t height_after,
                 bool stops_at_stores);
  std::optional<Type> constructed_type(Instruction instruction, FrameView before, Type object);
  Type entry_type(uint32_t local) const;
  Type pushed_type(Instruction instruction, FrameView before);

  MethodContext context_;
  const MethodTrace &checked_, &inferred_;
  std::vector<uint32_t> offsets_, returns_;          ///< Of all instructions, and of each `ret`.
  std::vector<std::pair<uint32_t, uint32_t>> jumps_; ///< Target and source, sorted.
};

} // namespace classlint
