// Tries the repair "compute the frames again" before a diagnostic recommends it.
#pragma once

#include "verifier/classfile/parser.h"
#include "verifier/trace/method_trace.h"

namespace classlint {

struct CodeRange {
  uint32_t start, end;
};

/// The stack map that follows from a method's code.
class FrameRepair {
public:
  /// `inferred` must be complete, and without a fault.
  FrameRepair(const Method &method, const MethodTrace &inferred);

  /// Where the code that can be reached needs a frame (JVMS 4.10.1.6), ascending.
  ArrayRef<uint32_t> frame_offsets() const { return frame_offsets_; }
  /// What no path leads to, ascending. No frame follows for it, so the repair drops it.
  ArrayRef<CodeRange> dead_code() const { return dead_code_; }
  /// The inferred locals as a frame declares them: with no halves of values, and no `top` at the end.
  std::vector<Type> locals_at(uint32_t offset) const;

  /// The findings of type checking with these frames, or nothing if they do not fit in a class file.
  /// `spare` must not be the parser of the setting's file.
  std::optional<std::vector<Finding>> check(const TraceSetting &setting, Parser &spare) const;

private:
  std::vector<uint8_t> live_code_and_handlers() const;

  const Method &method_;
  const MethodTrace &inferred_;
  std::vector<uint32_t> frame_offsets_;
  std::vector<CodeRange> dead_code_;
};

} // namespace classlint
