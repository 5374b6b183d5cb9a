#pragma once

#include "verifier/base/arena.h"

#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace classlint {

/// A hash table of fixed size from names to numbers. The names stay with the caller, who compares them.
class NameIndex {
public:
  static constexpr uint32_t none = UINT32_MAX;

  /// Room for `count` names, and no more.
  explicit NameIndex(size_t count)
      : mask_(llvm::NextPowerOf2(count + count / 2) - 1),
        slots_(static_cast<Slot *>(PageAllocator::Allocate(bytes(), alignof(Slot)))) {
    std::memset(slots_, 0xFF, bytes());
  }
  NameIndex(const NameIndex &) = delete;
  NameIndex &operator=(const NameIndex &) = delete;
  ~NameIndex() { PageAllocator::Deallocate(slots_, bytes(), alignof(Slot)); }

  void prefetch(uint32_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  /// The number that `matches`, or `none`.
  template <class Matches>
  uint32_t find(uint32_t hash, Matches matches) const {
    return slot_for(hash, matches).number;
  }

  /// Adds `number` unless another `matches`, and returns the one that is now in the table.
  template <class Matches>
  uint32_t insert(uint32_t hash, uint32_t number, Matches matches) {
    Slot &slot = slot_for(hash, matches);
    if (slot.number == none)
      slot = {hash, number};
    return slot.number;
  }

private:
  struct Slot {
    uint32_t hash, number;
  };

  size_t bytes() const { return (mask_ + 1) * sizeof(Slot); }

  template <class Matches>
  Slot &slot_for(uint32_t hash, Matches matches) const {
    for (size_t probe = hash;; ++probe) {
      Slot &slot = slots_[probe & mask_];
      if (slot.number == none || (slot.hash == hash && matches(slot.number)))
        return slot;
    }
  }

  size_t mask_;
  Slot *slots_;
};

} // namespace classlint
