#pragma once

#include "verifier/base/arena.h"
#include "verifier/base/hash.h"
#include "verifier/base/symbol.h"
#include "verifier/classfile/access_flags.h"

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
  /// Builds the index in `arena`. `duplicate` gets the first member that repeats an earlier one's signature.
  MemberTable(ArrayRef<Member> members, Arena &arena, const Member *&duplicate);

  ArrayRef<Member> all() const { return {members_, count_}; }

  const Member *find(Signature signature) const {
    if (!slots_) {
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

  const uint16_t *slot_for(Signature signature) const {
    for (uint32_t probe = hash_key(signature.key());; ++probe) {
      const uint16_t *slot = &slots_[probe & mask_];
      if (*slot == empty || members_[*slot].signature.key() == signature.key())
        return slot;
    }
  }

  const Member *members_ = nullptr;
  const uint16_t *slots_ = nullptr;
  uint32_t count_ = 0, mask_ = 0;
};

} // namespace classlint
