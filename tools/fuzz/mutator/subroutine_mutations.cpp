// Grafts subroutines into code that a compiler wrote.
#include "tools/fuzz/mutator/versions.h"

namespace classlint::fuzz {
namespace {

struct Subroutine {
  Place entry;
  uint16_t slot; ///< Of its return address.
};

Operation call_of(Random &random, const Subroutine &subroutine) {
  return {.opcode = random.percent(85) ? Opcode::jsr : Opcode::jsr_w, .target = subroutine.entry};
}

Operation on_local(Opcode opcode, uint16_t slot) {
  return {.opcode = opcode, .operand = slot, .wide = slot > UINT8_MAX};
}

void append_operation(Code &code, Operation operation) {
  insert_operation(code, code.operations.size(), std::move(operation));
}

/// Appends the `astore` that a subroutine starts with.
Subroutine open_subroutine(Subject &subject, Code &code) {
  uint16_t slot = subject.random.percent(92) ? code.max_locals++ : subject.random.below(code.max_locals);
  append_operation(code, on_local(Opcode::astore, slot));
  return {{code.operations.back().label}, slot};
}

void append_local_traffic(Subject &subject, Code &code) {
  using enum Opcode;
  constexpr std::pair<Opcode, Opcode> pairs[] = {{aload, pop},          {iload, pop},
                                                 {aconst_null, astore}, {iconst_0, istore},
                                                 {lconst_0, lstore},    {aload, astore}};
  auto [first, second] = subject.random.pick(pairs);
  for (Opcode opcode : {first, second}) {
    Operation operation = on_local(opcode, subject.random.below(code.max_locals));
    operation.wide &= shape_of(operation).kind == OperandShape::Local;
    append_operation(code, std::move(operation));
  }
}

/// Runs `exit` or not, depending on a condition.
void append_conditional(Code &code, Operation exit) {
  append_operation(code, {Opcode::iconst_0});
  append_operation(code, {Opcode::ifeq});
  size_t branch = code.operations.size() - 1;
  append_operation(code, std::move(exit));
  append_operation(code, {Opcode::nop});
  code.operations[branch].target = {code.operations.back().label};
}

/// Appends a subroutine, and after it those that it calls. `callers` are the subroutines that it is inside.
Subroutine append_subroutine(Subject &subject, Code &code, std::vector<Subroutine> callers) {
  Random &random = subject.random;
  Subroutine self = open_subroutine(subject, code);
  callers.push_back(self);
  while (random.percent(35))
    append_local_traffic(subject, code);
  std::optional<size_t> nested_call;
  if (callers.size() < 4 && random.percent(35)) {
    nested_call = code.operations.size();
    append_operation(code, {Opcode::jsr});
  }
  if (random.percent(25))
    append_conditional(
        code, random.one_of<Operation>({on_local(Opcode::ret, random.pick(callers).slot),
                                        call_of(random, random.pick(callers)),
                                        {.opcode = Opcode::goto_, .target = subject.pick_place(code)}}));
  if (random.percent(90)) {
    append_operation(code, on_local(Opcode::ret, random.percent(88) ? self.slot : random.pick(callers).slot));
  } else {
    append_operation(code, {Opcode::aconst_null});
    append_operation(code, {Opcode::athrow});
  }
  if (nested_call) {
    Place entry = append_subroutine(subject, code, callers).entry;
    code.operations[*nested_call].target = entry;
  }
  return self;
}

bool graft_subroutine(Subject &subject, Code &code) {
  size_t original_size = code.operations.size();
  Subroutine subroutine = append_subroutine(subject, code, {});
  do {
    Operation call = call_of(subject.random, subroutine);
    insert_operation(code, subject.random.below(original_size++), std::move(call));
  } while (subject.random.percent(35));
  code.max_stack += 2;
  return true;
}

/// Moves a run of instructions into a subroutine. Its operands stay on the stack across `jsr` and `ret`.
bool outline_subroutine(Subject &subject, Code &code) {
  size_t size = code.operations.size(), begin = subject.random.below(size);
  size_t end = std::min<size_t>(size, begin + subject.random.between(1, 8));
  Subroutine subroutine = open_subroutine(subject, code);
  for (size_t i = begin; i < end; ++i) {
    append_operation(code, code.operations[i]);
    Label label = code.operations[i].label;
    code.operations[i] = i == begin ? call_of(subject.random, subroutine) : Operation{Opcode::nop};
    code.operations[i].label = label;
  }
  append_operation(code, on_local(Opcode::ret, subroutine.slot));
  ++code.max_stack;
  return true;
}

template <bool (*apply)(Subject &, Code &)>
bool on_old_code(Subject &subject) {
  if (subject.model.major >= since::no_fallback && subject.random.percent(95))
    port_to_old_version(subject);
  on_code<apply>(subject);
  return true;
}

constexpr Mutation subroutine_mutation_table[] = {
    {"graft-subroutine", 30, on_old_code<graft_subroutine>},
    {"outline-subroutine", 20, on_old_code<outline_subroutine>},
};

} // namespace

ArrayRef<Mutation> subroutine_mutations() {
  return subroutine_mutation_table;
}

} // namespace classlint::fuzz
