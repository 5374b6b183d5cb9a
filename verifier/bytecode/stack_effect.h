#pragma once

#include "verifier/bytecode/instruction.h"
#include "verifier/classfile/constant_pool.h"

namespace classlint {

/// In slots, whatever their types.
struct StackEffect {
  uint32_t pops, pushes;
};

/// The instruction's constant must be of the right kind.
StackEffect stack_effect(Instruction instruction, const ConstantPool &pool);

} // namespace classlint
