// Where a wrong value comes from, and what the instruction takes it for.
#include "loader/explain/method_story.h"
#include "verifier/base/text.h"
#include "verifier/trace/instruction_text.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

constexpr size_t most_origins = 4, most_merged_slots = 8;

/// Which value of a list of slots, from 1.
size_t value_number(ArrayRef<Type> slots, size_t index) {
  return llvm::count_if(slots.take_front(index + 1), [](Type type) { return !type.is_high_half(); });
}

std::string entry_name(const MethodStory &story, uint32_t local) {
  size_t first = !story.method.flags.has(acc::Static);
  return local < first
             ? "`this`"
             : format("parameter {0}",
                      value_number(parameter_slots(story.method.signature.descriptor), local - first));
}

bool is_usable(Type type) {
  return type != Type::Top && !type.is_high_half();
}

/// `` `Long` (from 12) ``
std::string carried(const MethodStory &story, const Origin &origin) {
  if (origin.kind == Origin::Kind::Entry && is_usable(origin.type))
    return format("{0} ({1})", story.quote(origin.type), entry_name(story, origin.position));
  if (origin.kind == Origin::Kind::Entry)
    return origin.type == Type::Top ? "nothing (from the method's start)" : "half of a parameter";
  return format("{0} (from {1})", is_usable(origin.type) ? story.quote(origin.type) : "half of a value",
                origin.position);
}

/// One origin of each type comes before a second of any.
std::vector<Origin> shown_origins(ArrayRef<Origin> origins) {
  std::vector<Origin> shown;
  for (bool repeats_types : {false, true})
    for (const Origin &origin : origins)
      if (shown.size() < most_origins && !llvm::is_contained(shown, origin) &&
          (repeats_types ||
           llvm::none_of(shown, [&](const Origin &other) { return other.type == origin.type; })))
        shown.push_back(origin);
  return shown;
}

std::string all_carried(const MethodStory &story, ArrayRef<Origin> origins) {
  std::vector<std::string> items;
  for (const Origin &origin : shown_origins(origins))
    items.push_back(carried(story, origin));
  return enumerate(items, origins.size());
}

void relate(Finding &finding, const MethodStory &story, ArrayRef<Origin> origins) {
  for (const Origin &origin : shown_origins(origins)) {
    auto is_there = [&](const Related &place) { return place.offset == origin.position; };
    if (origin.kind == Origin::Kind::Entry || llvm::any_of(finding.related, is_there))
      continue;
    Opcode opcode = story.instruction_at(origin.position).opcode();
    const char *label = origin.kind == Origin::Kind::Handler ? "{0} is caught here"
                        : stores_local(opcode)               ? "{0} is stored here"
                                                             : "{0} comes from here";
    finding.related.push_back({origin.position, is_usable(origin.type)
                                                    ? format(label, story.quote(origin.type))
                                                    : "this store and a `long` or `double` overlap"});
  }
}

/// Names the operand of a call or a field instruction that is wrong.
void note_role(Finding &finding, const MethodStory &story, SlotAt slot, FrameView frame) {
  Instruction instruction = story.instruction_at(slot.offset);
  const ConstantPool &pool = story.file().pool;
  if (!is_between(instruction.opcode(), Opcode::invokevirtual, Opcode::invokedynamic))
    return;
  Tag tag = pool.tag(instruction.constant());
  if (tag != Tag::Methodref && tag != Tag::InterfaceMethodref && tag != Tag::InvokeDynamic)
    return;
  ArrayRef<Type> parameters = parameter_slots(pool.signature(instruction.constant()).descriptor);
  size_t above = frame.stack.size() - slot.index;
  std::string callee = constant_text(instruction.constant(), story.file(), story.owner.names);
  if (above > parameters.size())
    finding.notes.push_back(format("it is the object on which `{0}` is called", callee));
  else if (frame.stack.size() > 1)
    finding.notes.push_back(format("it is taken as argument {0} of `{1}`",
                                   value_number(parameters, parameters.size() - above), callee));
}

