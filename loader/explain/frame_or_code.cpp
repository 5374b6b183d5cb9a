// Whether the fault is in a method's stack map and limits, or in its code. Each repair is tried first.
#include "loader/explain/method_story.h"
#include "verifier/base/text.h"
#include "verifier/trace/frame_repair.h"

namespace classlint {
namespace {

constexpr size_t most_printed_frames = 4;

bool is_about_frames(Rule rule) {
  return rule == Rule::MissingFrame || rule == Rule::FrameMismatch || rule == Rule::FrameOffset ||
         rule == Rule::MalformedStackMap || rule == Rule::ImpossibleFrame;
}

bool is_about_limits(Rule rule) {
  return rule == Rule::StackOverflow || rule == Rule::LocalIndex || rule == Rule::ImpossibleFrame;
}

/// A wrong frame can be behind these too.
bool is_about_values(Rule rule) {
  return rule == Rule::OperandType || rule == Rule::LocalType || rule == Rule::UninitializedObject ||
         rule == Rule::SplitValue || rule == Rule::StackUnderflow || rule == Rule::ProtectedReceiver ||
         rule == Rule::MissingSuperCall || rule == Rule::WrongConstructor;
}

class Diagnosis {
public:
  Diagnosis(Finding &finding, MethodStory &story)
      : finding_(finding), story_(story), code_(story.method.code), names_(story.owner.names) {}

  void run() {
    Rule rule = finding_.rule;
    if (rule == Rule::StackMerge && !finding_.related.empty())
      return explain_merge(finding_, story_, finding_.related.front().offset);
    if (rule == Rule::VerifierNeedsClass)
      return explain_need();
    retyped_ = explain_value(finding_, story_);
    if (is_about_limits(rule) && blames_limits())
      return;
    if (story_.algorithm == Algorithm::TypeChecking && (is_about_frames(rule) || is_about_values(rule)))
      blame_frames_or_code();
  }

private:
  void note(std::string text) { finding_.notes.push_back(std::move(text)); }

  void explain_need() {
    Symbol needed = story_.owner.interner.intern(finding_.missing_class);
    for (size_t i = 0; !finding_.offset && i < code_.handler_count; ++i) {
      if (Handler handler = code_.handler(i);
          handler.catch_type && story_.file().pool.symbol(handler.catch_type) == needed) {
        finding_.related.push_back(
            {handler.target, format("this handler catches {0}", story_.quote(Type(needed)))});
        break;
      }
    }
    note("the whole class fails to link, even if this method never runs");
  }

  uint32_t needed_locals(const MethodTrace &trace) const {
    uint32_t count = trace.most_locals();
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      if (std::optional<LocalAccess> access = instruction.local())
        count = std::max(count, access->index + access->slots);
    });
    return count;
  }

  /// `` `max_stack` to 3 ``; empty if both limits are high enough.
  std::string raised_limits(const MethodTrace &trace) const {
    std::vector<std::string> items;
    // Inference asks for a slot even if no handler can be reached.
    if (uint32_t stack = std::max<uint32_t>(trace.highest_stack(), code_.handler_count != 0);
        stack > code_.max_stack)
      items.push_back(format("`max_stack` to {0}", stack));
    if (uint32_t locals = needed_locals(trace); locals > code_.max_locals)
      items.push_back(format("`max_locals` to {0}", locals));
    return enumerate(items, items.size());
  }

