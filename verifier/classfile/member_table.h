#pragma once

#include "verifier/base/arena.h"
#include "verifier/base/hash.h"
#include "verifier/base/symbol.h"
#include "verifier/classfile/access_flags.h"

#include <llvm/Support/MathExtras.h>

namespace classlint {

/// A field or method, as other classes see it.
struct Member {
  Signature signature;
  AccessFlags flags;
  bool is_deprecated = false;

  bool is_initializer() const { return signature.name == known::init || signature.name == known::clinit; }
};

/// A class's fields or methods in file order, with a hash index. It owns no memory.
class MemberTable {
public:
  MemberTable() = default;
  /// Copies the members to `arena`. `duplicate` gets the first that repeats an earlier one's signature.
  template <class T>
  MemberTable(const std::vector<T> &members, Arena &arena, const Member *&duplicate)
      : count_(members.size()), mask_(count_ > scanned_up_to ? llvm::NextPowerOf2(2 * count_ - 1) - 1 : 0) {
    members_ = static_cast<Member *>(arena.allocate_bytes(bytes(), alignof(Member)));
    std::uninitialized_copy(members.begin(), members.end(), members_);
    duplicate = build_index();
  }

  ArrayRef<Member> all() const { return {members_, count_}; }

  const Member *find(Signature signature) const {
    if (mask_ == 0) {
      for (const Member &member : all())
        if (member.signature.key() == signature.key())
          return &member;
      return nullptr;
    }
    uint16_t slot = *slot_for(signature);
    return slot == empty ? nullptr : &members_[slot];
  }

  MemberTable copy_to(Arena &arena) const;

private:
  /// So few members are found faster without an index.
  static constexpr size_t scanned_up_to = 4;
  static constexpr uint16_t empty = UINT16_MAX;

  /// The index lies right behind the members.
  uint16_t *slots() const { return reinterpret_cast<uint16_t *>(members_ + count_); }
  size_t bytes() const { return count_ * sizeof(Member) + (mask_ ? (mask_ + 1) * sizeof(uint16_t) : 0); }
  const Member *build_index();

  uint16_t *slot_for(Signature signature) const {
    for (uint32_t probe = hash_key(signature.key());; ++probe) {
      uint16_t *slot = &slots()[probe & mask_];
      if (*slot == empty || members_[*slot].signature.key() == signature.key())
        return slot;
    }
  }

  Member *members_ = nullptr;
  uint32_t count_ = 0, mask_ = 0;
};

} // namespace classlint
