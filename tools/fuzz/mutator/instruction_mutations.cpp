#include "tools/fuzz/model/code_format.h"
#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

Opcode opcode_between(Random &random, Opcode first, Opcode last) {
  return static_cast<Opcode>(random.between(int(first), int(last)));
}

Operation *pick_operation(Subject &subject, Code &code, OperandShape::Kind kind) {
  return subject.random.pick_if(code.operations,
                                [&](const Operation &each) { return shape_of(each).kind == kind; });
}

/// The kind of constant that the opcode needs.
Tag tag_for(Subject &subject, Opcode opcode) {
  if (opcode == Opcode::ldc2_w && subject.random.percent(70))
    return subject.random.one_of({Tag::Long, Tag::Double});
  if (is_between(opcode, Opcode::ldc, Opcode::ldc2_w))
    return some_loadable_tag(subject);
  if (is_between(opcode, Opcode::getstatic, Opcode::putfield))
    return Tag::Fieldref;
  if (is_between(opcode, Opcode::invokevirtual, Opcode::invokestatic))
    return subject.random.percent(85) ? Tag::Methodref : Tag::InterfaceMethodref;
  if (opcode == Opcode::invokeinterface)
    return Tag::InterfaceMethodref;
  return opcode == Opcode::invokedynamic ? Tag::InvokeDynamic : Tag::Class;
}

Index constant_for(Subject &subject, Opcode opcode) {
  Tag tag = subject.random.percent(88) ? tag_for(subject, opcode) : any_tag(subject.random);
  Index present = subject.random.percent(60) ? subject.pick_constant(tag) : 0;
  if (present != 0 || tag_info(uint8_t(tag)).since > subject.model.major)
    return present;
  return some_constant(subject, tag);
}

void fit_extra(Subject &subject, Operation &operation) {
  if (operation.opcode == Opcode::invokeinterface)
    operation.extra =
        interface_call_bytes(subject.pool.text(subject.pool[subject.pool[operation.operand].second].second));
  else
    operation.extra = operation.opcode == Opcode::invokedynamic ? 0 : subject.random.between(1, 2);
}

/// Gives an operation plausible operands for its opcode.
void fill_operands(Subject &subject, const Code &code, Operation &operation) {
  Random &random = subject.random;
  OperandShape::Kind kind = shape_of(operation).kind;
  operation.target = subject.pick_place(code);
  operation.cases.clear();
  if (kind == OperandShape::Switch)
    for (int key = 0, count = random.between(1, 3); key < count; ++key)
      operation.cases.push_back({key, random.percent(70) ? operation.target : subject.pick_place(code)});
  else if (kind == OperandShape::PoolIndex)
    operation.operand = constant_for(subject, operation.opcode);
  else
    operation.operand =
        kind == OperandShape::Local ? random.below(code.max_locals + 1) : random.between(3, 12);
  fit_extra(subject, operation);
}

Operation some_operation(Subject &subject, const Code &code) {
  Random &random = subject.random;
  Operation operation;
  if (random.percent(25))
    operation.opcode = opcode_between(random, Opcode::pop, Opcode::swap);
  else if (random.percent(30))
    operation.opcode = opcode_between(random, Opcode::goto_, Opcode::jsr_w);
  else
    operation.opcode =
        random.percent(97) ? opcode_between(random, Opcode::nop, Opcode::jsr_w) : Opcode(random.next());
  fill_operands(subject, code, operation);
  return operation;
}

bool replace_operation(Subject &subject, Code &code) {
  Operation fresh = some_operation(subject, code);
  Operation &old = subject.random.pick(code.operations);
  fresh.label = old.label;
  old = std::move(fresh);
  return true;
}

/// Neighbours in the opcode table are mostly the same operation on another type.
bool change_opcode(Subject &subject, Code &code) {
  Operation &operation = subject.random.pick(code.operations);
  OperandShape::Kind kind = shape_of(operation).kind;
  int step = subject.random.one_of({-4, -3, -2, -1, -1, -1, 1, 1, 1, 2, 3, 4});
  operation.opcode = static_cast<Opcode>(int(operation.opcode) + step);
  if (shape_of(operation).kind != kind)
    fill_operands(subject, code, operation);
  else if (kind == OperandShape::PoolIndex)
    fit_extra(subject, operation);
  return true;
}

bool change_operand(Subject &subject, Code &code) {
  Operation *operation = subject.random.pick_if(code.operations, [](const Operation &each) {
    OperandShape shape = shape_of(each);
    return shape.extra != 0 || shape.kind == OperandShape::Local || each.opcode == Opcode::newarray;
  });
  if (!operation)
    return false;
  if (shape_of(*operation).extra == 0 || subject.random.percent(20))
    operation->operand = subject.random.percent(70) ? subject.nudge(operation->operand) : code.max_locals - 1;
  else if (subject.random.percent(50))
    operation->extra += subject.random.one_of({-0x100, 0x100});
  else
    operation->extra = subject.nudge(operation->extra);
  return true;
}

