#include "verifier/flow/stack_map.h"

#include "verifier/base/text.h"

namespace classlint {
namespace {

/// Each is the first frame type of its kind; a chop or append counts from `SameExtended`.
enum FrameType : uint8_t {
  SameOneStack = 64,
  Reserved = 128,
  SameOneStackExtended = 247,
  SameExtended = 251,
  FullFrame = 255
};

constexpr const char *recompute_frames = "compute the frames again, for instance with ASM's `COMPUTE_FRAMES`";

} // namespace

Status StackMap::read(const FrameView &entry) {
  frames_.clear();
  ByteReader in(context_.code().stack_map);
  if (!in.has(1))
    return {};
  position_ = in.position();
  context_.offset = MethodContext::nowhere;
  TRY(need(in, 2));
  uint16_t count = in.u2();
  if (count == 0 && context_.has(Quirk::EmptyStackMapIgnoresRest))
    return {};
  locals_.assign(entry.locals.begin(), entry.locals.end());
  stacks_.clear();
  index_at_.resize(std::max(index_at_.size(), context_.code().bytes.size()));

  Declared frame{UINT32_MAX, 0, static_cast<uint32_t>(locals_.size()), 0, 0, entry.this_uninitialized};
  for (; count > 0; --count) {
    position_ = in.position();
    TRY(read_frame(in, frame));
    if (LLVM_UNLIKELY(context_.decoder.has_decoded() ? !context_.decoder.starts_instruction(frame.offset)
                                                     : frame.offset >= context_.code().bytes.size()))
      return fail(Rule::FrameOffset, "a stack map frame is for offset {0}, where no instruction starts",
                  frame.offset)
          .help("update the frames when the code changes; each `offset_delta` but the first is one less than "
                "the distance");
    index_at_[frame.offset] = frames_.size();
    frames_.push_back(frame);
  }
  position_ = in.position();
  if (LLVM_UNLIKELY(in.has(1)))
    return fail(Rule::MalformedStackMap, "`StackMapTable` goes on for {0} after its last frame",
                count_of(in.remaining(), "byte"))
        .help("write `number_of_entries` and the attribute's length after the frames are final");
  return {};
}

/// Turns the frame before into the next.
Status StackMap::read_frame(ByteReader &in, Declared &frame) {
  TRY(need(in, 1));
  uint8_t type = in.u1();
  frame.height = 0;
  if (type < Reserved) {
    frame.offset += type % SameOneStack + 1;
    return type < SameOneStack ? Status() : read_stack(in, 1, frame);
  }
  TRY(need(in, 2));
  frame.offset += in.u2() + 1;
  if (type < SameOneStackExtended)
    return fail(Rule::MalformedStackMap, "{0} is a reserved frame type", unsigned{type})
        .help("use an extended frame for an `offset_delta` above 63");
  if (type == SameOneStackExtended)
    return read_stack(in, 1, frame);
  if (type <= SameExtended)
    return chop_locals(SameExtended - type, frame);
  if (type < FullFrame)
    return append_locals(in, type - SameExtended, frame);

  frame.local_count = 0;
  frame.this_uninitialized = false;
  TRY(need(in, 2));
  TRY(append_locals(in, in.u2(), frame));
  TRY(need(in, 2));
  return read_stack(in, in.u2(), frame);
}

Status StackMap::read_types(ByteReader &in, size_t count, std::vector<Type> &slots) {
  static constexpr Type simple[] = {
      Type::Top, Type::Int, Type::Float, Type::Double, Type::Long, Type::Null, Type::UninitializedThis};
  constexpr uint8_t object_tag = 7, uninitialized_tag = 8;
  for (; count > 0; --count) {
    TRY(need(in, 1));
    uint8_t tag = in.u1();
    if (tag < object_tag) {
      slots.push_back(simple[tag]);
      if (simple[tag].is_wide())
        slots.push_back(simple[tag].high_half());
      continue;
    }
    if (LLVM_UNLIKELY(tag > uninitialized_tag))
      return fail(Rule::MalformedStackMap, "{0} is not the tag of a verification type", unsigned{tag})
          .help(recompute_frames);
    TRY(need(in, 2));
    uint16_t operand = in.u2();
    if (tag == object_tag) {
      if (LLVM_UNLIKELY(context_.pool().tag(operand) != Tag::Class))
        return fail(Rule::MalformedStackMap, "a frame's type must be a Class constant, but #{0} is {1}",
                    operand, context_.pool().describe(operand))
            .help("map the indexes inside `StackMapTable` too when the constant pool changes");
      slots.emplace_back(context_.pool().symbol(operand));
    } else if (context_.decoder.starts_instruction(operand) &&
               context_.instruction_at(operand).prefix() == Opcode::new_) {
      slots.push_back(Type::uninitialized(operand));
    } else {
      return fail(Rule::ImpossibleFrame, "a frame has an object from a `new` at {0}, where there is none",
                  operand)
          .help("move the offset along with its `new`, and insert no code between that label and the "
                "instruction");
    }
  }
  return {};
}

Status StackMap::append_locals(ByteReader &in, size_t count, Declared &frame) {
  if (frame.first_local + frame.local_count != locals_.size()) {
    TRY(context_.spend(uint64_t{frame.local_count} * sizeof(Type)));
    size_t end = locals_.size();
    locals_.resize(end + frame.local_count);
    std::copy_n(locals_.data() + frame.first_local, frame.local_count, locals_.data() + end);
    frame.first_local = end;
  }
  size_t first_new = locals_.size();
  TRY(read_types(in, count, locals_));
  frame.local_count = locals_.size() - frame.first_local;
  frame.this_uninitialized |=
      llvm::is_contained(ArrayRef(locals_).drop_front(first_new), Type::UninitializedThis);
  if (LLVM_UNLIKELY(frame.local_count > context_.code().max_locals))
    return fail(Rule::ImpossibleFrame, "the frame at {0} has {1}, but `max_locals` is {2}", frame.offset,
                count_of(frame.local_count, "local"), context_.code().max_locals)
        .help(
            "raise `max_locals` to {0}, or mend the frame; a `long` or `double` is listed once and takes two",
            frame.local_count);
  return {};
}

Status StackMap::chop_locals(size_t count, Declared &frame) {
  for (size_t chopped = 0; chopped < count; ++chopped) {
    if (LLVM_UNLIKELY(frame.local_count == 0))
      return fail(Rule::ImpossibleFrame, "the frame at {0} removes {1}, but the frame before has {2}",
                  frame.offset, count_of(count, "local"), chopped)
          .help(recompute_frames);
    frame.local_count -= locals_[frame.first_local + frame.local_count - 1].is_high_half() ? 2 : 1;
  }
  if (frame.this_uninitialized) {
    TRY(context_.spend(frame.local_count));
    frame.this_uninitialized = llvm::is_contained(
        ArrayRef(locals_).slice(frame.first_local, frame.local_count), Type::UninitializedThis);
  }
  return {};
}

Status StackMap::read_stack(ByteReader &in, size_t count, Declared &frame) {
  frame.first_stack = stacks_.size();
  TRY(read_types(in, count, stacks_));
  frame.height = stacks_.size() - frame.first_stack;
  if (LLVM_UNLIKELY(frame.height > context_.code().max_stack))
    return fail(Rule::ImpossibleFrame, "the frame at {0} has a stack of {1}, but `max_stack` is {2}",
                frame.offset, count_of(frame.height, "slot"), context_.code().max_stack)
        .help(
            "raise `max_stack` to {0}, or mend the frame; a `long` or `double` is listed once and takes two",
            frame.height);
  return {};
}

Fault StackMap::reject_truncation() {
  return fail(Rule::MalformedStackMap, "`StackMapTable` ends before its last frame does")
      .help("write `number_of_entries` and the attribute's length after the frames are final");
}

} // namespace classlint
