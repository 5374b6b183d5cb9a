#include "tools/fuzz/model/code_format.h"

namespace classlint::fuzz {
namespace {

/// Until the instructions are known, a place holds its offset as the skew.
Place at_offset(int64_t offset) {
  return {end_of_code, static_cast<int32_t>(offset)};
}

bool read_switch(Cursor &in, Operation &operation, int64_t offset) {
  operation.padding = in.take(switch_padding(offset));
  operation.target = at_offset(offset + in.take_signed(4));
  bool is_table = operation.opcode == Opcode::tableswitch;
  int64_t low = is_table ? in.take_signed(4) : 1;
  int64_t count = in.take_signed(4) - low + 1;
  if (count < is_table)
    return false;
  for (int64_t i = 0; i < count && !in.overran(); ++i) {
    int32_t key = is_table ? low + i : in.take_signed(4);
    operation.cases.push_back({key, at_offset(offset + in.take_signed(4))});
  }
  return true;
}

std::optional<Operation> read_operation(Cursor &in) {
  int64_t offset = in.offset();
  Operation operation{static_cast<Opcode>(in.take(1))};
  if (operation.opcode == Opcode::wide) {
    operation.wide = true;
    operation.opcode = static_cast<Opcode>(in.take(1));
  }
  OperandShape shape = shape_of(operation);
  if (operation.wide && shape.kind != OperandShape::Local)
    return std::nullopt;
  if (shape.kind == OperandShape::Switch) {
    if (!read_switch(in, operation, offset))
      return std::nullopt;
  } else if (shape.kind == OperandShape::Branch) {
    operation.target = at_offset(offset + in.take_signed(shape.operand));
  } else {
    operation.operand = in.take(shape.operand);
    operation.extra = in.take(shape.extra);
  }
  return in.overran() ? std::nullopt : std::optional(std::move(operation));
}

/// Gives the offset of each operation. From the first one that is malformed, each byte is one.
std::vector<int32_t> read_operations(StringRef bytes, Code &code) {
  std::vector<int32_t> offsets;
  code.operations.reserve(bytes.size() / 2);
  bool malformed = false;
  for (Cursor in(bytes); !in.rest().empty();) {
    offsets.push_back(in.offset());
    Cursor attempt = in;
    std::optional<Operation> operation = malformed ? std::nullopt : read_operation(attempt);
    malformed = !operation;
    if (operation)
      in = attempt;
    else
      operation = Operation{.opcode = static_cast<Opcode>(in.take(1)), .bare = true};
    operation->label = code.new_label();
    code.operations.push_back(std::move(*operation));
  }
  return offsets;
}

bool read_items(Cursor &in, size_t count, std::vector<FrameItem> &items) {
  while (count-- > 0 && !in.overran()) {
    FrameItem item{static_cast<FrameItem::Kind>(in.take(1))};
    if (item.kind > FrameItem::Uninitialized)
      return false;
    if (item.kind == FrameItem::Object)
      item.type = in.take(2);
    else if (item.kind == FrameItem::Uninitialized)
      item.allocation = at_offset(in.take(2));
    items.push_back(item);
  }
  return true;
}

bool read_frame(Cursor &in, MapFrame &frame, int64_t &offset) {
  uint8_t type = in.take(1);
  bool has_delta = type >= frame_type::one_item_extended;
  uint16_t delta = has_delta ? in.take(2) : type % frame_type::one_item;
  offset += delta + 1;
  frame.at = at_offset(offset);
  frame.extended = has_delta && delta < frame_type::one_item;
  if (type < frame_type::one_item || type == frame_type::same_extended) {
    frame.kind = MapFrame::Same;
    return true;
  }
  if (type < frame_type::reserved || type == frame_type::one_item_extended) {
    frame.kind = MapFrame::OneItem;
    return read_items(in, 1, frame.stack);
  }
  if (type < frame_type::same_extended) {
    frame.kind = MapFrame::Chop;
    frame.chopped = frame_type::same_extended - type;
    return has_delta;
  }
  if (type < frame_type::full) {
    frame.kind = MapFrame::Append;
    return read_items(in, type - frame_type::same_extended, frame.locals);
  }
  return read_items(in, in.take(2), frame.locals) && read_items(in, in.take(2), frame.stack);
}

std::optional<StackMap> read_stack_map(Cursor in) {
  StackMap frames;
  int64_t offset = -1;
  bool sound = true;
  in.repeat([&] { sound = sound && read_frame(in, frames.emplace_back(), offset); });
  return sound && in.used_exactly() ? std::optional(std::move(frames)) : std::nullopt;
}

std::optional<LineRows> read_lines(Cursor in) {
  LineRows rows;
  in.repeat([&] { rows.push_back({at_offset(in.take(2)), uint16_t(in.take(2))}); });
  return in.used_exactly() ? std::optional(std::move(rows)) : std::nullopt;
}

std::optional<VariableRows> read_variables(Cursor in) {
  VariableRows rows;
  in.repeat([&] {
    uint64_t start = in.take(2);
    rows.push_back({at_offset(start), at_offset(start + in.take(2)), Index(in.take(2)), Index(in.take(2)),
                    uint16_t(in.take(2))});
  });
  return in.used_exactly() ? std::optional(std::move(rows)) : std::nullopt;
}

void read_table(Attribute &attribute, StringRef name) {
  Cursor in(std::get<std::string>(attribute.body));
  auto keep = [&](auto table) {
    if (table)
      attribute.body = std::move(*table);
  };
  if (name == "StackMapTable")
    keep(read_stack_map(in));
  else if (name == "LineNumberTable")
    keep(read_lines(in));
  else if (name == "LocalVariableTable" || name == "LocalVariableTypeTable")
    keep(read_variables(in));
}

void turn_offsets_into_labels(Code &code, ArrayRef<int32_t> offsets, int32_t code_size) {
  for_each_place(code, [&](Place &place) {
    if (place.skew >= code_size || offsets.empty()) {
      place.skew -= code_size;
      return;
    }
    size_t position = std::max<ptrdiff_t>(llvm::upper_bound(offsets, place.skew) - offsets.begin() - 1, 0);
    place = {code.operations[position].label, place.skew - offsets[position]};
  });
}

} // namespace

std::vector<Attribute> read_attributes(Cursor &in) {
  std::vector<Attribute> attributes;
  in.repeat([&] {
    Index name = in.take(2);
    attributes.push_back({name, in.take_bytes(in.take(4)).str()});
  });
  return attributes;
}

std::optional<Code> read_code(StringRef body, const Pool &pool) {
  Cursor in(body);
  Code code{.max_stack = uint16_t(in.take(2)), .max_locals = uint16_t(in.take(2))};
  StringRef bytes = in.take_bytes(in.take(4));
  in.repeat([&] {
    code.handlers.push_back(
        {at_offset(in.take(2)), at_offset(in.take(2)), at_offset(in.take(2)), Index(in.take(2))});
  });
  code.attributes = read_attributes(in);
  if (!in.used_exactly() || bytes.size() > UINT16_MAX)
    return std::nullopt;
  for (Attribute &attribute : code.attributes)
    read_table(attribute, pool[attribute.name].text);
  std::vector<int32_t> offsets = read_operations(bytes, code);
  turn_offsets_into_labels(code, offsets, bytes.size());
  return code;
}

} // namespace classlint::fuzz