bool change_constant(Subject &subject, Code &code) {
  Operation *operation = pick_operation(subject, code, OperandShape::PoolIndex);
  if (!operation)
    return false;
  operation->operand =
      subject.random.percent(90) ? constant_for(subject, operation->opcode) : subject.any_index();
  if (operation->opcode == Opcode::ldc && operation->operand > UINT8_MAX)
    operation->opcode = Opcode::ldc_w;
  fit_extra(subject, *operation);
  return true;
}

/// Changes the owner, the name, one type or the kind of the member that one instruction uses.
bool change_member(Subject &subject, Code &code) {
  Random &random = subject.random;
  Pool &pool = subject.pool;
  Operation *operation = random.pick_if(code.operations, [](const Operation &each) {
    return is_between(each.opcode, Opcode::getstatic, Opcode::invokedynamic);
  });
  if (!operation)
    return false;
  PoolEntry member = pool[operation->operand];
  std::string name = pool.text(pool[member.second].first), descriptor = pool.text(pool[member.second].second);
  size_t point = random.below(100);
  if (point < 40 && member.tag != Tag::InvokeDynamic)
    member.first =
        pool.class_named(class_of_type(related_type(subject, type_of_class(pool.class_name(member.first)))));
  else if (point < 78)
    descriptor = related_descriptor(subject, descriptor);
  else if (point < 90)
    name = random.one_of({"<init>", "<init>", "<clinit>", "other"});
  else if (member.tag == Tag::Methodref || member.tag == Tag::InterfaceMethodref)
    member.tag = member.tag == Tag::Methodref ? Tag::InterfaceMethodref : Tag::Methodref;
  member.second = pool.name_and_type(name, descriptor);
  operation->operand = pool.add(member);
  fit_extra(subject, *operation);
  return true;
}

/// Spells a load or store the long way, perhaps `wide` and perhaps of another local.
bool lengthen_local(Subject &subject, Code &code) {
  Operation *operation = subject.random.pick_if(code.operations, [](const Operation &each) {
    return is_between(each.opcode, Opcode::iload, Opcode::aload_3) || stores_local(each.opcode) ||
           each.opcode == Opcode::iinc || each.opcode == Opcode::ret;
  });
  if (!operation)
    return false;
  if (shape_of(*operation).kind != OperandShape::Local) {
    bool stores = stores_local(operation->opcode);
    int distance = int(operation->opcode) - int(stores ? Opcode::istore_0 : Opcode::iload_0);
    operation->opcode = static_cast<Opcode>(int(stores ? Opcode::istore : Opcode::iload) + distance / 4);
    operation->operand = distance % 4;
  }
  operation->wide = subject.random.percent(60);
  if (subject.random.percent(60))
    operation->operand =
        subject.random.percent(80) ? subject.random.below(code.max_locals + 1) : subject.nudge(255);
  return true;
}

/// Makes the bytes mean something else: `wide` where it has no place, or an opcode without its operands.
bool break_encoding(Subject &subject, Code &code) {
  Operation &operation =
      subject.random.percent(30) ? code.operations.back() : subject.random.pick(code.operations);
  if (subject.random.percent(40))
    operation.wide = true;
  else
    operation = {.opcode = Opcode(subject.random.next()), .label = operation.label, .bare = true};
  return true;
}

bool insert_some_operation(Subject &subject, Code &code) {
  Operation operation = some_operation(subject, code);
  code.max_stack += subject.random.one_of({0, 2, 2});
  insert_operation(code, subject.random.below(code.operations.size() + 1), std::move(operation));
  return true;
}

/// Inserts a pair that is harmless if the top of the stack suits it.
bool insert_neutral_pair(Subject &subject, Code &code) {
  using enum Opcode;
  constexpr std::pair<Opcode, Opcode> pairs[] = {{dup, pop},        {dup2, pop2},          {swap, swap},
                                                 {dup_x1, pop},     {dup_x2, pop},         {dup2_x1, pop2},
                                                 {dup2_x2, pop2},   {dup, monitorenter},   {dup, monitorexit},
                                                 {ineg, ineg},      {lconst_0, pop2},      {nop, nop},
                                                 {dup, astore},     {iload, pop},          {aload, pop},
                                                 {lload, pop2},     {aconst_null, astore}, {iconst_0, istore},
                                                 {lconst_0, lstore}};
  auto [first, second] = subject.random.pick(pairs);
  size_t position = subject.random.below(code.operations.size());
  for (Opcode opcode : {second, first}) {
    Operation operation{opcode};
    fill_operands(subject, code, operation);
    insert_operation(code, position, std::move(operation));
  }
  code.max_stack += 2;
  return true;
}

bool delete_operations(Subject &subject, Code &code) {
  size_t size = code.operations.size();
  size_t begin = subject.random.percent(15) ? size - 1 : subject.random.below(size);
  erase_operations(code, begin, std::min(size, begin + subject.random.one_of<size_t>({1, 1, 1, 2, 3, size})));
  return true;
}

