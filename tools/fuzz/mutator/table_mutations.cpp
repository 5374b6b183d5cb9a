// The tables beside the code: handlers, stack maps, lines and variables.
#include "tools/fuzz/model/code_format.h"
#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

Index some_catch_type(Subject &subject) {
  size_t point = subject.random.below(100);
  if (point < 25)
    return 0;
  if (point < 55)
    return subject.pool.class_named(subject.random.one_of({"java/lang/Throwable", "java/lang/Exception"}));
  return point < 93 ? some_constant(subject, Tag::Class) : subject.any_index();
}

/// Mostly an instruction close by.
void move_place(Subject &subject, const Code &code, Place &place) {
  size_t position = position_of(code, place.label) + subject.random.one_of({-2, -1, -1, 1, 1, 2});
  if (subject.random.percent(50) || position > code.operations.size())
    place = subject.pick_place(code, 30);
  else
    place.label = position < code.operations.size() ? code.operations[position].label : end_of_code;
}

bool change_handler(Subject &subject, Code &code) {
  if (code.handlers.empty())
    return false;
  Handler &handler = subject.random.pick(code.handlers);
  switch (subject.random.below(7)) {
  case 0: move_place(subject, code, handler.start); break;
  case 1: move_place(subject, code, handler.end); break;
  case 2: move_place(subject, code, handler.target); break;
  case 3:
    subject.random.one_of({&handler.start, &handler.target})->label = code.operations.front().label;
    break;
  case 4: subject.disturb(code.handlers); break;
  default: handler.type = some_catch_type(subject);
  }
  return true;
}

/// Covers a range with a new handler that throws again, and whose frame asks nothing of the locals.
bool add_handler(Subject &subject, Code &code) {
  Random &random = subject.random;
  size_t size = code.operations.size();
  size_t start = random.percent(30) ? 0 : random.below(size), end = start + 1 + random.below(size - start);
  insert_operation(code, size, {Opcode::athrow});
  Place target{code.operations.back().label};
  code.handlers.insert(
      code.handlers.begin() + random.below(code.handlers.size() + 1),
      {{code.operations[start].label}, {code.operations[end].label}, target, some_catch_type(subject)});
  code.max_stack = std::max<uint16_t>(code.max_stack, random.percent(90));
  if (subject.model.major < since::stack_maps)
    return true;
  MapFrame frame{.at = target,
                 .stack = {{FrameItem::Object, subject.pool.class_named("java/lang/Throwable")}}};
  if (random.percent(15))
    frame.locals.push_back({FrameItem::UninitializedThis});
  std::get<StackMap>(subject.ensure_attribute(code.attributes, "StackMapTable", StackMap()).body)
      .push_back(frame);
  return true;
}

FrameItem some_item(Subject &subject, const Code &code) {
  Random &random = subject.random;
  if (random.percent(30))
    return {FrameItem::Object, random.percent(90) ? some_constant(subject, Tag::Class) : subject.any_index()};
  FrameItem item{
      static_cast<FrameItem::Kind>(random.percent(25) ? 0 : random.below(FrameItem::Uninitialized + 2)),
      subject.model.this_class};
  const Operation *allocation =
      random.pick_if(code.operations, [](const Operation &each) { return each.opcode == Opcode::new_; });
  item.allocation =
      allocation && random.percent(70) ? Place{allocation->label} : subject.pick_place(code, 20);
  return item;
}

StackMap *frames_of(Code &code) {
  StackMap *frames = find_body<StackMap>(code.attributes);
  return frames && !frames->empty() ? frames : nullptr;
}

bool change_frame_item(Subject &subject, Code &code) {
  StackMap *frames = frames_of(code);
  if (!frames)
    return false;
  MapFrame &frame = subject.random.pick(*frames);
  std::vector<FrameItem> &items =
      frame.stack.empty() || subject.random.percent(40) ? frame.locals : frame.stack;
  if (items.empty())
    return false;
  FrameItem &item = subject.random.pick(items);
  if (item.kind == FrameItem::Object && subject.random.percent(60))
    item.type = subject.pool.class_named(
        class_of_type(related_type(subject, type_of_class(subject.pool.class_name(item.type)))));
  else
    item = some_item(subject, code);
  return true;
}

void reshape(Subject &subject, const Code &code, MapFrame &frame) {
  Random &random = subject.random;
  frame.kind = static_cast<MapFrame::Kind>(random.below(MapFrame::Reserved + random.percent(30)));
  frame.chopped = random.between(1, 3);
  frame.extended = random.percent(30);
  if (frame.kind == MapFrame::Append || random.percent(30))
    frame.locals.push_back(some_item(subject, code));
  if (frame.kind == MapFrame::OneItem || random.percent(20))
    frame.stack.push_back(some_item(subject, code));
}

