#include "tools/fuzz/mutator/emitter.h"

namespace classlint::fuzz {

Value Value::of(StringRef type) {
  return {Typed, type.size() == 1 && StringRef("ZBCS").contains(type) ? "I" : type.str()};
}

void Emitter::emit(Operation operation, size_t operands) {
  operation.label = here();
  pending_ = end_of_code;
  if (shape_of(operation).kind == OperandShape::Local)
    operation.wide = operation.operand > UINT8_MAX || random.percent(5);
  code.operations.push_back(std::move(operation));
  state.stack.resize(state.stack.size() - std::min(operands, state.stack.size()));
}

void Emitter::jump(Opcode opcode, Label target, size_t operands) {
  emit({.opcode = opcode, .target = {target}}, operands);
}

void Emitter::produce(Value value) {
  state.stack.push_back(std::move(value));
  uint16_t depth = 0;
  for (const Value &each : state.stack)
    depth += each.slots();
  code.max_stack = std::max(code.max_stack, depth);
}

Label Emitter::here() {
  if (pending_ == end_of_code)
    pending_ = code.new_label();
  return pending_;
}

size_t Emitter::bind(Label label) {
  if (pending_ != end_of_code)
    emit({Opcode::nop});
  pending_ = label;
  frames_.emplace_back(label, state);
  return frames_.size() - 1;
}

void Emitter::push(StringRef type) {
  Value value = Value::of(type);
  if (value.is_reference()) {
    emit({Opcode::aconst_null});
    emit({Opcode::checkcast, pool.class_named(class_of_type(type))});
  } else {
    emit({value.type == "J"   ? Opcode::lconst_0
          : value.type == "F" ? Opcode::fconst_0
          : value.type == "D" ? Opcode::dconst_0
                              : Opcode::iconst_0});
  }
  produce(std::move(value));
}

Opcode Emitter::typed(Opcode int_form, const Value &value) {
  constexpr llvm::StringLiteral primitives = "IJFD";
  size_t form = value.type.size() == 1 ? primitives.find(value.type[0]) : StringRef::npos;
  form = slips() ? random.below(primitives.size() + 1) : std::min(form, primitives.size());
  return static_cast<Opcode>(size_t(int_form) + form);
}

void Emitter::load(uint16_t slot) {
  emit({typed(Opcode::iload, state.locals[slot]), slot});
  produce(state.locals[slot]);
}

void Emitter::store(uint16_t slot) {
  Value value = top();
  slot = std::min<size_t>(slot, state.locals.size() - value.slots());
  emit({typed(Opcode::istore, value), slot}, 1);
  if (slot > 0 && state.locals[slot - 1].slots() == 2)
    state.locals[slot - 1] = {};
  state.locals[slot + value.slots() - 1] = {};
  state.locals[slot] = std::move(value);
}

void Emitter::discard() {
  emit({(top().slots() == 2) != slips() ? Opcode::pop2 : Opcode::pop}, 1);
}

Value Emitter::join(const Value &first, const Value &second) {
  if (first == second)
    return first;
  if (!first.is_reference() || !second.is_reference())
    return slips() ? first : Value{};
  if (first.kind == Value::Null || second.kind == Value::Null)
    return first.kind == Value::Null ? second : first;
  if (random.percent(subject.model.major >= since::stack_maps ? 60 : 25))
    return Value::of(type_of_class(object_class));
  return random.one_of({first, second, Value::of(related_type(subject, first.type))});
}

MachineState Emitter::join(MachineState first, const MachineState &second) {
  for (auto [into, other] : llvm::zip(first.locals, second.locals))
    into = join(into, other);
  for (auto [into, other] : llvm::zip(first.stack, second.stack))
    into = join(into, other);
  return first;
}

std::vector<FrameItem> Emitter::items_of(ArrayRef<Value> values, bool by_slot) {
  std::vector<FrameItem> items;
  for (size_t i = 0; i < values.size(); i += by_slot ? values[i].slots() : 1) {
    const Value &value = values[i];
    if (value.kind == Value::Null)
      items.push_back({FrameItem::Null});
    else if (value.kind == Value::UninitializedThis)
      items.push_back({FrameItem::UninitializedThis});
    else if (value.kind == Value::Uninitialized)
      items.push_back({FrameItem::Uninitialized, 0, {value.allocation}});
    else if (value.is_reference())
      items.push_back({FrameItem::Object, pool.class_named(class_of_type(value.type))});
    else // Integer, Float, Double and Long follow Top, which is what an unknown letter gives.
      items.push_back({static_cast<FrameItem::Kind>(StringRef("IFDJ").find(value.type[0]) + 1)});
  }
  while (by_slot && !items.empty() && items.back().kind == FrameItem::Top)
    items.pop_back();
  return items;
}

Code Emitter::finish() {
  code.max_locals = state.locals.size();
  if (subject.model.major >= since::stack_maps && !frames_.empty()) {
    StackMap frames;
    for (const auto &[label, at_label] : frames_)
      frames.push_back(
          {{label}, MapFrame::Full, items_of(at_label.locals, true), items_of(at_label.stack, false)});
    code.attributes.push_back({pool.utf8("StackMapTable"), std::move(frames)});
  }
  return std::move(code);
}

} // namespace classlint::fuzz
