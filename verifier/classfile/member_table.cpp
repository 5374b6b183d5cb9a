#include "verifier/classfile/member_table.h"

#include <llvm/Support/MathExtras.h>

namespace classlint {

MemberTable::MemberTable(ArrayRef<Member> members, Arena &arena, const Member *&duplicate)
    : members_(members.data()), count_(members.size()) {
  uint16_t *slots = nullptr;
  if (count_ > scanned_up_to) {
    mask_ = llvm::PowerOf2Ceil(uint64_t{count_} * 2) - 1;
    slots_ = slots = arena.allocate<uint16_t>(mask_ + 1);
    std::fill_n(slots, mask_ + 1, empty);
  }
  duplicate = nullptr;
  for (uint32_t index = 0; index < count_; ++index) {
    const Member &member = members[index];
    const Member *first = nullptr;
    if (slots) {
      uint16_t &slot = slots[slot_for(member.signature) - slots];
      slot = std::min<uint16_t>(slot, index);
      first = &members[slot];
    } else {
      first = find(member.signature);
    }
    if (first != &member && !duplicate)
      duplicate = &member;
  }
}

MemberTable MemberTable::copy_to(Arena &arena) const {
  MemberTable copy = *this;
  if (slots_)
    copy.slots_ = arena.copy(ArrayRef(slots_, mask_ + 1)).data();
  copy.members_ = arena.copy(all()).data();
  return copy;
}

} // namespace classlint
