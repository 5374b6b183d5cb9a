// Generates whole methods, with what compilers never emit: odd merges, uninitialised objects that live across
// branches and handlers, and subroutines.
#include "tools/fuzz/mutator/emitter.h"
#include "tools/fuzz/mutator/versions.h"

namespace classlint::fuzz {
namespace {

constexpr unsigned deepest_block = 3;

class ProgramWriter {
public:
  explicit ProgramWriter(Subject &subject) : out_(subject, subject.random.one_of({0, 0, 0, 1, 2, 5})) {}

  Member write_method() {
    Subject &subject = out_.subject;
    bool constructor = !subject.is_interface() && random_.percent(30);
    bool is_static = !constructor && random_.percent(50);
    out_.state.locals.resize(out_.end_of_free_slots + deepest_block + 1);
    if (!is_static)
      out_.state.locals[0] = {constructor ? Value::UninitializedThis : Value::Typed,
                              type_of_class(subject.model.name())};
    std::string parameter = some_type(subject);
    out_.state.locals[!is_static] = Value::of(parameter);

    for (int count = random_.between(1, 6); count > 0; --count)
      write_statement();
    std::string result = constructor ? end_constructor() : end_method();
    // The last parameter keeps a constructor apart from the seed's own.
    std::string descriptor = "(" + parameter + (constructor ? "[[[S)" : ")") + result;
    std::string name = constructor ? "<init>" : format("generated{0}", subject.model.methods.size());
    return {uint16_t(acc::Public | (is_static ? acc::Static : 0)),
            out_.pool.utf8(name),
            out_.pool.utf8(descriptor),
            {{out_.pool.utf8("Code"), out_.finish()}}};
  }

private:
  struct Callable {
    Label entry;
    uint16_t slot;
    bool is_open; ///< The code being written is inside it.
  };

  std::string end_constructor() {
    if (out_.state.locals[0].kind == Value::UninitializedThis && random_.percent(92)) {
      out_.load(0);
      initialize_top(out_);
    }
    out_.emit({Opcode::return_});
    return "V";
  }

  /// Gives the return type.
  std::string end_method() {
    Value top = out_.top();
    if (top.is_reference() && random_.percent(10)) {
      out_.emit({Opcode::athrow});
    } else if (top.kind == Value::Typed) {
      out_.emit({out_.typed(Opcode::ireturn, top)});
      return random_.percent(top.is_reference() ? 40 : 5) ? related_type(out_.subject, top.type) : top.type;
    } else {
      out_.emit({out_.slips() ? Opcode::nop : Opcode::return_});
    }
    return "V";
  }

  void write_statement() {
    if (depth_ == deepest_block || random_.percent(55 + 10 * depth_))
      return emit_step(out_);
    if (random_.percent(out_.subject.model.major < since::no_fallback ? 35 : 1))
      return subroutines_.empty() || random_.percent(55) ? write_subroutine() : reuse_subroutine();
    constexpr void (ProgramWriter::*structures[])() = {
        &ProgramWriter::write_choice, &ProgramWriter::write_choice,
        &ProgramWriter::write_choice, &ProgramWriter::write_try,
        &ProgramWriter::write_try,    &ProgramWriter::write_loop,
        &ProgramWriter::write_jump,   &ProgramWriter::write_dead_allocation};
    auto write_structure = random_.pick(structures);
    (this->*write_structure)();
  }

  /// Leaves the stack as deep as it was.
  void write_block() {
    size_t outer_floor = std::exchange(out_.floor, out_.state.stack.size());
    ++depth_;
    for (size_t count = random_.below(4); count > 0; --count)
      write_statement();
    --depth_;
    while (out_.available() > 0)
      random_.percent(40) ? use_top(out_) : out_.discard();
    out_.floor = outer_floor;
  }

  void branch_to(Label target) {
    const Value *object = random_.pick_if(
        out_.state.locals, [](const Value &each) { return each.is_reference() || each.is_uninitialized(); });
    if (!object || random_.percent(70)) {
      out_.push("I");
      return out_.jump(Opcode::ifeq, target, 1);
    }
    uint16_t slot = object - out_.state.locals.data();
    size_t operands = random_.between(1, 2);
    for (size_t i = 0; i < operands; ++i)
      out_.load(slot);
    out_.jump(operands == 1 ? Opcode::ifnull : Opcode::if_acmpeq, target, operands);
  }

