#include "verifier/flow/inference.h"

#include "verifier/base/text.h"
#include "verifier/flow/subroutine_linking.h"

namespace classlint {

Status Inference::run() {
  context_.infers = true;
  TRY(check_statically());
  TRY(check_handler_table());
  state_everywhere_ = needs_state_everywhere_ = false;
  Status status = sweep();
  if (needs_state_everywhere_) {
    state_everywhere_ = true;
    needs_state_everywhere_ = false;
    status = sweep();
  }
  TRY(status);
  auto is_reached = [&](uint32_t call) { return state_at(call & 0xFFFF).reached; };
  return calls_.empty() ? Status() : check_subroutine_linking(context_, llvm::all_of(calls_, is_reached));
}

Status Inference::check_statically() {
  context_.offset = MethodContext::nowhere;
  if (AccessFlags flags = context_.method->flags;
      flags.has(acc::Public) && flags.has(acc::Private | acc::Protected)) {
    Fault fault = context_.fail(Rule::MethodFlags, "the method is public and also private or protected")
                      .help("keep one of the flags");
    fault.finding().phase = Phase::Verify;
    fault.finding().error = JvmError::VerifyError;
    return fault;
  }
  for (uint32_t offset : context_.decoder.offsets()) {
    context_.offset = offset;
    Instruction instruction = context_.instruction_at(offset);
    TRY(check_operands(context_, instruction));
    if (instruction.prefix() == Opcode::invokespecial)
      TRY(check_call(instruction));
  }
  return {};
}

Status Inference::check_call(Instruction instruction) {
  const ClassFile &file = *context_.file;
  MemberRef method = file.pool.member(instruction.u2(1));

  // The owner must be this class or a superclass by name; nothing is loaded for that.
  const LoadedClass *current = context_.hierarchy->current();
  // The JVM never infers a class that can have default methods, but a diagnostic does.
  bool may_name_interface =
      file.major >= since::interface_code && llvm::is_contained(file.interfaces, method.owner);
  if (method.signature.name == known::init || method.owner == file.name || may_name_interface || !current ||
      ((!file.is_interface() || file.major >= since::no_fallback) && current->superclass_named(method.owner)))
    return {};
  return reject_special_owner(method);
}

Status Inference::check_operand_count(ArrayRef<Type> parameters, bool has_receiver) {
  constexpr size_t max_operands = 255;
  if (parameters.size() < max_operands || context_.file->major >= since::no_fallback)
    return {};
  size_t count = has_receiver + llvm::count_if(parameters, [](Type slot) { return !slot.is_high_half(); });
  if (count <= max_operands)
    return {};
  return context_.fail(Rule::IllegalOperand, "the call has {0} operands, and at most 255 are allowed", count)
      .help("pass some of them in an array or object");
}

Status Inference::check_handler_table() {
  const Code &code = context_.code();
  for (size_t i = 0; i < code.handler_count; ++i) {
    context_.offset = MethodContext::nowhere;
    if (code.max_stack == 0)
      return context_
          .fail(Rule::StackOverflow, "a handler needs a stack slot for its exception, but `max_stack` is 0")
          .help("raise `max_stack` to at least 1");
    TRY(check_handler_offsets(context_, i));
    if (code.handler(i).target == 0 && context_.file->major < since::no_fallback)
      return context_.fail(Rule::HandlerOffset, "a handler starts at the method's first instruction")
          .help("put the handler's code after the code that it guards");
    if (!fits(context_.caught_type(code.handler(i)), Type(known::throwable)))
      return reject_catch_type(context_, i);
  }
  return context_.index_handlers();
}

void Inference::place_states() {
  const Code &code = context_.code();
  state_at_.assign(code.bytes.size() + 1, no_state);
  calls_.clear();
  auto place = [&](int64_t offset) { state_at_[offset] = 0; };
  place(0);
  for (size_t i = 0; i < code.handler_count; ++i)
    place(code.handler(i).target);
  for (uint32_t offset : context_.decoder.offsets()) {
    Instruction instruction = context_.instruction_at(offset);
    if (state_everywhere_ || instruction.opcode() == Opcode::ret)
      place(offset);
    if (!instruction.has_targets())
      continue;
    for (int64_t target : instruction.targets())
      place(target);
    if (calls_subroutine(instruction.prefix())) {
      place(offset);
      place(offset + instruction_length(code.bytes, offset));
      calls_.push_back(instruction.target() << 16 | offset);
    }
  }
  llvm::sort(calls_);
  states_.clear();
  for (uint32_t offset : context_.decoder.offsets()) {
    if (has_state(offset)) {
      state_at_[offset] = states_.size();
      states_.push_back({offset});
    }
  }
  changed_.clear();
  changed_.resize(states_.size());
  frames_.reset();
}

/// Goes through the changed states in ascending order, again and again.
Status Inference::sweep() {
  place_states();
  enter_method();
  subroutines_ = {};
  cannot_return_ = false;
  context_.offset = 0;
  TRY(merge_into(0, view()));
  for (int index = changed_.find_first(); index >= 0 && !needs_state_everywhere_;) {
    changed_.reset(index);
    TRY(interpret_from(states_[index]));
    int next = changed_.find_next(index);
    index = next >= 0 ? next : changed_.find_first();
  }
  return {};
}

Status Inference::interpret_from(State &state) {
  Bytes code = context_.code().bytes;
  state.visited = true;
  TRY(context_.spend(state.locals.size() + state.stack.size() + state.subroutines.weight()));
  assume({state.locals, state.stack, state.this_uninitialized});
  subroutines_ = state.subroutines;
  cannot_return_ = state.cannot_return;
  uint32_t stretch_end = 0;
  for (uint32_t offset = state.offset; !needs_state_everywhere_;) {
    context_.offset = offset;
    guards_pending_ = std::exchange(locals_changed_, false);
    if (offset >= stretch_end) {
      HandlerIndex::Stretch stretch = context_.handlers.at(offset);
      stretch_end = stretch.end;
      guards_ = stretch.handlers;
      guards_pending_ = true;
    }
    if (context_.observer)
      context_.observer(offset, view());
    Instruction instruction(code.data(), offset);
    if (cannot_return_ && instruction.prefix() == Opcode::return_)
      return reject_unconstructed_return();
    TRY(context_.spend(1));
    TRY(execute(instruction));
    TRY(merge_into_handlers());

    offset += instruction_length(code, offset);
    TRY(merge_into_successors(instruction, offset));
    if (!falls_through(instruction.opcode()) || has_state(offset))
      break;
  }
  return {};
}

Status Inference::merge_into_successors(Instruction instruction, uint32_t next) {
  if (falls_through(instruction.opcode())) {
    if (next == context_.code().bytes.size())
      return reject_falling_off();
    if (has_state(next))
      TRY(merge_into(next, view()));
  }
  if (!instruction.is_switch())
    return instruction.has_targets() ? merge_into(instruction.target(), view()) : Status();
  TRY(merge_into(instruction.default_target(), view()));
  for (uint32_t i = instruction.case_count(); i-- > 0;)
    TRY(merge_into(instruction.case_target(i), view()));
  return {};
}

Status Inference::merge_into_handlers() {
  if (!std::exchange(guards_pending_, false))
    return {};
  for (uint16_t index : guards_) {
    Handler handler = context_.code().handler(index);
    Type caught = context_.caught_type(handler);
    TRY(merge_into(handler.target, {view().locals, caught, this_uninitialized_}));
  }
  return {};
}

Status Inference::merge_into(uint32_t offset, FrameView frame) {
  State &state = state_at(offset);
  size_t work = frame.locals.size() + frame.stack.size() + subroutines_.weight() + 1;
  TRY(context_.spend(state.reached ? work : work * sizeof(Type)));
  bool changed = !state.reached;
  if (!state.reached) {
    auto keep = [&](ArrayRef<Type> types) {
      return llvm::MutableArrayRef(const_cast<Type *>(frames_.copy(types).data()), types.size());
    };
    state.reached = true;
    state.locals = keep(frame.locals);
    state.stack = keep(frame.stack);
    state.subroutines = subroutines_;
    state.first_from = context_.offset;
  } else {
    TRY_LET(stack_changed, merge_stack(state, frame.stack));
    changed |= stack_changed;
    changed |= merge_locals(state, frame.locals);
    changed |= state.subroutines.merge(subroutines_);
  }
  changed |=
      (frame.this_uninitialized && !state.this_uninitialized) || (cannot_return_ && !state.cannot_return);
  state.this_uninitialized |= frame.this_uninitialized;
  state.cannot_return |= cannot_return_;
  if (changed)
    changed_.set(state_at_[offset]);
  return {};
}

/// If any entry does not fit, all are joined, from the top.
Checked<bool> Inference::merge_stack(State &state, ArrayRef<Type> stack) {
  if (stack.size() != state.stack.size())
    return reject_merge(state, stack);
  size_t fitting = stack.size();
  while (fitting > 0 && fits(stack[fitting - 1], state.stack[fitting - 1]))
    --fitting;
  if (fitting == 0)
    return false;
  for (size_t i = stack.size(); i-- > 0;) {
    Type merged = join(state.stack[i], stack[i]);
    if (merged == Type::Top)
      return reject_merge(state, stack);
    widen(state, state.stack[i], merged);
  }
  return true;
}

/// From the first local that does not fit, all are joined, which can turn an interface into `Object`.
bool Inference::merge_locals(State &state, ArrayRef<Type> locals) {
  bool shrinks = locals.size() < state.locals.size();
  state.locals = state.locals.take_front(locals.size());
  size_t i = 0;
  while (i < state.locals.size() && (locals[i] == state.locals[i] || fits(locals[i], state.locals[i])))
    ++i;
  if (i == state.locals.size())
    return shrinks;
  for (; i < state.locals.size(); ++i)
    widen(state, state.locals[i], join(locals[i], state.locals[i]));
  while (!state.locals.empty() && state.locals.back() == Type::Top)
    state.locals = state.locals.drop_back();
  return true;
}

void Inference::widen(const State &state, Type &recorded, Type merged) {
  if (state.visited && !state_everywhere_ && merged != recorded && recorded.has_name() && merged.has_name())
    needs_state_everywhere_ = true;
  recorded = merged;
}

template <class Operation>
auto Inference::with_lattice(const char *purpose, Type value, Type target, Operation operation) {
  auto load = [&](Symbol name) {
    const LoadedClass *loaded = context_.hierarchy->load(name);
    if (!loaded)
      context_.report_unloadable(name, format(purpose, value, target));
    return loaded;
  };
  return (Lattice(context_.interner, load, context_.has(Quirk::LaxInference)).*operation)(value, target);
}

bool Inference::fits(Type value, Type target) {
  if (value != target && value.has_name() && target.has_name() && target != Type(known::object) &&
      !value.is_array() && !target.is_array())
    context_.record({Question::Kind::ClassFits, value.name(), target.name(), {}});
  return with_lattice("to check that `{0}` is assignable to `{1}`", value, target, &Lattice::is_assignable);
}

Type Inference::join(Type value, Type target) {
  return with_lattice("to find the common superclass of `{0}` and `{1}`", value, target, &Lattice::join);
}

bool Inference::allows_receiver(const MemberRef &member, Type receiver) {
  const LoadedClass *current = context_.hierarchy->current();
  const LoadedClass *owner =
      current && !current->is_interface() ? current->superclass_named(member.owner) : nullptr;
  return !owner || !context_.hierarchy->is_foreign_protected(*owner, member.signature, true) ||
         fits(receiver, context_.this_type());
}

Status Inference::writing(uint32_t index, uint32_t slots, bool changes) {
  TRY(merge_into_handlers());
  TRY(context_.spend(subroutines_.weight()));
  locals_changed_ |= changes;
  for (uint32_t local = index; local < index + slots; ++local)
    locals_changed_ |= subroutines_.use(local);
  return {};
}

/// An object from an earlier turn of a loop must not pass for the new one.
Status Inference::creating(Type object) {
  TRY(context_.spend(height()));
  if (llvm::is_contained(view().stack, object))
    return context_
        .fail(Rule::UninitializedObject,
              "the object from this `new`'s last run is still on the stack, unconstructed")
        .help("construct or pop the object before the loop comes round");
  return replace_locals(object, Type::Top);
}

/// Handlers see the locals after a constructor too, and may not return if it was this object's own.
Status Inference::constructed(Type object) {
  bool could_not_return = cannot_return_;
  cannot_return_ |= object == Type::UninitializedThis;
  guards_pending_ = locals_changed_ = true;
  TRY(merge_into_handlers());
  cannot_return_ = could_not_return;
  return {};
}

Fault Inference::reject_merge(const State &state, ArrayRef<Type> stack) {
  Fault fault =
      context_
          .fail(Rule::StackMerge, "this path brings the stack `{0}` to {1}, but another brings `{2}`",
                spell(stack), state.offset, spell(state.stack))
          .related(state.offset, "the paths meet here");
  if (state.first_from != context_.offset && state.first_from != state.offset)
    fault.related(state.first_from, "the other path comes from here");
  return fault.help(
      stack.size() == state.stack.size()
          ? "convert or box the value so that both paths bring the same kind"
          : "leave the same number of values on both paths; a handler starts with only its exception");
}

} // namespace classlint
