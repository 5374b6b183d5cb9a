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

constexpr Use use_of(Opcode opcode, Symbol method_name) {
  switch (opcode) {
  case Opcode::getstatic: return GetStatic;
  case Opcode::putstatic: return method_name == known::clinit ? InitStatic : PutStatic;
  case Opcode::getfield: return GetField;
  case Opcode::putfield: return method_name == known::init ? InitField : PutField;
  case Opcode::invokevirtual: return InvokeVirtual;
  case Opcode::invokespecial: return InvokeSpecial;
  case Opcode::invokestatic: return InvokeStatic;
  case Opcode::invokeinterface: return InvokeInterface;
  case Opcode::invokedynamic: return InvokeDynamic;
  case Opcode::new_: return Instantiate;
  case Opcode::anewarray:
  case Opcode::multianewarray:
  case Opcode::checkcast:
  case Opcode:: instanceof: return NameType;
  case Opcode::ldc:
  case Opcode::ldc_w:
  case Opcode::ldc2_w: return LoadConstant;
  default: return NoUse;
  }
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