  /// Gives the labels of the arms. That of an arm which the code falls into is `end_of_code`.
  std::vector<Label> write_dispatch() {
    std::vector<Label> arms{out_.code.new_label()};
    if (random_.percent(70)) {
      branch_to(arms.front());
      return {end_of_code, arms.front()};
    }
    Operation dispatch{.opcode = random_.one_of({Opcode::tableswitch, Opcode::lookupswitch}),
                       .target = {arms.front()}};
    dispatch.padding = random_.percent(10) ? UINT32_MAX : 0;
    for (int key = 0, count = random_.between(1, 2); key < count; ++key) {
      arms.push_back(out_.code.new_label());
      dispatch.cases.push_back({key, {arms.back()}});
    }
    out_.push("I");
    out_.emit(std::move(dispatch), 1);
    return arms;
  }

  /// Each arm leaves another reference in the same places, for the merge to deal with.
  void write_choice() {
    std::vector<Label> arms = write_dispatch();
    MachineState entry = out_.state;
    std::optional<MachineState> merged;
    Label after = out_.code.new_label();
    bool on_stack = random_.percent(40);
    int slot = out_.free_slot(), locals = random_.one_of({0, 1, 1, 2});
    std::string type = some_reference_type(out_.subject);
    for (Label arm : arms) {
      out_.state = entry;
      if (arm != end_of_code)
        out_.bind(arm);
      write_block();
      for (int i = 0; i < locals + on_stack; ++i) {
        out_.push(random_.percent(50) ? type : related_type(out_.subject, type));
        if (i < locals)
          out_.store(slot + i);
      }
      if (arm != arms.back() || random_.percent(30))
        out_.jump(random_.percent(90) ? Opcode::goto_ : Opcode::goto_w, after);
      merged = merged ? out_.join(*merged, out_.state) : out_.state;
    }
    out_.state = *merged;
    out_.bind(after);
    if (locals > 0 && random_.percent(60)) {
      out_.load(slot + random_.below(locals));
      use_top(out_);
    }
  }

  void write_loop() {
    Label head = out_.code.new_label();
    size_t frame = out_.bind(head);
    write_block();
    branch_to(head);
    out_.frame(frame) = out_.join(out_.frame(frame), out_.state);
  }

  void write_try() {
    MachineState before = out_.state;
    Handler handler{.start = {out_.here()}, .target = {out_.code.new_label()}};
    write_block();
    if (out_.here() == handler.start.label)
      out_.emit({Opcode::nop});
    handler.end = {out_.here()};
    Label after = out_.code.new_label();
    out_.jump(Opcode::goto_, after);
    MachineState normal = out_.state;

    std::string caught = random_.percent(92) ? "java/lang/Throwable" : some_class(out_.subject);
    handler.type = random_.percent(30) ? 0 : out_.pool.class_named(caught);
    out_.code.handlers.push_back(handler);
    out_.state = random_.percent(60) ? out_.join(before, normal) : random_.one_of({before, normal});
    if (random_.percent(25))
      std::fill(out_.state.locals.begin() + random_.below(2), out_.state.locals.end(), Value{});
    out_.state.stack.clear();
    out_.produce(Value::of(type_of_class(caught)));
    out_.bind(handler.target.label);
    write_block();
    if (normal.stack.empty() && random_.percent(50)) {
      out_.discard();
      out_.state = out_.join(normal, out_.state);
    } else {
      out_.emit({random_.percent(85) ? Opcode::athrow : Opcode::return_});
      out_.state = normal;
    }
    out_.bind(after);
  }

