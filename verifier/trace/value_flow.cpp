#include "verifier/trace/value_flow.h"

#include "verifier/bytecode/fixed_effect.h"
#include "verifier/flow/operands.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

constexpr size_t most_search_steps = size_t{1} << 18;

/// Where a slot was before a `dup` form or `swap` on a stack of that height.
size_t index_before_shuffle(Opcode opcode, size_t height, size_t index) {
  if (opcode == Opcode::swap)
    return index + 2 < height ? index : 2 * height - 3 - index;
  size_t form = static_cast<size_t>(opcode) - static_cast<size_t>(Opcode::dup);
  size_t copied = 1 + form / 3, lowest = height - copied - form % 3;
  return index < lowest            ? index
         : index < lowest + copied ? height - copied + (index - lowest)
                                   : index - copied;
}

} // namespace

ValueFlow::ValueFlow(const TraceSetting &setting, Interner &interner, const Method &method,
                     const MethodTrace &checked, const MethodTrace &inferred)
    : context_(interner), checked_(checked), inferred_(inferred) {
  context_.start_class(setting.file, setting.release, &setting.hierarchy);
  context_.method = &method;
  for_each_instruction(method.code.bytes, [&](Instruction instruction) {
    offsets_.push_back(instruction.offset());
    if (instruction.opcode() == Opcode::ret)
      returns_.push_back(instruction.offset());
    for (int64_t target : instruction.targets())
      if (static_cast<uint64_t>(target) < method.code.bytes.size())
        jumps_.emplace_back(target, instruction.offset());
  });
  llvm::sort(jumps_);
}

std::optional<FrameView> ValueFlow::frame_at(uint32_t offset) const {
  std::optional<FrameView> frame = inferred_.before(offset);
  return frame ? frame : checked_.before(offset);
}

std::optional<uint32_t> ValueFlow::offset_before(uint32_t offset) const {
  auto place = llvm::lower_bound(offsets_, offset);
  return place == offsets_.begin() ? std::nullopt : std::optional(place[-1]);
}

Type ValueFlow::entry_type(uint32_t local) const {
  const Method &method = *context_.method;
  size_t first = !method.flags.has(acc::Static);
  if (local >= first)
    return FrameView{parameter_slots(method.signature.descriptor), {}}.local(local - first);
  return method.signature.name == known::init && context_.file->name != known::object
             ? Type::UninitializedThis
             : context_.this_type();
}

/// `Void` if it pushes nothing, and `Top` if its operands are wrong.
Type ValueFlow::pushed_type(Instruction instruction, FrameView before) {
  using enum Opcode;
  const ConstantPool &pool = context_.pool();
  Opcode opcode = instruction.opcode();
  Tag tag = pool.tag(instruction.constant());
  if (std::optional<FixedEffect> effect = fixed_effect(opcode))
    return effect->result;
  if (is_between(opcode, iload, aload_3))
    return before.local(instruction.local()->index);
  // clang-format off
  switch (opcode) {
  case aconst_null: return Type::Null;
  case iaload: case baload: case caload: case saload: case arraylength: case instanceof: return Type::Int;
  case laload: return Type::Long;
  case faload: return Type::Float;
  case daload: return Type::Double;
  case aaload: {
    Type array = before.stack.size() < 2 ? Type::Top : before.stack.drop_back().back();
    return array.is_array() ? component_of(array, context_.interner) : array;
  }
  case ldc: case ldc_w: case ldc2_w: return loaded_constant(context_, instruction).value_or(Type::Top);
  case new_: return Type::uninitialized(instruction.offset());
  case newarray: case anewarray: case multianewarray: return created_type(context_, instruction).value_or(Type::Top);
  case checkcast: return tag == Tag::Class ? Type(pool.symbol(instruction.constant())) : Type::Top;
  case jsr: case jsr_w: return Type::return_address(instruction.target() & UINT16_MAX);
  case getstatic: case getfield: case invokevirtual: case invokespecial: case invokestatic:
  case invokeinterface: case invokedynamic:
    return (tag >= Tag::Fieldref && tag <= Tag::InterfaceMethodref) || tag == Tag::InvokeDynamic
               ? value_type(pool.signature(instruction.constant()).descriptor) : Type::Top;
  default: return Type::Void;
  }
  // clang-format on
}

std::optional<Type> ValueFlow::constructed_type(Instruction instruction, FrameView before, Type object) {
  if (!object.is_uninitialized() || instruction.opcode() != Opcode::invokespecial ||
      context_.pool().tag(instruction.constant()) != Tag::Methodref)
    return std::nullopt;
  MemberRef callee = context_.pool().member(instruction.constant());
  ArrayRef<Type> operands = before.stack.take_back(parameter_slots(callee.signature.descriptor).size() + 1);
  if (callee.signature.name != known::init || operands.empty() || operands.front() != object)
    return std::nullopt;
  return object == Type::UninitializedThis ? context_.this_type() : Type(callee.owner);
}

ValueFlow::Step ValueFlow::step_back(Instruction instruction, FrameView before, SlotAt after,
                                     size_t height_after, bool stops_at_stores) {
  Opcode opcode = instruction.opcode();
  SlotAt from{instruction.offset(), after.place, after.index};
  if (after.is_local() && stores_local(opcode)) {
    LocalAccess access = *instruction.local();
    SlotAt stored{from.offset, Mismatch::Place::Stack,
                  static_cast<uint32_t>(before.stack.size() - access.slots)};
    if (after.index == access.index)
      return {stops_at_stores ? std::optional(stored.type_in(before)) : std::nullopt, stored};
    if (after.index == access.index + access.slots - 1 ||
        (after.index + 1 == access.index && from.type_in(before).is_wide()))
      return {Type::Top, from};
  } else if (!after.is_local() && is_between(opcode, Opcode::dup, Opcode::swap)) {
    from.index = index_before_shuffle(opcode, before.stack.size(), after.index);
  } else if (!after.is_local()) {
    Type pushed = pushed_type(instruction, before);
    if (pushed != Type::Void && after.index + 1 + pushed.is_wide() >= height_after)
      return instruction.local() ? Step{{}, {from.offset, Mismatch::Place::Local, instruction.local()->index}}
                                 : Step{pushed, from};
  }
  return {constructed_type(instruction, before, from.type_in(before)), from};
}

