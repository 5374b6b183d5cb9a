// `jsr` and `ret` under type inference (JVMS 4.10.2.5).
#include "verifier/flow/inference.h"

namespace classlint {

std::optional<size_t> SubroutineStack::level_of(uint32_t entry, size_t from) const {
  for (size_t level = from; level < levels_.size(); ++level)
    if (levels_[level].entry == entry)
      return level;
  return std::nullopt;
}

size_t SubroutineStack::weight() const {
  size_t bytes = 0;
  for (const Level &level : levels_)
    bytes += sizeof level + level.used.getMemorySize();
  return bytes / sizeof(Type);
}

bool SubroutineStack::use(uint32_t local) {
  bool is_new = false;
  for (Level &level : levels_) {
    if (level.used.size() <= local)
      level.used.resize(local + 1);
    is_new |= !level.used.test(local);
    level.used.set(local);
  }
  return is_new;
}

llvm::BitVector SubroutineStack::leave(uint32_t entry) {
  size_t level = level_of(entry).value_or(0);
  llvm::BitVector used = std::move(levels_[level].used);
  levels_.resize(level);
  return used;
}

bool SubroutineStack::merge(const SubroutineStack &other) {
  size_t count = levels_.size(), next = 0;
  bool grew = false;
  llvm::erase_if(levels_, [&](Level &level) {
    std::optional<size_t> match = other.level_of(level.entry, next);
    if (!match)
      return true;
    next = *match + 1;
    grew |= other.levels_[*match].used.test(level.used);
    level.used |= other.levels_[*match].used;
    return false;
  });
  return grew || levels_.size() != count;
}

/// No unconstructed object gets into or out of a subroutine.
void Inference::forget_new_objects() {
  auto is_new = [](Type type) { return type.is_fresh_from_new(); };
  std::replace_if(locals_, locals_ + local_count_, is_new, Type::Top);
  std::replace_if(bottom_, top_, is_new, Type::Top);
}

Status Inference::call_subroutine(Instruction instruction) {
  auto entry = static_cast<uint32_t>(instruction.target());
  if (subroutines_.is_inside(entry))
    return context_.fail(Rule::SubroutineStructure, "the subroutine at {0} calls itself", entry)
        .related(entry, "the subroutine starts here")
        .help("leave a subroutine with `ret` before you call it again, or inline it");
  TRY(push_slot(Type::return_address(entry)));
  forget_new_objects();
  TRY(merge_into_handlers());
  subroutines_.enter(entry);
  if (std::optional<uint32_t> returner = state_at(instruction.offset()).returner)
    changed_.set(state_at_[*returner]);
  return {};
}

Status Inference::leave_subroutine(uint32_t index) {
  Type address = local(index);
  if (!address.is_return_address())
    return reject_local(index, Wanted::ReturnAddress);
  forget_new_objects();
  TRY(writing(index, 1, false));
  uint32_t entry = address.offset();
  if (!subroutines_.is_inside(entry))
    return context_
        .fail(Rule::SubroutineStructure,
              "`ret` leaves the subroutine at {0}, but not every path to here is inside it", entry)
        .related(entry, "the subroutine starts here")
        .help("enter the subroutine only with `jsr`, and use each return address once");
  llvm::BitVector used = subroutines_.leave(entry);
  auto first = llvm::lower_bound(calls_, entry << 16), last = llvm::upper_bound(calls_, entry << 16 | 0xFFFF);
  for (uint32_t call : llvm::reverse(llvm::make_range(first, last)))
    TRY(return_to(call & 0xFFFF, used));
  return {};
}

/// The locals that the subroutine used come from here, and the others from the call.
Status Inference::return_to(uint32_t call, const llvm::BitVector &used) {
  uint32_t next = call + instruction_length(context_.code().bytes, call);
  if (next == context_.code().bytes.size())
    return reject_falling_off().related(call, "`ret` comes back after this call");
  State &caller = state_at(call);
  if (caller.returner && *caller.returner != context_.offset)
    return context_.fail(Rule::SubroutineStructure, "a second `ret` comes back to the `jsr` at {0}", call)
        .related(*caller.returner, "the first `ret`")
        .help("give the subroutine one `ret`, and jump to it from its other ends");
  caller.returner = context_.offset;
  if (!caller.reached)
    return {};
  FrameView before{caller.locals, {}}, after = view();
  returned_locals_.resize(std::max(before.locals.size(), after.locals.size()));
  for (size_t i = 0; i < returned_locals_.size(); ++i)
    returned_locals_[i] = (i < used.size() && used.test(i) ? after : before).local(i);
  after.locals = returned_locals_;
  return merge_into(next, after);
}

} // namespace classlint
