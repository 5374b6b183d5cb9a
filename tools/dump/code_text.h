// Instructions and frames in Java spelling, for the listing and the graph. All text is printable.
#pragma once

#include "tools/dump/constants.h"
#include "verifier/flow/frame.h"
#include "verifier/trace/instruction_text.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint::dump {

class CodeText {
public:
  explicit CodeText(const ClassFile &file) : file_(file), names_(file) {}

  /// `invokestatic #7 Long.valueOf(long)`. A switch is its opcode alone. It lasts until the next call.
  StringRef of(Instruction instruction, Bytes bytes);

  /// Appends `[int, String]`. Of a deep stack it gives the top.
  void add_stack(std::string &out, ArrayRef<Type> stack);
  /// Appends `{0: Foo, 2: int}`. Of many locals it gives those that differ from `before`.
  void add_locals(std::string &out, const FrameView &frame, const FrameView &before);

private:
  std::string spell(Instruction instruction) const;
  StringRef of(Type type);

  const ClassFile &file_;
  ShortNames names_;
  llvm::DenseMap<uint64_t, std::string> instructions_, types_;
  std::string branch_;
};

} // namespace classlint::dump