std::optional<SlotAt> ValueFlow::retyped_at(SlotAt start) {
  SlotAt slot = start;
  for (std::optional<FrameView> frame = checked_.before(slot.offset); frame;) {
    std::optional<uint32_t> previous = offset_before(slot.offset);
    if (!previous) // A frame may be declared for the first instruction.
      return slot.type_in(*frame) == entry_type(slot.index) ? std::nullopt : std::optional(slot);
    std::optional<FrameView> before = checked_.before(*previous);
    if (!before || !falls_through(instruction_at(*previous).opcode()))
      return slot;
    Step step = step_back(instruction_at(*previous), *before, slot, frame->stack.size(), false);
    Type type = slot.type_in(*frame), earlier = step.made.value_or(step.from.type_in(*before));
    if (step.made == Type::Top || (step.made && type.is_high_half()))
      break;
    if (earlier != type)
      return slot;
    if (step.made)
      break;
    slot = step.from;
    frame = before;
  }
  return std::nullopt;
}

class ValueFlow::Search {
public:
  Search(ValueFlow &flow, SlotAt start) : flow_(flow), stops_at_stores_(start.is_local()) { visit(start); }

  Origins run() {
    while (!pending_.empty()) {
      if (steps_ > most_search_steps)
        return {};
      SlotAt slot = pending_.pop_back_val();
      if (slot.offset == 0 && slot.is_local())
        found_.all.push_back({Origin::Kind::Entry, slot.index, flow_.entry_type(slot.index)});
      follow_previous(slot);
      follow_jumps(slot);
      follow_handlers(slot);
    }
    auto key = [](const Origin &origin) {
      return std::tuple(origin.kind != Origin::Kind::Entry, origin.position, origin.kind, spell(origin.type));
    };
    std::vector<Origin> &all = found_.all;
    llvm::sort(all, [&](const Origin &one, const Origin &other) { return key(one) < key(other); });
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return std::move(found_);
  }

private:
  void visit(SlotAt slot) {
    ++steps_;
    if (flow_.frame_at(slot.offset) && seen_.insert({slot.offset, 2 * slot.index + slot.is_local()}).second)
      pending_.push_back(slot);
  }

  void cross(uint32_t source, SlotAt slot) {
    ++steps_;
    std::optional<FrameView> before = flow_.frame_at(source);
    if (!before)
      return;
    Step step = flow_.step_back(flow_.instruction_at(source), *before, slot,
                                flow_.frame_at(slot.offset)->stack.size(), stops_at_stores_);
    if (step.made)
      found_.all.push_back({Origin::Kind::Instruction, source, *step.made});
    else
      visit(step.from);
  }

  void follow_previous(SlotAt slot) {
    std::optional<uint32_t> previous = flow_.offset_before(slot.offset);
    if (previous && falls_through(flow_.instruction_at(*previous).opcode()))
      cross(*previous, slot);
    else if (previous && calls_subroutine(flow_.instruction_at(*previous).opcode()))
      follow_subroutine(flow_.instruction_at(*previous), slot);
  }

  /// JVMS 4.10.2.5: a local that the subroutine leaves alone comes from before the call.
  void follow_subroutine(Instruction call, SlotAt slot) {
    std::optional<FrameView> at_call = flow_.frame_at(call.offset());
    if (!at_call)
      return;
    if (slot.is_local() && slot.type_in(*at_call) == slot.type_in(*flow_.frame_at(slot.offset)))
      return visit({call.offset(), slot.place, slot.index});
    uint32_t entry = call.target() & UINT16_MAX;
    found_.subroutine = entry;
    steps_ += flow_.returns_.size();
    for (uint32_t offset : flow_.returns_)
      if (std::optional<FrameView> frame = flow_.frame_at(offset);
          frame && frame->local(flow_.instruction_at(offset).local()->index) == Type::return_address(entry))
        cross(offset, slot);
  }

  void follow_jumps(SlotAt slot) {
    for (auto jump = llvm::lower_bound(flow_.jumps_, std::pair(slot.offset, 0U));
         jump != flow_.jumps_.end() && jump->first == slot.offset; ++jump)
      cross(jump->second, slot);
  }

  void follow_handlers(SlotAt slot) {
    const Code &code = flow_.context_.code();
    steps_ += code.handler_count / 16;
    for (size_t i = 0; i < code.handler_count && steps_ <= most_search_steps; ++i) {
      Handler handler = code.handler(i);
      if (handler.target != slot.offset)
        continue;
      if (!slot.is_local())
        found_.all.push_back({Origin::Kind::Handler, slot.offset, flow_.context_.caught_type(handler)});
      for (auto guarded = llvm::lower_bound(flow_.offsets_, handler.start);
           slot.is_local() && guarded != flow_.offsets_.end() && *guarded < handler.end; ++guarded)
        visit({*guarded, slot.place, slot.index});
    }
  }

  ValueFlow &flow_;
  bool stops_at_stores_;
  SmallVector<SlotAt, 16> pending_;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> seen_;
  size_t steps_ = 0;
  Origins found_;
};

Origins ValueFlow::origins_of(SlotAt start) {
  return Search(*this, start).run();
}

} // namespace classlint
