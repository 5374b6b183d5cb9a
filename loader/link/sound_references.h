#pragma once

#include "loader/link/summary.h"

namespace classlint {

/// References that have lately resolved in the application's loader, in a way that would hold for any caller
/// on its class path. It forgets some, and so only saves work: neighbouring classes repeat many of theirs.
class SoundReferences {
public:
  bool has(const Reference &reference) const { return slots_[slot_of(reference)] == key_of(reference); }
  void add(const Reference &reference) { slots_[slot_of(reference)] = key_of(reference); }

private:
  struct Key {
    uint64_t signature, rest;
    bool operator==(const Key &other) const {
      return ((signature ^ other.signature) | (rest ^ other.rest)) == 0;
    }
  };
  static constexpr size_t size = 1 << 12;

  static Key key_of(const Reference &reference) {
    return {reference.signature.key(), uint64_t{reference.owner.id()} << 32 | uint64_t{reference.uses} << 8 |
                                           static_cast<uint8_t>(reference.tag)};
  }
  static size_t slot_of(const Reference &reference) {
    return hash_key(reference.signature.key() + reference.owner.id()) % size;
  }

  std::array<Key, size> slots_{};
};

} // namespace classlint