  /// Jumps over dead code or over nothing, to a frame that may forget a value.
  void write_jump() {
    Label after = out_.code.new_label();
    out_.jump(Opcode::goto_, after);
    if (random_.percent(60)) {
      MachineState live = out_.state;
      if (random_.percent(85))
        out_.bind(out_.code.new_label());
      write_block();
      out_.state = out_.join(live, out_.state);
    }
    if (out_.available() > 0 && random_.percent(25))
      out_.state.stack.back() = Value();
    else if (random_.percent(30))
      random_.pick(out_.state.locals) = Value();
    out_.bind(after);
  }

  /// Only dead code can reach a `new` while the object from that same instruction is still there.
  void write_dead_allocation() {
    MachineState live = out_.state;
    Label after = out_.code.new_label(), allocation = out_.code.new_label();
    out_.jump(Opcode::goto_, after);
    Value object{Value::Uninitialized, type_of_class(object_class), allocation};
    uint16_t slot = out_.free_slot();
    out_.state.locals[slot] = object;
    if (random_.percent(50))
      out_.produce(object);
    out_.bind(allocation);
    out_.emit({Opcode::new_, out_.pool.class_named(object_class)});
    out_.produce(object);
    use_top(out_);
    out_.load(slot);
    use_top(out_);
    out_.push("Ljava/lang/Throwable;");
    out_.emit({Opcode::athrow});
    out_.state = live;
    out_.bind(after);
  }

  void write_subroutine() {
    size_t number = subroutines_.size();
    uint16_t slot = random_.percent(90) ? out_.end_of_free_slots + depth_ : out_.free_slot();
    Label entry = out_.code.new_label(), after = out_.code.new_label();
    subroutines_.push_back({entry, slot, true});
    out_.jump(random_.percent(90) ? Opcode::jsr : Opcode::jsr_w, entry);
    out_.jump(Opcode::goto_, after);
    out_.produce({Value::ReturnAddress});
    out_.bind(entry);
    if (random_.percent(12))
      emit_step(out_);
    while (out_.available() > 0 && out_.top().kind != Value::ReturnAddress)
      out_.discard();
    out_.store(slot);
    write_block();
    // Without a `ret` of its own, it leaves several levels at once or just runs on.
    const Callable *outer = random_.pick_if(subroutines_, [](const Callable &each) { return each.is_open; });
    if (random_.percent(92))
      out_.emit({Opcode::ret, random_.percent(40) ? outer->slot : slot});
    subroutines_[number].is_open = false;
    out_.bind(after);
  }

  /// Calls a subroutine again, or returns early from one.
  void reuse_subroutine() {
    Callable subroutine = random_.pick(subroutines_);
    if (random_.percent(subroutine.is_open ? 15 : 70))
      return out_.jump(Opcode::jsr, subroutine.entry);
    Label after = out_.code.new_label();
    branch_to(after);
    out_.emit({Opcode::ret, subroutine.slot});
    out_.bind(after);
  }

  Emitter out_;
  Random &random_ = out_.random;
  unsigned depth_ = 0;
  std::vector<Callable> subroutines_;
};

bool add_program(Subject &subject) {
  if (subject.is_interface() && subject.model.major < since::interface_code)
    return false;
  Member method = ProgramWriter(subject).write_method();
  subject.model.methods.push_back(std::move(method));
  subject.favourite_method = all_code(subject.model).size() - 1;
  return true;
}

/// With no other method, the program alone decides the verdict, and any supertype will do.
bool replace_with_program(Subject &subject) {
  ClassModel &model = subject.model;
  model.methods.clear();
  if (subject.random.percent(25))
    port_to_old_version(subject);
  if (subject.is_interface() && model.major < since::interface_code)
    model.flags = acc::Public | acc::Super;
  if (!subject.is_interface())
    model.super_class = subject.pool.class_named(some_protective_superclass(subject.random));
  model.interfaces.clear();
  if (subject.random.percent(40))
    model.interfaces.push_back(subject.pool.class_named(some_interface(subject)));
  return add_program(subject);
}

constexpr Mutation program_mutation_table[] = {
    {"add-program", 70, add_program},
    {"replace-with-program", 230, replace_with_program},
};

} // namespace

ArrayRef<Mutation> program_mutations() {
  return program_mutation_table;
}

} // namespace classlint::fuzz