  bool has_wide_values(const MethodTrace &trace) const {
    bool found = false;
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      std::optional<FrameView> frame = trace.before(instruction.offset());
      auto is_wide = [](Type type) { return type.is_wide(); };
      found =
          found || (frame && (llvm::any_of(frame->stack, is_wide) || llvm::any_of(frame->locals, is_wide)));
    });
    return found;
  }

  /// Whether all is said, once the method has been tried with its limits lifted.
  bool blames_limits() {
    MethodTrace lifted(story_.owner.setting, with_limits_lifted(story_.method), story_.algorithm);
    const Finding *next = lifted.fault();
    std::string raised = raised_limits(lifted);
    if (!next && lifted.is_complete() && !raised.empty()) {
      note("nothing else is wrong with the method");
      finding_.help =
          "raise " + raised + (has_wide_values(lifted) ? "; a `long` or `double` takes two slots" : "");
      return true;
    }
    if (!next || finding_.rule == Rule::ImpossibleFrame)
      return false;
    if (is_about_limits(next->rule) && next->rule != Rule::ImpossibleFrame) {
      finding_.help = "no limit can be above 65535: use fewer slots, or split the method";
      return true;
    }
    note(format("a higher limit is not enough: {0}", placed(*next)));
    relate(*next);
    finding_.help = next->offset == finding_.offset || raised.empty()
                        ? next->help
                        : format("raise {0}, and {1}", raised, next->help);
    if (story_.algorithm == Algorithm::TypeChecking && is_about_frames(next->rule))
      blame_frames_or_code();
    return true;
  }

  std::string placed(const Finding &fault) const {
    return fault.offset && fault.offset != finding_.offset
               ? format("at {0}, {1}", *fault.offset, fault.message)
               : fault.message;
  }

  void relate(const Finding &fault) {
    auto is_there = [&](const Related &place) { return place.offset == fault.offset; };
    if (fault.offset && fault.offset != finding_.offset && llvm::none_of(finding_.related, is_there))
      finding_.related.push_back({*fault.offset, "the code fails here"});
  }

  void blame_frames_or_code() {
    bool is_frame_fault = !is_about_values(finding_.rule);
    if (is_frame_fault && (blames_subroutine() || blames_guarded_super_call()))
      return;
    const MethodTrace &inferred = story_.inferred();
    if (!inferred.is_complete() || inferred.lacks_class())
      return;
    if (const Finding *fault = inferred.fault()) {
      if (is_frame_fault ||
          (retyped_ && fault->offset != finding_.offset && inferred.before(retyped_->offset)))
        blame_code(*fault);
      return;
    }
    size_t cost = story_.file().bytes.size();
    if (cost > story_.owner.repair_bytes_left)
      return;
    story_.owner.repair_bytes_left -= cost;
    FrameRepair repair(story_.method, inferred);
    std::optional<std::vector<Finding>> left = repair.check(story_.owner.setting, story_.owner.spare_parser);
    if (left && left->empty())
      blame_frames(repair);
    else if (left && is_frame_fault && left->back().rule != Rule::VerifierNeedsClass)
      blame_code(left->back());
  }

  bool blames_subroutine() {
    std::optional<uint32_t> call;
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      if (!call && calls_subroutine(instruction.opcode()))
        call = instruction.offset();
    });
    if (!call || story_.file().major == since::stack_maps)
      return false;
    note(format("no frames can mend this method: class version {0} does not allow subroutines",
                story_.file().major));
    finding_.related.push_back({*call, "a subroutine is called here"});
    finding_.help =
        "inline the subroutines, for instance with ASM's `JSRInlinerAdapter`, and then compute the frames";
    return true;
  }

  bool constructs_this(Instruction instruction) {
    const ConstantPool &pool = story_.file().pool;
    std::optional<FrameView> frame = story_.inferred().before(instruction.offset());
    if (!frame || instruction.opcode() != Opcode::invokespecial ||
        pool.tag(instruction.constant()) != Tag::Methodref)
      return false;
    Signature callee = pool.signature(instruction.constant());
    size_t operands = parameter_slots(callee.descriptor).size() + 1;
    return callee.name == known::init && operands <= frame->stack.size() &&
           frame->stack.take_back(operands).front() == Type::UninitializedThis;
  }

  /// Inference allows such a handler, but its frame would have to have `this` as both constructed and not.
  bool blames_guarded_super_call() {
    std::optional<uint32_t> call;
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      if (call || !constructs_this(instruction))
        return;
      for (size_t i = 0; i < code_.handler_count; ++i)
        if (code_.handler(i).start <= instruction.offset() && instruction.offset() < code_.handler(i).end)
          call = instruction.offset();
    });
    if (!call)
      return false;
    note("no frames can mend this method: a handler guards the call of `super(...)` or `this(...)`");
    if (call != finding_.offset)
      finding_.related.push_back({*call, "`this` is constructed here"});
    finding_.help =
        format("start the guarded range at {0}, after the call; code before the call needs a handler of "
               "its own",
               *call + instruction_length(code_.bytes, *call));
    return true;
  }

  /// Only inference refuses to compare or lock an object before it is constructed.
  bool is_peculiar_to_inference(const Finding &fault) const {
    return fault.rule == Rule::MethodFlags || fault.rule == Rule::HandlerOffset ||
           (fault.rule == Rule::UninitializedObject &&
            (starts_with(fault.opcode, "if_acmp") || starts_with(fault.opcode, "monitor") ||
             fault.opcode == "new"));
  }

  void blame_code(Finding fault) {
    if (is_peculiar_to_inference(fault))
      return;
    if (std::optional<FrameView> frame =
            fault.offset ? story_.inferred().before(*fault.offset) : std::nullopt;
        frame && fault.mismatch)
      avoid_hopeless_cast(fault, story_,
                          SlotAt{*fault.offset, fault.mismatch->place, fault.mismatch->slot}.type_in(*frame));
    if (fault.message != finding_.message)
      note("computing the frames again is not enough, as the code is wrong: " + placed(fault));
    if (!fault.help.empty())
      finding_.help = fault.help;
    if (fault.rule == Rule::StackMerge && !fault.related.empty())
      explain_merge(finding_, story_, fault.related.front().offset);
    relate(fault);
    finding_.help += "; then compute the frames again";
  }

  /// The frames that the finding is about or, for a fault of the whole table, the first few.
  SmallVector<uint32_t, 4> frames_to_print(const FrameRepair &repair) const {
    ArrayRef<uint32_t> needed = repair.frame_offsets();
    SmallVector<uint32_t, 4> offsets;
    if (retyped_)
      offsets.push_back(retyped_->offset);
    else if (edge_target_ && !code_.stack_map.empty())
      offsets.push_back(*edge_target_);
    else if (finding_.offset && is_about_values(finding_.rule))
      llvm::append_range(offsets,
                         needed.take_while([&](uint32_t at) { return at <= *finding_.offset; }).take_back());
    else
      llvm::append_range(offsets, needed.take_front(most_printed_frames));
    llvm::erase_if(offsets, [&](uint32_t offset) { return !story_.inferred().before(offset); });
    return offsets;
  }

  bool blames_dead_code(const FrameRepair &repair) {
    uint32_t offset = edge_target_.value_or(finding_.offset.value_or(UINT32_MAX));
    ArrayRef<CodeRange> dead = repair.dead_code();
    auto range = llvm::find_if(dead, [&](CodeRange one) {
      return (one.start <= offset && offset < one.end) ||
             (finding_.offset && one.start <= *finding_.offset && *finding_.offset < one.end);
    });
    if (range == dead.end())
      return false;
    note(format("no path leads to the code at {0}, but the JVM checks it too", range->start));
    finding_.help =
        "emit no code after a jump, return or throw until a label that is used; ASM's `COMPUTE_FRAMES` "
        "makes such code harmless";
    return true;
  }

  void blame_frames(const FrameRepair &repair) {
    if (blames_dead_code(repair))
      return;
    const MethodTrace &inferred = story_.inferred();
    note(format(
        "the code is sound, and only its stack map is wrong; it needs `max_stack` {0} and `max_locals` {1}",
        inferred.highest_stack(), needed_locals(inferred)));
    for (uint32_t offset : frames_to_print(repair))
      note(format("the right frame at {0}: locals {1}, stack {2}", offset,
                  names_.of_slots(repair.locals_at(offset)),
                  names_.of_slots(inferred.before(offset)->stack)));
    if (!repair.dead_code().empty())
      note(format("no path leads to the code at {0}, so drop it", repair.dead_code().front().start));
    finding_.help = frame_help(repair);
    if (std::string raised = raised_limits(inferred); !raised.empty())
      finding_.help += ", and raise " + raised;
  }

  std::string frame_help(const FrameRepair &repair) const {
    size_t count = repair.frame_offsets().size();
    if (finding_.rule == Rule::MalformedStackMap || finding_.rule == Rule::FrameOffset)
      return finding_.help; // It names the slip in the code that writes the table.
    if (count == 0 && repair.dead_code().empty())
      return "drop the `StackMapTable`: code without branches or handlers needs none";
    if (code_.stack_map.empty())
      return format("write a `StackMapTable` with {0}, for instance with ASM's `COMPUTE_FRAMES`",
                    count_of(count, "frame"));
    if (retyped_ && retyped_->type_in(*story_.checked().before(retyped_->offset)) == Type(known::object))
      return "compute the frames again with the full class path, so that the common superclass does not fall "
             "back to `Object`";
    if (finding_.rule == Rule::MissingFrame && edge_target_)
      return format("add that frame at {0}, or compute all frames again", *edge_target_);
    return "compute the frames again after the last change to the code, for instance with ASM's "
           "`COMPUTE_FRAMES`";
  }

  static std::optional<uint32_t> edge_target_of(const Finding &finding) {
    if (finding.rule != Rule::MissingFrame && finding.rule != Rule::FrameMismatch)
      return std::nullopt;
    return finding.related.empty() ? finding.offset : finding.related.front().offset;
  }

  Finding &finding_;
  MethodStory &story_;
  const Code &code_;
  const ShortNames &names_;
  const std::optional<uint32_t> edge_target_ = edge_target_of(finding_);
  std::optional<SlotAt> retyped_;
};

} // namespace

bool needs_trace(const Finding &finding) {
  Rule rule = finding.rule;
  return finding.phase == Phase::Verify && !finding.is_in_dependency &&
         (is_about_frames(rule) || is_about_limits(rule) || is_about_values(rule) ||
          rule == Rule::StackMerge || rule == Rule::VerifierNeedsClass);
}

void explain_verification(Finding &finding, MethodStory &story) {
  Diagnosis(finding, story).run();
}

} // namespace classlint
