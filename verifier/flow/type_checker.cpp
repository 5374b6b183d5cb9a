#include "verifier/flow/type_checker.h"

#include "verifier/base/text.h"

namespace classlint {

Status TypeChecker::run() {
  context_.infers = false;
  enter_method();
  if (LLVM_UNLIKELY(context_.file->has_odd_names))
    TRY(check_descriptors());
  bool is_decoded = context_.decoder.has_decoded();
  TRY(check_tables(is_decoded));
  TRY(declared_.read(view()));
  TRY(check_instructions());
  return is_decoded ? Status() : check_offsets_afterwards();
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Status TypeChecker::check_instructions() {
  next_frame_ = next_event_ = 0;
  stretch_end_ = context_.code().handler_count ? 0 : UINT32_MAX;
  reachable_ = true;
  guards_ = {};
  declared_locals_ = {};
  guards_pending_ = false;
  auto check = [&](Instruction instruction) __attribute__((always_inline))->Status {
    if (instruction.offset() >= next_event_)
      TRY(reach_event(instruction.offset()));
    context_.offset = instruction.offset();
    return execute(instruction);
  };
  TRY(context_.decoder.walk(check));
  if (guards_pending_ && !stores_local(context_.instruction_at(context_.offset).opcode()))
    TRY(check_handlers());
  return LLVM_UNLIKELY(reachable_) ? reject_falling_off() : Status();
}

/// What `check_tables` and the stack map have left out for want of decoded code.
Status TypeChecker::check_offsets_afterwards() {
  bool has_met_every_frame = next_frame_ == declared_.size();
  TRY(has_met_every_frame ? check_last_instruction() : tl::unexpected(Failed{}));
  for (size_t i = 0; i < context_.code().handler_count; ++i)
    TRY(check_handler_offsets(context_, i));
  return check_local_variable_tables();
}

/// Java 8's parser lets a `[` through inside a class name, but its type checker does not.
Status TypeChecker::check_descriptors() {
  auto check = [&](Symbol descriptor) -> Status {
    for (StringRef rest = descriptor.text(); !rest.empty();) {
      rest = rest.ltrim("()");
      if (StringRef type = take_type(rest); type.empty() || type.ltrim('[').contains('[')) {
        Fault fault =
            context_.fail(Rule::IllegalDescriptor, "`{0}` has a `[` inside a class name", descriptor)
                .help("write the brackets of an array before its `L`");
        fault.finding().phase = Phase::Verify;
        return fault;
      }
    }
    return {};
  };
  TRY(context_.decode());
  TRY(check(context_.method->signature.descriptor));
  for (uint32_t offset : context_.decoder.offsets()) {
    context_.offset = offset;
    uint16_t index = context_.instruction_at(offset).constant();
    if (Tag tag = context_.pool().tag(index);
        (tag >= Tag::Fieldref && tag <= Tag::InterfaceMethodref) || tag == Tag::InvokeDynamic)
      TRY(check(context_.pool().signature(index).descriptor));
  }
  return {};
}

/// HotSpot's decoder wants a byte after a switch's fixed part.
Status TypeChecker::check_last_instruction() {
  Instruction last = context_.instruction_at(context_.decoder.offsets().back());
  if (LLVM_LIKELY(last.prefix() != Opcode::lookupswitch) || last.case_count() > 0)
    return {};
  context_.offset = last.offset();
  return context_
      .fail(Rule::MalformedSwitch,
            "HotSpot cannot decode a `lookupswitch` with no cases at the very end of the code")
      .help("write `pop` and `goto` for a switch that has only a default");
}

Status TypeChecker::check_tables(bool with_offsets) {
  const Code &code = context_.code();
  if (with_offsets)
    TRY(check_last_instruction());
  for (size_t i = 0; i < code.handler_count; ++i) {
    if (with_offsets)
      TRY(check_handler_offsets(context_, i));
    if (!fits(context_.caught_type(code.handler(i)), Type(known::throwable)))
      return reject_catch_type(context_, i);
  }
  if (code.handler_count)
    TRY(context_.index_handlers());
  return with_offsets ? check_local_variable_tables() : Status();
}

Status TypeChecker::check_local_variable_tables() {
  for (Bytes table : context_.file->local_tables_of(context_.code())) {
    for (size_t at = 0; at < table.size(); at += LocalVariable::size) {
      LocalVariable variable = LocalVariable::at(&table[at]);
      if (LLVM_LIKELY(context_.decoder.is_boundary(variable.start) &&
                      context_.decoder.is_boundary(variable.start + variable.length)))
        continue;
      context_.offset = MethodContext::nowhere;
      Fault fault =
          context_
              .fail(Rule::LocalVariableOffset,
                    "the variable `{0}` lives from {1} to {2}, and one of those is the middle of an "
                    "instruction",
                    context_.pool().utf8(variable.name), variable.start, variable.start + variable.length)
              .help("update `LocalVariableTable` when the code changes, or drop it");
      return context_.in_table(fault, "LocalVariableTable", at / LocalVariable::size, &table[at]);
    }
  }
  return {};
}

/// Ends the instruction before `offset`, and starts the one there.
Status TypeChecker::reach_event(uint32_t offset) {
  // Handlers see the locals after an instruction, but before a store.
  if (guards_pending_ && !stores_local(context_.instruction_at(context_.offset).opcode()))
    TRY(check_handlers());
  context_.offset = offset;
  if (declared_.offset_of(next_frame_) == offset) {
    FrameView frame = declared_[next_frame_++];
    if (reachable_)
      TRY(check_edge(view().stack, offset, Edge::FallThrough));
    TRY(context_.spend(frame.locals.size()));
    assume(frame);
    declared_locals_ = frame.locals;
    reachable_ = guards_pending_ = true;
  } else if (LLVM_UNLIKELY(!reachable_)) {
    return reject_missing_frame(offset, Edge::FallThrough);
  }
  if (offset >= stretch_end_) {
    HandlerIndex::Stretch stretch = context_.handlers.at(offset);
    stretch_end_ = stretch.end;
    guards_ = stretch.handlers;
    guards_pending_ = true;
  }
  guards_pending_ &= !guards_.empty();
  if (guards_pending_ && stores_local(context_.instruction_at(offset).opcode()))
    TRY(check_handlers());
  next_event_ = guards_pending_ ? 0 : std::min(declared_.offset_of(next_frame_), stretch_end_);
  if (LLVM_UNLIKELY(context_.observer)) {
    context_.observer(offset, view());
    next_event_ = 0;
  }
  return {};
}

Status TypeChecker::change_guarded_local() {
  guards_pending_ = true;
  next_event_ = 0;
  return {};
}

/// Handlers see `this` as unconstructed even after the call, so none can guard `super(...)`.
Status TypeChecker::constructed(Type object) {
  if (object != Type::UninitializedThis || guards_.empty())
    return {};
  this_uninitialized_ = true;
  TRY(check_handlers());
  this_uninitialized_ = false;
  return {};
}

Status TypeChecker::check_handlers() {
  guards_pending_ = false;
  for (uint16_t index : guards_) {
    Handler handler = context_.code().handler(index);
    Type caught = context_.caught_type(handler);
    TRY(check_edge(caught, handler.target, Edge::Exception));
  }
  return {};
}

Status TypeChecker::branch(int64_t target) {
  return check_edge(view().stack, target, Edge::Branch);
}

Status TypeChecker::check_edge(ArrayRef<Type> stack, int64_t target, Edge edge) {
  if (LLVM_UNLIKELY(!declared_.has_frame_at(target)))
    return reject_missing_frame(target, edge);
  FrameView to = declared_.at(target);
  TRY(context_.spend(to.locals.size() + to.stack.size() + 1));
  if (LLVM_UNLIKELY(stack.size() != to.stack.size()))
    return reject_edge(stack, target, edge);
  size_t known_equal = to.locals.data() == declared_locals_.data() ? declared_locals_.size() : 0;
  for (size_t i = known_equal; i < to.locals.size(); ++i)
    if (Type found = local(i); found != to.locals[i] && LLVM_UNLIKELY(!fits(found, to.locals[i])))
      return reject_edge(stack, target, edge, Mismatch::Place::Local, i);
  for (size_t i = 0; i < stack.size(); ++i)
    if (LLVM_UNLIKELY(!fits(stack[i], to.stack[i])))
      return reject_edge(stack, target, edge, Mismatch::Place::Stack, i);
  if (LLVM_UNLIKELY(this_uninitialized_ && !to.this_uninitialized))
    return reject_edge(stack, target, edge);
  return {};
}

Status TypeChecker::check_special_owner(const MemberRef &method, Instruction instruction) {
  const ClassFile &file = *context_.file;
  if (method.owner == file.name || method.owner == file.super ||
      llvm::is_contained(file.interfaces, method.owner))
    return {};
  bool through_interface = file.pool.tag(instruction.u2(1)) == Tag::InterfaceMethodref;
  auto kind =
      through_interface ? Question::Kind::MayInvokeSpecialInterface : Question::Kind::MayInvokeSpecial;
  return !method.owner.starts_with('[') && context_.ask({kind, {}, method.owner, {}})
             ? Status()
             : reject_special_owner(method);
}

Fault TypeChecker::reject_edge(ArrayRef<Type> stack, uint32_t target, Edge edge,
                               std::optional<Mismatch::Place> place, uint32_t slot) {
  FrameView from{view().locals, stack, this_uninitialized_}, to = declared_.at(target);
  std::optional<Mismatch> mismatch;
  if (place == Mismatch::Place::Local)
    mismatch = {*place, slot, spell(to.locals[slot]), spell(from.local(slot))};
  else if (place)
    mismatch = {*place, slot, spell(to.stack[slot]), spell(stack[slot])};
  std::string difference = "has `this` as constructed, but here it is not yet";
  if (mismatch)
    difference = format("has `{0}` in {1} {2}, but here it is `{3}`", mismatch->expected,
                        mismatch->place == Mismatch::Place::Local ? "local" : "stack slot", mismatch->slot,
                        mismatch->found);
  else if (from.stack.size() != to.stack.size())
    difference = format("has the stack `{0}`, but here it is `{1}`", spell(to.stack), spell(from.stack));
  const char *whose = edge == Edge::Exception ? "the handler's frame" : "the stack map frame";
  Fault fault = context_.fail(Rule::FrameMismatch, "{0} at {1} {2}", whose, target, difference)
                    .note("declared at {0}: locals {1}, stack {2}", target, spell(to.locals), spell(to.stack))
                    .note("arriving: locals {0}, stack {1}", spell(from.locals), spell(from.stack));
  fault.finding().mismatch = std::move(mismatch);
  if (edge != Edge::FallThrough)
    fault.related(target, edge == Edge::Branch ? "the branch leads here" : "the handler starts here");
  if (edge == Edge::Exception && from.this_uninitialized)
    return fault.help("start the guarded range after the call of `super(...)` or `this(...)`; no handler can "
                      "cover that call");
  return fault.help("make every path into {0} bring the same types, and compute the frames again", target);
}

Fault TypeChecker::reject_missing_frame(int64_t target, Edge edge) {
  if (!context_.decoder.starts_instruction(target))
    return reject_target(context_, target);
  const char *help = declared_.size() == 0 ? "write a `StackMapTable`, for instance with ASM's "
                                             "`COMPUTE_FRAMES`; from class version 51 it is required"
                                           : "add a frame at {0}, or compute all frames again";
  if (edge == Edge::FallThrough)
    return context_
        .fail(Rule::MissingFrame, "there is no stack map frame at {0}, which follows a jump, return or throw",
              target)
        .help("remove the code if nothing leads to it, or else add a frame at {0}", target);
  const char *place = edge == Edge::Branch ? "branch target" : "handler";
  return context_.fail(Rule::MissingFrame, "there is no stack map frame at the {0} {1}", place, target)
      .related(target, "needs a frame")
      .help(help, target);
}

Fault TypeChecker::reject_subroutine() {
  return context_
      .fail(Rule::SubroutineNotAllowed, "`{0}` is not allowed in class version {1}",
            name_of(context_.instruction_at(context_.offset).opcode()), context_.file->major)
      .help("inline the subroutine, for instance with ASM's `JSRInlinerAdapter`, or keep the class version "
            "at 50 or less");
}

} // namespace classlint
