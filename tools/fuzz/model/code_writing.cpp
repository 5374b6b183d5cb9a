#include "tools/fuzz/model/code_format.h"

namespace classlint::fuzz {
namespace {

size_t size_of(const Operation &operation, size_t offset) {
  OperandShape shape = shape_of(operation);
  size_t size = operation.wide + 1 + shape.operand + shape.extra;
  if (shape.kind != OperandShape::Switch)
    return size;
  size_t cases = operation.cases.size();
  return size + switch_padding(offset) +
         (operation.opcode == Opcode::tableswitch ? 12 + 4 * cases : 8 + 8 * cases);
}

std::vector<uint32_t> offsets_of_labels(const Code &code) {
  std::vector<uint32_t> offsets(code.last_label + 1);
  uint32_t offset = 0;
  for (const Operation &operation : code.operations) {
    offsets[operation.label] = offset;
    offset += size_of(operation, offset);
  }
  offsets[end_of_code] = offset;
  return offsets;
}

/// Writes an attribute's body. Offsets are unsigned, so that those that are out of range wrap around.
struct BodyWriter {
  std::string &out;
  ArrayRef<uint32_t> offsets;

  uint32_t offset_of(Place place) const {
    return (place.label < offsets.size() ? offsets[place.label] : 0) + static_cast<uint32_t>(place.skew);
  }

  void write_switch(const Operation &operation, uint32_t offset) const {
    put(out, switch_padding(offset), operation.padding);
    put(out, 4, offset_of(operation.target) - offset);
    uint32_t count = operation.cases.size() + operation.case_count_error;
    bool is_table = operation.opcode == Opcode::tableswitch;
    uint32_t low = is_table ? (operation.cases.empty() ? 0 : operation.cases.front().key) : 1;
    if (is_table)
      put(out, 4, low);
    put(out, 4, low + count - 1);
    for (const SwitchCase &entry : operation.cases) {
      if (!is_table)
        put(out, 4, entry.key);
      put(out, 4, offset_of(entry.target) - offset);
    }
  }

  void write(const Operation &operation) const {
    uint32_t offset = offsets[operation.label];
    if (operation.wide)
      put(out, 1, static_cast<uint8_t>(Opcode::wide));
    put(out, 1, static_cast<uint8_t>(operation.opcode));
    OperandShape shape = shape_of(operation);
    if (shape.kind == OperandShape::Switch)
      return write_switch(operation, offset);
    bool branches = shape.kind == OperandShape::Branch;
    put(out, shape.operand, branches ? offset_of(operation.target) - offset : operation.operand);
    put(out, shape.extra, operation.extra);
  }

  void write(const Handler &handler) const {
    for (Place place : {handler.start, handler.end, handler.target})
      put(out, 2, offset_of(place));
    put(out, 2, handler.type);
  }

  void write(const FrameItem &item) const {
    put(out, 1, item.kind);
    if (item.kind == FrameItem::Object)
      put(out, 2, item.type);
    else if (item.kind == FrameItem::Uninitialized)
      put(out, 2, offset_of(item.allocation));
  }

  void write(const LineRow &row) const {
    put(out, 2, offset_of(row.start));
    put(out, 2, row.line);
  }

  void write(const VariableRow &row) const {
    put(out, 2, offset_of(row.start));
    put(out, 2, offset_of(row.end) - offset_of(row.start));
    for (uint16_t field : {row.name, row.descriptor, row.slot})
      put(out, 2, field);
  }

  void write_frame(const MapFrame &frame, uint16_t delta) const {
    auto start = [&](uint8_t type) {
      put(out, 1, type);
      put(out, 2, delta);
    };
    bool is_short = delta < frame_type::one_item && !frame.extended;
    auto appended = ArrayRef<FrameItem>(frame.locals).take_back(3);
    switch (frame.kind) {
    case MapFrame::Same: return is_short ? put(out, 1, delta) : start(frame_type::same_extended);
    case MapFrame::OneItem:
      is_short ? put(out, 1, frame_type::one_item + delta) : start(frame_type::one_item_extended);
      return write(frame.stack.empty() ? FrameItem{} : frame.stack.front());
    case MapFrame::Chop: return start(frame_type::same_extended - frame.chopped);
    case MapFrame::Append:
      start(frame_type::same_extended + appended.size());
      for (const FrameItem &item : appended)
        write(item);
      return;
    case MapFrame::Full:
      start(frame_type::full);
      (*this)(frame.locals);
      return (*this)(frame.stack);
    case MapFrame::Reserved:
      return start(frame_type::reserved + delta % (frame_type::one_item_extended - frame_type::reserved));
    }
  }

  void operator()(const std::string &bytes) const { out += bytes; }

  template <class Row>
  void operator()(const std::vector<Row> &rows) const {
    put(out, 2, rows.size());
    for (const Row &row : rows)
      write(row);
  }

  void operator()(const StackMap &frames) const {
    put(out, 2, frames.size());
    uint32_t next = 0;
    for (const MapFrame &frame : frames) {
      write_frame(frame, offset_of(frame.at) - next);
      next = offset_of(frame.at) + 1;
    }
  }

  void operator()(const Code &code) const {
    std::vector<uint32_t> own_offsets = offsets_of_labels(code);
    BodyWriter inner{out, own_offsets};
    unsigned width = code.short_header ? 1 : 2;
    put(out, width, code.max_stack);
    put(out, width, code.max_locals);
    put(out, 2 * width, own_offsets[end_of_code]);
    for (const Operation &operation : code.operations)
      inner.write(operation);
    inner(code.handlers);
    write_attributes(out, code.attributes, own_offsets);
  }
};

} // namespace

void write_attributes(std::string &out, ArrayRef<Attribute> attributes, ArrayRef<uint32_t> offsets) {
  put(out, 2, attributes.size());
  for (const Attribute &attribute : attributes) {
    put(out, 2, attribute.name);
    put(out, 4, 0);
    size_t start = out.size();
    std::visit(BodyWriter{out, offsets}, attribute.body);
    out.resize(std::max<int64_t>(start, int64_t(out.size()) + attribute.size_change));
    put_at(out, start - 4, 4, out.size() - start + attribute.length_error);
  }
}

} // namespace classlint::fuzz
