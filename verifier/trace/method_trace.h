#pragma once

#include "verifier/flow/verifier.h"

namespace classlint {

/// What a verifier is run on, besides the method.
struct TraceSetting {
  Verifier &verifier;
  const ClassFile &file;
  const Release &release;
  Hierarchy &hierarchy;
};

/// One run of a verifier over a method with code, keeping the frame before each instruction.
class MethodTrace {
public:
  /// Inference runs with `max_stack` and `max_locals` lifted, so that it gets as far as it can.
  MethodTrace(const TraceSetting &setting, const Method &method, Algorithm algorithm);

  /// Nothing where the verifier did not get to.
  std::optional<FrameView> before(uint32_t offset) const;
  /// The fault that stopped the run, if any. A class that cannot be loaded does not stop it.
  const Finding *fault() const;
  /// Whether the run needed a class that cannot be loaded, so that some of its types are guesses.
  bool lacks_class() const;
  /// False if the method's frames are too many and too large to keep; then there are none.
  bool is_complete() const { return is_complete_; }
  /// The most slots on the stack before any instruction that the run got to.
  uint32_t highest_stack() const { return highest_stack_; }
  /// The same for the locals.
  uint32_t most_locals() const { return most_locals_; }

private:
  struct Slice {
    uint32_t first = 0, count = 0;
  };
  struct Kept {
    Slice locals, stack;
    bool reached = false, this_uninitialized = false;
  };

  void keep(uint32_t offset, FrameView frame);
  Slice store(ArrayRef<Type> types, Slice previous);
  ArrayRef<Type> types_of(Slice slice) const { return {slots_.data() + slice.first, slice.count}; }

  std::vector<Kept> frames_; ///< By offset.
  std::vector<Type> slots_;
  Kept latest_;
  size_t slots_seen_ = 0;
  uint32_t highest_stack_ = 0, most_locals_ = 0;
  bool is_complete_ = true;
  std::vector<Finding> findings_;
};

/// A copy with the highest `max_stack` and `max_locals`.
Method with_limits_lifted(Method method);

/// The way that the JVM first tries on that class.
inline Algorithm algorithm_of(const ClassFile &file) {
  return file.major >= since::stack_maps ? Algorithm::TypeChecking : Algorithm::Inference;
}

} // namespace classlint
