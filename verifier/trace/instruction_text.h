// Instructions and constants in Java spelling. The class must have passed the format checks, but an operand
// may be wrong in any way. Names are as the class file has them: print them through `printable`.
#pragma once

#include "verifier/bytecode/instruction.h"
#include "verifier/trace/short_names.h"

namespace classlint {

/// `invokestatic Long.valueOf(long)`, `ifeq 12`, `ldc "text"`. Long strings and switches are cut short.
std::string instruction_text(Instruction instruction, const ClassFile &file, const ShortNames &names);

/// `Long.valueOf(long)`, `System.out`, `1.5f`; `#7` for an index that holds nothing an instruction can use.
std::string constant_text(uint32_t index, const ClassFile &file, const ShortNames &names);

/// An Integer, Long, Float or Double constant, from the bytes after its tag.
std::string number_text(Tag tag, const uint8_t *body);

} // namespace classlint
