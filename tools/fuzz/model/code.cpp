#include "tools/fuzz/model/code.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint::fuzz {
namespace {

void for_each_place(Attribute &attribute, function_ref<void(Place &)> visit) {
  if (auto *frames = std::get_if<StackMap>(&attribute.body)) {
    for (MapFrame &frame : *frames) {
      visit(frame.at);
      for (FrameItem &item : llvm::concat<FrameItem>(frame.locals, frame.stack))
        if (item.kind == FrameItem::Uninitialized)
          visit(item.allocation);
    }
  } else if (auto *lines = std::get_if<LineRows>(&attribute.body)) {
    for (LineRow &row : *lines)
      visit(row.start);
  } else if (auto *variables = std::get_if<VariableRows>(&attribute.body)) {
    for (VariableRow &row : *variables) {
      visit(row.start);
      visit(row.end);
    }
  }
}

/// Of the frames that an erasure has brought together, the last one describes the code that follows.
void drop_void_frames(StackMap &frames, Label successor) {
  auto moved = [&](const MapFrame &frame) { return frame.at.label == successor; };
  size_t to_drop = llvm::count_if(frames, moved);
  if (to_drop > 0 && successor != end_of_code)
    --to_drop;
  for (; to_drop > 0; --to_drop)
    frames.erase(llvm::find_if(frames, moved));
}

void drop_void_rows(Code &code, Label successor) {
  std::erase_if(code.handlers, [&](const Handler &handler) {
    return (handler.start.label == successor && handler.end.label == successor) ||
           handler.target.label == end_of_code;
  });
  auto starts_at_end = [](const auto &row) { return row.start.label == end_of_code; };
  for (Attribute &attribute : code.attributes) {
    if (auto *frames = std::get_if<StackMap>(&attribute.body))
      drop_void_frames(*frames, successor);
    else if (auto *lines = std::get_if<LineRows>(&attribute.body))
      std::erase_if(*lines, starts_at_end);
    else if (auto *variables = std::get_if<VariableRows>(&attribute.body))
      std::erase_if(*variables, starts_at_end);
  }
}

} // namespace

OperandShape shape_of(const Operation &operation) {
  Operands operands = operation.bare ? Operands::None : operands_of(operation.opcode);
  uint8_t width = std::max<uint8_t>(fixed_length(operands), 1) - 1;
  uint8_t local_width = operation.wide ? 2 : 1;
  switch (operands) {
  case Operands::Local: return {OperandShape::Local, local_width};
  case Operands::Increment: return {OperandShape::Local, local_width, local_width};
  case Operands::SmallConstant: return {OperandShape::PoolIndex, 1};
  case Operands::Constant:
  case Operands::InterfaceCall:
  case Operands::DynamicCall:
  case Operands::MultiArray: return {OperandShape::PoolIndex, 2, uint8_t(width - 2)};
  case Operands::Branch:
  case Operands::WideBranch: return {OperandShape::Branch, width};
  case Operands::TableSwitch:
  case Operands::LookupSwitch: return {OperandShape::Switch};
  default: return {OperandShape::Plain, width};
  }
}

void for_each_place(Code &code, function_ref<void(Place &)> visit) {
  for (Operation &operation : code.operations) {
    OperandShape::Kind kind = shape_of(operation).kind;
    if (kind == OperandShape::Branch || kind == OperandShape::Switch)
      visit(operation.target);
    for (SwitchCase &entry : operation.cases)
      visit(entry.target);
  }
  for (Handler &handler : code.handlers)
    for (Place *place : {&handler.start, &handler.end, &handler.target})
      visit(*place);
  for (Attribute &attribute : code.attributes)
    for_each_place(attribute, visit);
}

size_t position_of(const Code &code, Label label) {
  auto found = llvm::find_if(code.operations, [&](const Operation &each) { return each.label == label; });
  return found - code.operations.begin();
}

void insert_operation(Code &code, size_t position, Operation operation) {
  operation.label = code.new_label();
  if (position < code.operations.size()) {
    Label &displaced = code.operations[position].label;
    std::swap(operation.label, displaced);
    // An uninitialised type names its `new`, not a point of control.
    if (auto *frames = find_body<StackMap>(code.attributes))
      for (MapFrame &frame : *frames)
        for (FrameItem &item : llvm::concat<FrameItem>(frame.locals, frame.stack))
          if (item.allocation.label == operation.label)
            item.allocation.label = displaced;
  }
  code.operations.insert(code.operations.begin() + position, std::move(operation));
}

void erase_operations(Code &code, size_t begin, size_t end) {
  llvm::DenseSet<Label> erased;
  for (size_t i = begin; i < end; ++i)
    erased.insert(code.operations[i].label);
  Label successor = end < code.operations.size() ? code.operations[end].label : end_of_code;
  code.operations.erase(code.operations.begin() + begin, code.operations.begin() + end);
  for_each_place(code, [&](Place &place) {
    if (erased.contains(place.label))
      place.label = successor;
  });
  drop_void_rows(code, successor);
}

void make_stub(Code &code) {
  code = {.max_stack = 1, .max_locals = code.max_locals, .short_header = code.short_header};
  insert_operation(code, 0, {Opcode::aconst_null});
  insert_operation(code, 1, {Opcode::athrow});
}

} // namespace classlint::fuzz