void explain_origins(Finding &finding, MethodStory &story, SlotAt slot, const Origins &origins) {
  ArrayRef<Origin> all = origins.all;
  std::string subject = slot.is_local() ? format("local {0}", slot.index) : "the value";
  if (llvm::any_of(all, [&](const Origin &origin) { return origin.type != all[0].type; }))
    finding.notes.push_back(format("{0}the paths into {1} carry {2}",
                                   slot.is_local() ? "for " + subject + ", " : "", slot.offset,
                                   all_carried(story, all)));
  else if (all.size() == 1 && all[0].kind == Origin::Kind::Entry && all[0].type != Type::UninitializedThis)
    finding.notes.push_back(
        all[0].type == Type::Top
            ? format("nothing stores a value in local {0} on the way to {1}", all[0].position, slot.offset)
            : format("{0} is {1}{2}", subject, all[0].type.is_high_half() ? "the second half of " : "",
                     entry_name(story, all[0].position)));
  relate(finding, story, all);
  if (origins.subroutine && slot.is_local() && all.size() > 1) {
    finding.notes.push_back(
        format("the subroutine at {0} uses local {1}, so each caller gets back the type that all of "
               "its paths and callers have in common",
               *origins.subroutine, slot.index));
    finding.help =
        format("give local {0} a value of one type before every `jsr {1}`, or inline the subroutine",
               slot.index, *origins.subroutine);
  }
}

/// The declared frame that gives a value its type, unless inference agrees with it.
std::optional<SlotAt> wrongly_retyped_at(MethodStory &story, SlotAt slot) {
  std::optional<SlotAt> place =
      story.algorithm == Algorithm::TypeChecking ? story.flow().retyped_at(slot) : std::nullopt;
  std::optional<FrameView> inferred = place ? story.inferred().before(place->offset) : std::nullopt;
  return inferred && place->type_in(*inferred) == place->type_in(*story.checked().before(place->offset))
             ? std::nullopt
             : place;
}

/// Whether control gets from one offset to the other in a few steps, with no choice on the way.
bool leads_straight_to(const MethodStory &story, uint32_t from, uint32_t to) {
  constexpr size_t most_steps = 256;
  Bytes code = story.method.code.bytes;
  for (size_t step = 0; step < most_steps && from != to && from < code.size(); ++step) {
    Instruction instruction = story.instruction_at(from);
    if (instruction.opcode() == Opcode::goto_ || instruction.opcode() == Opcode::goto_w)
      from = instruction.target();
    else if (falls_through(instruction.opcode()) && !instruction.has_targets())
      from += instruction_length(code, from);
    else
      break;
  }
  return from == to;
}

/// The handler whose range starts with values on the stack, and which leads to `offset` without them.
std::optional<Handler> handler_that_loses_values(MethodStory &story, uint32_t offset) {
  const Code &code = story.method.code;
  llvm::DenseSet<uint32_t> handler_starts;
  for (size_t i = 0; i < code.handler_count; ++i)
    handler_starts.insert(code.handler(i).target);
  for (size_t i = 0; i < code.handler_count; ++i) {
    Handler handler = code.handler(i);
    std::optional<FrameView> frame = story.inferred().before(handler.start);
    if (frame && !frame->stack.empty() && !handler_starts.contains(handler.start) &&
        handler.target != offset && leads_straight_to(story, handler.target, offset))
      return handler;
  }
  return std::nullopt;
}

} // namespace

