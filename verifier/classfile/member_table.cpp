#include "verifier/classfile/member_table.h"

#include <cstring>

namespace classlint {

const Member *MemberTable::build_index() {
  const Member *duplicate = nullptr;
  if (mask_ != 0)
    std::uninitialized_fill_n(slots(), mask_ + 1, empty);
  for (uint32_t index = 0; index < count_; ++index) {
    const Member &member = members_[index];
    const Member *first = nullptr;
    if (mask_ != 0) {
      uint16_t &slot = *slot_for(member.signature);
      slot = std::min<uint16_t>(slot, index);
      first = &members_[slot];
    } else {
      first = find(member.signature);
    }
    if (first != &member && !duplicate)
      duplicate = &member;
  }
  return duplicate;
}

MemberTable MemberTable::copy_to(Arena &arena) const {
  if (count_ == 0)
    return {};
  MemberTable copy = *this;
  copy.members_ =
      static_cast<Member *>(std::memcpy(arena.allocate_bytes(bytes(), alignof(Member)), members_, bytes()));
  return copy;
}

} // namespace classlint