bool swap_operations(Subject &subject, Code &code) {
  size_t size = code.operations.size(), at = subject.random.below(size);
  size_t other = subject.random.percent(70) ? (at + 1) % size : subject.random.below(size);
  std::swap(code.operations[at], code.operations[other]);
  if (subject.random.percent(80))
    std::swap(code.operations[at].label, code.operations[other].label);
  return at != other;
}

bool repeat_operation(Subject &subject, Code &code) {
  size_t at = subject.random.below(code.operations.size());
  insert_operation(code, at, code.operations[at]);
  code.max_stack += 2;
  return true;
}

/// Inserts a byte as a careless tool would, leaving the offsets behind it as they were.
bool insert_without_fixing_offsets(Subject &subject, Code &code) {
  size_t position = subject.random.below(code.operations.size());
  insert_operation(code, position, {Opcode::nop});
  for_each_place(code, [&](Place &place) { place.skew -= position_of(code, place.label) > position; });
  return true;
}

bool change_branch(Subject &subject, Code &code) {
  Random &random = subject.random;
  Operation *branch = pick_operation(subject, code, OperandShape::Branch);
  if (!branch)
    return false;
  auto *frames = find_body<StackMap>(code.attributes);
  if (random.percent(15))
    branch->opcode =
        random.one_of({Opcode::goto_, Opcode::goto_w, Opcode::goto_w, Opcode::jsr, Opcode::jsr_w});
  else if (frames && !frames->empty() && random.percent(70))
    branch->target = random.pick(*frames).at;
  else
    branch->target = subject.pick_place(code, 20);
  return true;
}

bool change_switch(Subject &subject, Code &code) {
  Random &random = subject.random;
  Operation *operation = pick_operation(subject, code, OperandShape::Switch);
  if (!operation)
    return false;
  std::vector<SwitchCase> &cases = operation->cases;
  switch (random.below(cases.empty() ? 4 : 9)) {
  case 0: operation->padding = random.one_of({0x1, 0x100, 0x10000, 0xFFFFFF}); break;
  case 1: operation->target = subject.pick_place(code, 20); break;
  case 2:
    operation->case_count_error = random.one_of({-1, 1, -2, 0x4000, 0x3FFFFFFF, INT32_MAX, INT32_MIN});
    break;
  case 3:
    operation->opcode = operation->opcode == Opcode::tableswitch ? Opcode::lookupswitch : Opcode::tableswitch;
    break;
  case 4: random.pick(cases).target = subject.pick_place(code, 20); break;
  case 5:
    cases.front().key = random.one_of({INT32_MIN, INT32_MAX, INT32_MAX - 1, -1, cases.back().key});
    break;
  case 6: cases.clear(); break;
  default: subject.disturb(cases);
  }
  return true;
}

bool change_limits(Subject &subject, Code &code) {
  uint16_t &limit = subject.random.percent(50) ? code.max_stack : code.max_locals;
  limit = subject.nudge(limit);
  return true;
}

/// Pads the code to about the greatest length that a method may have.
bool lengthen_code(Subject &subject, Code &code) {
  std::string bytes;
  write_attributes(bytes, {Attribute{0, Code{.operations = code.operations, .last_label = code.last_label}}});
  constexpr size_t overhead = 20, table_size = 16, case_size = 4;
  size_t length = bytes.size() - overhead;
  size_t wanted = subject.random.between(UINT16_MAX - 1, UINT16_MAX + 1);
  if (length + 2 * table_size > wanted)
    return false;
  // Dead code, so the class can pass only if it needs no stack map.
  Operation filler{.opcode = Opcode::tableswitch, .target = {code.operations.front().label}};
  size_t room = wanted - length - switch_padding(length) - (table_size - 3);
  filler.cases.assign(room / case_size, {0, filler.target});
  insert_operation(code, code.operations.size(), std::move(filler));
  for (room %= case_size; room > 0; --room)
    insert_operation(code, code.operations.size(), {Opcode::athrow});
  return true;
}

constexpr Mutation instruction_mutation_table[] = {
    {"replace-instruction", 25, on_code<replace_operation>},
    {"change-opcode", 45, on_code<change_opcode>},
    {"change-operand", 25, on_code<change_operand>},
    {"change-constant", 30, on_code<change_constant>},
    {"change-member", 70, on_code<change_member>},
    {"lengthen-local", 25, on_code<lengthen_local>},
    {"break-encoding", 8, on_code<break_encoding>},
    {"insert-instruction", 25, on_code<insert_some_operation>},
    {"insert-neutral-pair", 40, on_code<insert_neutral_pair>},
    {"delete-instructions", 25, on_code<delete_operations>},
    {"swap-instructions", 18, on_code<swap_operations>},
    {"repeat-instruction", 10, on_code<repeat_operation>},
    {"stale-offsets", 6, on_code<insert_without_fixing_offsets>},
    {"change-branch", 45, on_code<change_branch>},
    {"change-switch", 70, on_code<change_switch>},
    {"change-limits", 20, on_code<change_limits>},
    {"lengthen-code", 1, on_code<lengthen_code>},
};

} // namespace

ArrayRef<Mutation> instruction_mutations() {
  return instruction_mutation_table;
}

} // namespace classlint::fuzz
