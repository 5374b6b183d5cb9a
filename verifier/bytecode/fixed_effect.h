// The instructions that only pop and push primitives, as opcodes.def gives them.
#pragma once

#include "verifier/base/type.h"
#include "verifier/bytecode/opcode.h"

namespace classlint {

/// `Void` stands where there is no value.
struct FixedEffect {
  Type below_top = Type::Void, top = Type::Void, result = Type::Void;

  /// From a text such as "JI>J".
  constexpr explicit FixedEffect(std::string_view text) {
    size_t arrow = text.find('>');
    if (arrow > 1)
      below_top = type_of(text[arrow - 2]);
    if (arrow > 0)
      top = type_of(text[arrow - 1]);
    if (arrow + 1 < text.size())
      result = type_of(text.back());
  }

private:
  static constexpr Type type_of(char code) {
    return code == 'I' ? Type::Int : code == 'F' ? Type::Float : code == 'J' ? Type::Long : Type::Double;
  }
};

inline constexpr std::optional<FixedEffect> fixed_effects[] = {
#define OPCODE(name, code, operands) std::nullopt,
#define FIXED(name, code, operands, effect) FixedEffect(effect),
#include "verifier/bytecode/opcodes.def"
};

constexpr std::optional<FixedEffect> fixed_effect(Opcode opcode) {
  auto code = static_cast<size_t>(opcode);
  return code < std::size(fixed_effects) ? fixed_effects[code] : std::nullopt;
}

} // namespace classlint
