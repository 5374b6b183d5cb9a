#include "verifier/bytecode/opcode.h"

namespace classlint {

StringRef name_of(Opcode opcode) {
  static constexpr llvm::StringLiteral names[] = {
#define OPCODE(name, code, operands) #name,
#include "verifier/bytecode/opcodes.def"
  };
  auto code = static_cast<size_t>(opcode);
  return code < std::size(names) ? names[code].rtrim('_') : StringRef();
}

} // namespace classlint
