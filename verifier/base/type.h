// The verifier's types (JVMS 4.10.1.2), in 32 bits.
#pragma once

#include "verifier/base/symbol.h"

namespace classlint {

/// The type of one slot. A `long` or `double` takes two, of which the second has a type of its own.
/// A class or array type is its name's symbol.
class Type {
public:
  enum Simple : uint32_t {
    Top,
    Int,
    Float,
    Void,
    Long,
    LongHigh,
    Double,
    DoubleHigh,
    UninitializedThis = 0x2FFFF,
    Null = 0x3FFFF
  };

  Type() = default;
  constexpr Type(Simple simple) : bits_(simple) {} // NOLINT(google-explicit-constructor)
  constexpr explicit Type(Symbol name) : bits_(name.id()) {}

  /// The result of the `new` at that offset. No instruction starts at 0xFFFF.
  static constexpr Type uninitialized(uint32_t offset) { return from_bits(uninitialized_base + offset); }
  /// What a `jsr` to that offset pushes.
  static constexpr Type return_address(uint32_t subroutine) { return from_bits(address_base + subroutine); }
  static constexpr Type from_bits(uint32_t bits) { return static_cast<Simple>(bits); }

  constexpr uint32_t bits() const { return bits_; }
  constexpr bool operator==(const Type &) const = default;

  constexpr bool is_wide() const { return *this == Long || *this == Double; }
  constexpr bool is_high_half() const { return *this == LongHigh || *this == DoubleHigh; }
  constexpr Type high_half() const { return from_bits(bits_ + 1); }

  constexpr bool is_return_address() const { return bits_ >= address_base && bits_ < uninitialized_base; }
  constexpr bool is_uninitialized() const {
    return bits_ >= uninitialized_base && bits_ <= UninitializedThis;
  }
  constexpr bool is_fresh_from_new() const { return is_uninitialized() && *this != UninitializedThis; }
  /// Of the `new`, or of the subroutine.
  constexpr uint32_t offset() const { return bits_ & 0xFFFF; }

  /// A class, an array, null or an uninitialised object.
  constexpr bool is_reference() const { return bits_ >= uninitialized_base; }
  /// A class, an array or null.
  constexpr bool is_object() const { return bits_ >= Null; }
  /// A class or an array.
  constexpr bool has_name() const { return bits_ >= Symbol::first_id; }
  constexpr Symbol name() const { return Symbol(bits_); }
  bool is_array() const { return has_name() && name().starts_with('['); }

private:
  static constexpr uint32_t address_base = 0x10000, uninitialized_base = 0x20000;

  uint32_t bits_;
};

static_assert(Type::Null + 1 == Symbol::first_id);

/// What a method descriptor's arguments take on the stack.
inline ArrayRef<Type> parameter_slots(Symbol descriptor) {
  return {static_cast<const Type *>(descriptor.data().parameters()), descriptor.data().parameter_slots};
}

/// The type of a field descriptor, or the result of a method descriptor. `boolean` to `short` are `Int`.
inline Type value_type(Symbol descriptor) {
  return Type::from_bits(descriptor.data().value_type);
}

inline bool is_method_descriptor(Symbol descriptor) {
  return descriptor.starts_with('(');
}

/// In Java spelling.
std::string spell(Type type);
/// One item for each value, so a `long` stands once.
std::vector<std::string> spell_values(ArrayRef<Type> slots);
std::vector<std::string> spell_values(ArrayRef<Type> slots, function_ref<std::string(Type)> spell_one);
/// `[int, long, String]`
std::string spell(ArrayRef<Type> slots);

} // namespace classlint

template <>
struct llvm::format_provider<classlint::Type> {
  static void format(const classlint::Type &type, llvm::raw_ostream &out, llvm::StringRef) {
    out << classlint::spell(type);
  }
};
