// Lets a `Signature` be the key of a `DenseMap`. Its `key` will not do: LLVM hashes only an integer's low
// half, so all overloads of one name would collide.
#pragma once

#include "verifier/base/hash.h"
#include "verifier/base/symbol.h"

#include <llvm/ADT/DenseSet.h>

// NOLINTBEGIN(readability-identifier-naming)
template <>
struct llvm::DenseMapInfo<classlint::Signature> {
  using Signature = classlint::Signature;
  // No symbol has such a low id.
  static Signature getEmptyKey() { return {classlint::Symbol(1), {}}; }
  static Signature getTombstoneKey() { return {classlint::Symbol(2), {}}; }
  static unsigned getHashValue(Signature signature) { return classlint::hash_key(signature.key()); }
  static bool isEqual(Signature one, Signature other) { return one.key() == other.key(); }
};
// NOLINTEND(readability-identifier-naming)
