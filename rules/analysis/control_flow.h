// The edges of a method's code. The code may be wrong in any way: an edge that leads nowhere is left out.
#pragma once

#include "verifier/base/limits.h"
#include "verifier/bytecode/instruction.h"
#include "verifier/flow/handler_index.h"

namespace classlint {

class ControlFlow {
public:
  explicit ControlFlow(const Code &code) : code_(code) {
    is_within_limit_ = index_.plan(code) <= limits::slot_operations;
    if (is_within_limit_)
      index_.fill(code);
  }

  /// If not, the verifier refuses the class, and nothing else may be asked.
  bool is_within_limit() const { return is_within_limit_; }
  /// 0 if no instruction can be read there.
  uint32_t length_at(int64_t offset) const {
    return offset >= 0 && offset < static_cast<int64_t>(code_.bytes.size())
               ? instruction_length(code_.bytes, offset)
               : 0;
  }
  Instruction at(uint32_t offset) const { return {code_.bytes.data(), offset}; }
  HandlerIndex::Stretch guards_of(uint32_t offset) const { return index_.at(offset); }

  /// Where an instruction leads unless it throws. A subroutine is taken to return.
  template <class Visit>
  void for_each_successor(Instruction instruction, Visit visit) const {
    auto lead_to = [&](int64_t offset) {
      if (length_at(offset))
        visit(static_cast<uint32_t>(offset));
    };
    if (falls_through(instruction.opcode()) || calls_subroutine(instruction.opcode()))
      lead_to(instruction.offset() + length_at(instruction.offset()));
    for (int64_t target : instruction.targets())
      lead_to(target);
  }

private:
  const Code &code_;
  HandlerIndex index_;
  bool is_within_limit_;
};

} // namespace classlint
