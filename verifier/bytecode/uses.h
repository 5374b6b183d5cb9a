// How instructions use constants. Only a constant that is used is resolved, and each use has its own checks.
#pragma once

#include "verifier/bytecode/opcode.h"
#include "verifier/classfile/constant_pool.h"

namespace classlint {

/// One bit each, so that a constant's uses make a set.
enum Use : uint16_t {
  NoUse = 0,
  GetStatic = 1 << 0,
  PutStatic = 1 << 1,
  InitStatic = 1 << 2, ///< `putstatic` in `<clinit>`.
  GetField = 1 << 3,
  PutField = 1 << 4,
  InitField = 1 << 5, ///< `putfield` in `<init>`.
  InvokeVirtual = 1 << 6,
  InvokeSpecial = 1 << 7,
  InvokeStatic = 1 << 8,
  InvokeInterface = 1 << 9,
  InvokeDynamic = 1 << 10,
  Instantiate = 1 << 11,
  NameType = 1 << 12, ///< A cast, a type test or an array's creation.
  LoadConstant = 1 << 13,
  Monitor = 1 << 15, ///< The two monitor instructions have no constant, so this gathers at index 0.
};
using UseSet = uint16_t;

constexpr UseSet field_uses = GetStatic | PutStatic | InitStatic | GetField | PutField | InitField;
constexpr UseSet static_uses = GetStatic | PutStatic | InitStatic | InvokeStatic;
constexpr UseSet writing_uses = PutStatic | InitStatic | PutField | InitField;

/// Outside an initialiser.
inline constexpr std::array<Use, 256> use_by_opcode = [] {
  using enum Opcode;
  std::array<Use, 256> uses{};
  auto use = [&](Opcode opcode) -> Use & { return uses[static_cast<uint8_t>(opcode)]; };
  use(getstatic) = GetStatic;
  use(putstatic) = PutStatic;
  use(getfield) = GetField;
  use(putfield) = PutField;
  use(invokevirtual) = InvokeVirtual;
  use(invokespecial) = InvokeSpecial;
  use(invokestatic) = InvokeStatic;
  use(invokeinterface) = InvokeInterface;
  use(invokedynamic) = InvokeDynamic;
  use(new_) = Instantiate;
  use(anewarray) = use(multianewarray) = use(checkcast) = use(instanceof) = NameType;
  use(ldc) = use(ldc_w) = use(ldc2_w) = LoadConstant;
  return uses;
}();

constexpr Use use_of(Opcode opcode, Symbol method_name) {
  Use use = use_by_opcode[static_cast<uint8_t>(opcode)];
  return method_name == known::init && use == PutField      ? InitField
         : method_name == known::clinit && use == PutStatic ? InitStatic
                                                            : use;
}

/// The uses of a kind of constant that make the JVM resolve something. Others are faults, or need no
/// resolving.
constexpr UseSet resolving_uses(Tag tag) {
  switch (tag) {
  case Tag::Class: return Instantiate | NameType | LoadConstant;
  case Tag::Fieldref: return field_uses;
  case Tag::Methodref: return InvokeVirtual | InvokeSpecial | InvokeStatic;
  case Tag::InterfaceMethodref: return InvokeInterface | InvokeSpecial | InvokeStatic;
  case Tag::InvokeDynamic: return InvokeDynamic;
  case Tag::MethodHandle:
  case Tag::MethodType:
  case Tag::Dynamic: return LoadConstant;
  default: return NoUse;
  }
}

} // namespace classlint