bool change_frame(Subject &subject, Code &code) {
  StackMap *frames = frames_of(code);
  if (!frames)
    return false;
  MapFrame &frame = subject.random.pick(*frames);
  switch (subject.random.below(7)) {
  case 0: move_place(subject, code, frame.at); break;
  case 1: return subject.disturb(*frames);
  case 2: return subject.disturb(frame.locals);
  case 3: return subject.disturb(frame.stack);
  case 4: frame.extended = true; break;
  default: reshape(subject, code, frame);
  }
  return true;
}

bool add_frame(Subject &subject, Code &code) {
  auto &frames =
      std::get<StackMap>(subject.ensure_attribute(code.attributes, "StackMapTable", StackMap()).body);
  MapFrame frame{subject.pick_place(code, 8), MapFrame::Same};
  if (subject.random.percent(60))
    reshape(subject, code, frame);
  size_t position = position_of(code, frame.at.label);
  auto later = llvm::find_if(
      frames, [&](const MapFrame &each) { return position_of(code, each.at.label) > position; });
  frames.insert(later, std::move(frame));
  return true;
}

/// Empties the stack map, in each of the ways that there are, or gives it a wrong size.
bool break_stack_map(Subject &subject, Code &code) {
  Random &random = subject.random;
  Attribute &table = subject.ensure_attribute(code.attributes, "StackMapTable", StackMap());
  if (random.percent(20))
    table.name = subject.pool.utf8("StackMap");
  else if (random.percent(50))
    table.body = std::string(random.below(5), '\0');
  else
    table.size_change = random.one_of({-3, -2, -1, 1, 2});
  return true;
}

bool change_lines(Subject &subject, Code &code) {
  auto &rows =
      std::get<LineRows>(subject.ensure_attribute(code.attributes, "LineNumberTable", LineRows()).body);
  rows.push_back({subject.random.percent(20) ? Place{} : subject.pick_place(code, 50), subject.nudge(1)});
  return true;
}

void change_variable(Subject &subject, const Code &code, VariableRow &row) {
  switch (subject.random.below(7)) {
  case 0: return move_place(subject, code, row.start);
  case 1: return move_place(subject, code, row.end);
  case 2: row.slot = subject.random.percent(50) ? code.max_locals - 1 : subject.nudge(row.slot); return;
  case 3: row.name = subject.pool.utf8(odd_member_name(subject)); return;
  case 4: row.name = subject.pool.append(subject.pool[row.name]); return;
  case 5: row.descriptor = subject.pool.utf8(odd_field_descriptor(subject)); return;
  default: row.descriptor = subject.pool.utf8(subject.random.one_of({"J", "D", "I"}));
  }
}

/// Changes a row, or adds one to either table: a new one or a copy.
bool change_variables(Subject &subject, Code &code) {
  Random &random = subject.random;
  auto *present = find_body<VariableRows>(code.attributes);
  if (present && !present->empty() && random.percent(40)) {
    change_variable(subject, code, random.pick(*present));
    return true;
  }
  VariableRow row{{code.operations.front().label}, {}, subject.pool.utf8("added"), subject.pool.utf8("I")};
  if (present && !present->empty() && random.percent(60))
    row = random.pick(*present);
  if (random.percent(55))
    change_variable(subject, code, row);
  StringRef name = random.percent(55) ? "LocalVariableTable" : "LocalVariableTypeTable";
  if (random.percent(30))
    code.attributes.push_back({subject.pool.utf8(name), VariableRows(random.one_of({0, 1, 1, 2}), row)});
  else
    std::get<VariableRows>(subject.ensure_attribute(code.attributes, name, VariableRows()).body)
        .push_back(row);
  return true;
}

constexpr Mutation table_mutation_table[] = {
    {"change-handler", 90, on_code<change_handler>},
    {"add-handler", 25, on_code<add_handler>},
    {"change-frame-item", 130, on_code<change_frame_item>},
    {"change-frame", 80, on_code<change_frame>},
    {"add-frame", 20, on_code<add_frame>},
    {"break-stack-map", 12, on_code<break_stack_map>},
    {"change-lines", 6, on_code<change_lines>},
    {"change-variables", 32, on_code<change_variables>},
};

} // namespace

ArrayRef<Mutation> table_mutations() {
  return table_mutation_table;
}

} // namespace classlint::fuzz
