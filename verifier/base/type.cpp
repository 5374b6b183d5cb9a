#include "verifier/base/type.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string spell(Type type) {
  if (type.has_name())
    return java_class_name(type.name().text());
  if (type.is_fresh_from_new())
    return format("uninitialized({0})", type.offset());
  if (type.is_return_address())
    return format("returnAddress({0})", type.offset());
  switch (type.bits()) {
  case Type::Int: return "int";
  case Type::Float: return "float";
  case Type::Void: return "void";
  case Type::Long: return "long";
  case Type::Double: return "double";
  case Type::LongHigh: return "half of a long";
  case Type::DoubleHigh: return "half of a double";
  case Type::UninitializedThis: return "uninitializedThis";
  case Type::Null: return "null";
  default: return "top";
  }
}

std::vector<std::string> spell_values(ArrayRef<Type> slots) {
  return spell_values(slots, [](Type type) { return spell(type); });
}

std::vector<std::string> spell_values(ArrayRef<Type> slots, function_ref<std::string(Type)> spell_one) {
  std::vector<std::string> values;
  for (size_t i = 0; i < slots.size(); ++i) {
    Type type = slots[i];
    if (type.is_wide() && i + 1 < slots.size() && slots[i + 1] == type.high_half())
      ++i;
    else if (type.is_wide() || type.is_high_half())
      type = Type::Top; // The other half has been overwritten.
    values.push_back(spell_one(type));
  }
  return values;
}

std::string spell(ArrayRef<Type> slots) {
  return "[" + llvm::join(spell_values(slots), ", ") + "]";
}

} // namespace classlint
