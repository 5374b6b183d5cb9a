#pragma once

#include "verifier/base/type.h"

namespace classlint {

/// The types at one instruction. Locals past the end of `locals` are `Top`.
struct FrameView {
  ArrayRef<Type> locals, stack;
  bool this_uninitialized = false;

  Type local(size_t index) const { return index < locals.size() ? locals[index] : Type::Top; }
};

/// Is shown the frame before each instruction that a verifier gets to. Under type inference an instruction
/// can come several times, and the last frame holds.
using FrameObserver = function_ref<void(uint32_t offset, FrameView frame)>;

} // namespace classlint