void avoid_hopeless_cast(Finding &finding, MethodStory &story, Type found) {
  if (finding.rule != Rule::OperandType || !found.has_name() ||
      !StringRef(finding.help).contains("checkcast"))
    return;
  StringRef expected = finding.mismatch->expected;
  Hierarchy &hierarchy = story.owner.setting.hierarchy;
  const LoadedClass *value = found.is_array() ? nullptr : hierarchy.load(found.name());
  bool wants_array = expected.contains("[]") || expected.contains(" array");
  bool may_be = found.is_array() ? wants_array && found.name().text().contains(';')
                                 : !value || value->is_interface() || found == Type(known::object);
  if (!may_be && value && !wants_array) {
    std::string name = expected.str();
    std::replace(name.begin(), name.end(), '.', '/');
    for (const std::string &spelling : {name, "java/lang/" + name})
      if (const LoadedClass *wanted = hierarchy.load(story.owner.interner.intern(spelling)))
        may_be |= wanted->extends(*value);
  }
  if (!may_be)
    finding.help =
        format("push the right value, or convert this one; `checkcast` would only make it throw, as no "
               "{0} is of that type",
               story.quote(found));
}

std::optional<SlotAt> explain_value(Finding &finding, MethodStory &story) {
  if (!finding.mismatch || !finding.offset)
    return std::nullopt;
  SlotAt slot{*finding.offset, finding.mismatch->place, finding.mismatch->slot};
  std::optional<FrameView> frame = story.checked().before(slot.offset);
  if (frame && !slot.is_local() && slot.type_in(*frame).is_high_half())
    --slot.index;
  // A frame's own mismatch is about the edge, and a handler's stack is not the instruction's.
  bool is_edge = finding.rule == Rule::FrameMismatch;
  if (is_edge && !slot.is_local() && !finding.related.empty() &&
      !story.instruction_at(slot.offset).has_targets())
    return std::nullopt;
  std::optional<SlotAt> retyped = frame ? wrongly_retyped_at(story, slot) : std::nullopt;
  if (frame && !is_edge && !slot.is_local()) {
    note_role(finding, story, slot, *frame);
    avoid_hopeless_cast(finding, story, slot.type_in(*frame));
  }
  if (!retyped) {
    if (is_edge && !finding.related.empty())
      slot.offset = finding.related.front().offset;
    explain_origins(finding, story, slot, story.flow().origins_of(slot));
    return std::nullopt;
  }
  Origins origins = story.flow().origins_of(*retyped);
  std::string note =
      format("{0} comes from the stack map frame at {1}",
             story.quote(retyped->type_in(*story.checked().before(retyped->offset))), retyped->offset);
  if (!origins.all.empty())
    note += (origins.all.size() == 1 ? "; the path into it carries " : "; the paths into it carry ") +
            all_carried(story, origins.all);
  finding.notes.push_back(std::move(note));
  relate(finding, story, origins.all);
  if (retyped->offset != slot.offset)
    finding.related.push_back({retyped->offset, "the frame is declared here"});
  return retyped;
}

void explain_merge(Finding &finding, MethodStory &story, uint32_t offset) {
  std::optional<FrameView> frame = story.inferred().before(offset);
  size_t height = frame ? frame->stack.size() : 0;
  if (std::optional<Handler> handler = handler_that_loses_values(story, offset)) {
    finding.notes.push_back(
        format("the stack holds `{0}` where the guarded range starts, at {1}, but its handler "
               "starts with only the exception",
               story.owner.names.of_slots(story.inferred().before(handler->start)->stack), handler->start));
    finding.related.push_back({handler->target, "the handler starts here, and the stack is cleared"});
    finding.help = format("store the stack's values in locals before {0}, and load them again at {1}",
                          handler->start, offset);
    return;
  }
  for (size_t index = height; index-- > height - std::min(height, most_merged_slots);) {
    SlotAt slot{offset, Mismatch::Place::Stack, static_cast<uint32_t>(index)};
    Origins origins = story.flow().origins_of(slot);
    auto clashes = [&](const Origin &origin) {
      return origin.type != origins.all[0].type &&
             !(origin.type.is_object() && origins.all[0].type.is_object());
    };
    if (llvm::none_of(origins.all, clashes))
      continue;
    if (llvm::any_of(origins.all, [](const Origin &origin) { return origin.type.is_fresh_from_new(); }))
      finding.help = "construct each new object before the paths meet, or let them share one `new`";
    return relate(finding, story, origins.all);
  }
}

} // namespace classlint
