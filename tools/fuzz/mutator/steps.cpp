// The straight-line parts of generated methods.
#include "tools/fuzz/mutator/emitter.h"

namespace classlint::fuzz {
namespace {

struct ProtectedMember {
  const char *heir; ///< The superclass through which a class gets it.
  const char *owner, *name, *descriptor;
};
constexpr ProtectedMember protected_members[] = {
    {object_class, object_class, "clone", "()Ljava/lang/Object;"},
    {object_class, object_class, "finalize", "()V"},
    {"java/util/ArrayList", "java/util/AbstractList", "modCount", "I"},
    {"java/util/ArrayList", "java/util/AbstractList", "removeRange", "(II)V"},
    {"java/util/AbstractList", "java/util/AbstractList", "modCount", "I"},
    {"java/util/AbstractList", "java/util/AbstractList", "<init>", "()V"},
    {"java/util/AbstractList", "java/util/AbstractCollection", "<init>", "()V"},
    {"java/io/PipedInputStream", "java/io/PipedInputStream", "PIPE_SIZE", "I"},
    {"java/io/PipedInputStream", "java/io/PipedInputStream", "buffer", "[B"},
    {"java/security/SecureClassLoader", "java/lang/ClassLoader", "registerAsParallelCapable", "()Z"},
    {"java/security/SecureClassLoader", "java/lang/ClassLoader", "<init>", "()V"},
};

struct PrimitiveOperation {
  Opcode opcode;
  llvm::StringLiteral effect;
};
constexpr PrimitiveOperation primitive_operations[] = {
#define OPCODE(name, code, operands)
#define FIXED(name, code, operands, effect) {Opcode::name, effect},
#include "verifier/bytecode/opcodes.def"
};

void push_operand(Emitter &out, StringRef type) {
  out.push(out.slips() ? related_type(out.subject, type) : type.str());
}

/// Pushes the arguments, or the value for a field, and emits the instruction. The receiver is there already.
void access_member(Emitter &out, Opcode opcode, Tag tag, StringRef owner, StringRef name,
                   StringRef descriptor) {
  std::vector<std::string> types{descriptor.str()};
  if (tag != Tag::Fieldref)
    types = types_in(descriptor);
  else if (opcode == Opcode::putfield || opcode == Opcode::putstatic)
    types.emplace_back("V");
  for (size_t i = 0; i + 1 < types.size(); ++i)
    push_operand(out, types[i]);
  bool has_receiver =
      opcode != Opcode::getstatic && opcode != Opcode::putstatic && opcode != Opcode::invokestatic;
  out.emit({opcode, out.pool.reference(tag, owner, name, descriptor), interface_call_bytes(descriptor)},
           types.size() - 1 + has_receiver);
  if (types.back() != "V")
    out.produce(Value::of(types.back()));
}

void push_value(Emitter &out) {
  if (out.random.percent(90))
    return out.push(some_type(out.subject));
  out.emit({Opcode::aconst_null});
  out.produce({Value::Null});
}

void store_value(Emitter &out) {
  if (out.available() == 0)
    push_value(out);
  out.store(out.random.percent(90) ? out.free_slot() : 0);
}

void load_value(Emitter &out) {
  bool any = out.slips();
  const Value *local = out.random.pick_if(out.state.locals, [&](const Value &each) {
    return any || (each.kind != Value::Unusable && each.kind != Value::ReturnAddress);
  });
  if (!local)
    return;
  uint16_t slot = local - out.state.locals.data();
  if ((local->type == "I" || any) && out.random.percent(30))
    return out.emit({Opcode::iinc, slot, 1});
  out.load(slot);
}

void use_value(Emitter &out) {
  if (out.available() == 0)
    load_value(out);
  if (out.available() == 0)
    push_value(out);
  use_top(out);
}

/// How many values, from `depth` down, fill that many slots. Nothing if one would be split.
std::optional<size_t> values_in_slots(ArrayRef<Value> stack, size_t depth, unsigned slots) {
  size_t count = 0;
  for (; slots > 0; ++count) {
    if (depth + count >= stack.size() || stack.rbegin()[depth + count].slots() > slots)
      return std::nullopt;
    slots -= stack.rbegin()[depth + count].slots();
  }
  return count;
}

void shuffle_stack(Emitter &out) {
  struct Shuffle {
    Opcode opcode;
    unsigned taken, skipped; ///< In slots.
    bool copies;
  };
  constexpr Shuffle shuffles[] = {{Opcode::pop2, 2, 0, false},   {Opcode::swap, 1, 1, false},
                                  {Opcode::dup, 1, 0, true},     {Opcode::dup_x1, 1, 1, true},
                                  {Opcode::dup_x2, 1, 2, true},  {Opcode::dup2, 2, 0, true},
                                  {Opcode::dup2_x1, 2, 1, true}, {Opcode::dup2_x2, 2, 2, true}};
  const Shuffle &shuffle = out.random.pick(shuffles);
  while (out.available() < shuffle.taken + shuffle.skipped && out.random.percent(90))
    out.push(out.random.percent(30) ? out.random.one_of({"J", "D"}) : some_type(out.subject));
  std::vector<Value> &stack = out.state.stack;
  auto own = ArrayRef<Value>(stack).take_back(out.available());
  std::optional<size_t> taken = values_in_slots(own, 0, shuffle.taken);
  std::optional<size_t> skipped = taken ? values_in_slots(own, *taken, shuffle.skipped) : std::nullopt;
  if (!skipped)
    return out.random.percent(25) ? out.emit({shuffle.opcode}) : void();
  out.emit({shuffle.opcode}, shuffle.opcode == Opcode::pop2 ? *taken : 0);
  if (shuffle.opcode == Opcode::pop2)
    return;
  std::vector<Value> top(stack.end() - *taken, stack.end());
  std::rotate(stack.end() - *taken - *skipped, stack.end() - *taken, stack.end());
  if (shuffle.copies)
    for (Value &value : top)
      out.produce(std::move(value));
}

void compute(Emitter &out) {
  const PrimitiveOperation &operation = out.random.pick(primitive_operations);
  auto [operands, result] = operation.effect.split('>');
  for (const char &letter : operands)
    push_operand(out, StringRef(&letter, 1));
  out.emit({operation.opcode}, operands.size());
  if (!result.empty())
    out.produce(Value::of(result));
}

/// Reads or writes an element of the value on top of the stack, as an array of `element`.
void access_element(Emitter &out, StringRef element) {
  constexpr llvm::StringLiteral forms = "IJFDLBCS";
  char letter = element == "Z" ? 'B' : element.size() == 1 ? element[0] : 'L';
  size_t form = out.slips() ? out.random.below(forms.size()) : forms.find(letter) % forms.size();
  push_operand(out, "I");
  if (out.random.percent(60)) {
    out.emit({static_cast<Opcode>(size_t(Opcode::iaload) + form)}, 2);
    return out.produce(Value::of(element));
  }
  push_operand(out, letter == 'L' ? some_reference_type(out.subject) : element.str());
  out.emit({static_cast<Opcode>(size_t(Opcode::iastore) + form)}, 3);
}

void use_array(Emitter &out) {
  std::string element =
      out.random.percent(75) ? std::string{out.random.pick(StringRef("ZCFDBSIJ"))} : some_type(out.subject);
  out.push("[" + (out.random.percent(80) ? element : some_type(out.subject)));
  access_element(out, element);
}

void make_array(Emitter &out) {
  Random &random = out.random;
  std::string element =
      out.slips() ? std::string(random.between(253, 255), '[') + "I" : some_type(out.subject);
  push_operand(out, "I");
  if (random.percent(30)) {
    size_t most = StringRef(element).count('[') + 1;
    size_t dimensions =
        out.slips() ? random.one_of({size_t{0}, most + 1}) : 1 + random.below(std::min<size_t>(most, 3));
    for (size_t i = 1; i < dimensions; ++i)
      out.push("I");
    out.emit({Opcode::multianewarray, out.pool.class_named("[" + element), uint16_t(dimensions)}, dimensions);
  } else if (is_reference_type(element)) {
    out.emit({Opcode::anewarray, out.pool.class_named(class_of_type(element))}, 1);
  } else {
    constexpr uint16_t first_array_type = 4;
    out.emit({Opcode::newarray, uint16_t(first_array_type + StringRef("ZCFDBSIJ").find(element))}, 1);
  }
  out.produce(Value::of("[" + element));
}

void allocate(Emitter &out, StringRef name) {
  Label label = out.here();
  out.emit({Opcode::new_, out.pool.class_named(name)});
  out.produce({Value::Uninitialized, type_of_class(name), label});
}

void duplicate(Emitter &out) {
  out.emit({Opcode::dup});
  out.produce(out.top());
}

void make_object(Emitter &out) {
  allocate(out, out.slips() ? "[I" : some_class(out.subject));
  duplicate(out);
  if (out.random.percent(55))
    out.store(out.free_slot());
  else if (out.random.percent(50))
    initialize_top(out);
}

void initialize_local(Emitter &out) {
  const Value *local =
      out.random.pick_if(out.state.locals, [](const Value &each) { return each.is_uninitialized(); });
  if (!local)
    return;
  out.load(local - out.state.locals.data());
  use_top(out);
}

void load_constant(Emitter &out) {
  Tag tag = some_loadable_tag(out.subject);
  Index index = some_constant(out.subject, tag);
  std::string type = tag == Tag::Dynamic  ? out.pool.text(out.pool[out.pool[index].second].second)
                     : tag <= Tag::Double ? std::string(1, "IFJD"[int(tag) - int(Tag::Integer)])
                     : tag <= Tag::String ? format("Ljava/lang/{0};", name_of(tag))
                                          : format("Ljava/lang/invoke/{0};", name_of(tag));
  Value value = Value::of(type);
  out.emit({(value.slots() == 2) != out.slips() ? Opcode::ldc2_w : Opcode::ldc_w, index});
  out.produce(std::move(value));
}

void push_receiver(Emitter &out, StringRef owner) {
  Subject &subject = out.subject;
  out.push(out.random.one_of({type_of_class(subject.model.name()), type_of_class(subject.model.name()),
                              type_of_class(owner), some_reference_type(subject), std::string("[I")}));
}

void use_protected_member(Emitter &out) {
  Random &random = out.random;
  const ClassModel &model = out.subject.model;
  std::string superclass = model.super_name();
  const ProtectedMember *member =
      random.pick_if(protected_members, [&](const ProtectedMember &each) { return each.heir == superclass; });
  if (!member || random.percent(25))
    member = &protected_members[random.below(2)];
  std::string owner =
      random.one_of<std::string>({member->owner, member->owner, superclass, model.name(), "[I"});
  if (StringRef(member->name) == "<init>") {
    allocate(out, owner);
    return initialize_top(out);
  }
  push_receiver(out, owner);
  bool is_method = member->descriptor[0] == '(';
  Opcode opcode = is_method ? (random.percent(85) ? Opcode::invokevirtual : Opcode::invokespecial)
                            : random.one_of({Opcode::getfield, Opcode::putfield});
  access_member(out, opcode, is_method ? Tag::Methodref : Tag::Fieldref, owner, member->name,
                member->descriptor);
}

void call_special(Emitter &out) {
  Subject &subject = out.subject;
  std::string owner =
      out.random.one_of({subject.model.name(), subject.model.super_name(), some_class(subject),
                         some_interface(subject), std::string(object_class)});
  if (out.random.percent(80))
    out.push(type_of_class(subject.model.name()));
  else
    push_receiver(out, owner);
  bool as_interface = out.random.percent(subject.model.major >= since::interface_code ? 45 : 4);
  access_member(out, Opcode::invokespecial, as_interface ? Tag::InterfaceMethodref : Tag::Methodref, owner,
                "member", "()V");
}

void use_static_member(Emitter &out) {
  Random &random = out.random;
  std::string owner = class_of_type(some_reference_type(out.subject));
  if (random.percent(40))
    return access_member(out, random.one_of({Opcode::getstatic, Opcode::putstatic}), Tag::Fieldref, owner,
                         "member", some_type(out.subject));
  access_member(out, Opcode::invokestatic, out.slips() ? Tag::InterfaceMethodref : Tag::Methodref, owner,
                "member", some_method_descriptor(out.subject));
}

/// Several arguments that may each be wrong show the order in which the JVM checks them.
void call_with_related_arguments(Emitter &out) {
  std::string owner = some_class(out.subject), descriptor = "(";
  out.push(related_type(out.subject, type_of_class(owner)));
  size_t count = out.random.between(1, 3);
  for (size_t i = 0; i < count; ++i) {
    std::string type = some_reference_type(out.subject);
    out.push(type);
    descriptor += related_type(out.subject, type);
  }
  out.emit({Opcode::invokevirtual, out.pool.reference(Tag::Methodref, owner, "member", descriptor + ")V")},
           count + 1);
}

void call_with_many_arguments(Emitter &out) {
  std::string descriptor =
      "(" + std::string(out.random.one_of({127, 128, 254, 255, 256}), out.random.one_of({'I', 'J'}));
  Opcode opcode = out.random.one_of({Opcode::invokestatic, Opcode::invokevirtual, Opcode::invokeinterface});
  if (opcode != Opcode::invokestatic)
    out.push("Ljava/util/List;");
  access_member(out, opcode, opcode == Opcode::invokeinterface ? Tag::InterfaceMethodref : Tag::Methodref,
                "java/util/List", "member", descriptor + ")V");
}

void use_reference(Emitter &out, const std::string &type) {
  Random &random = out.random;
  std::string owner = class_of_type(type);
  if (type[0] == '[' && random.percent(60)) {
    if (random.percent(80))
      return access_element(out, StringRef(type).drop_front());
    out.emit({Opcode::arraylength}, 1);
    return out.produce(Value::of("I"));
  }
  switch (random.below(8)) {
  case 0: return access_member(out, Opcode::invokevirtual, Tag::Methodref, owner, "member", "()V");
  case 1: return access_member(out, Opcode::invokeinterface, Tag::InterfaceMethodref, owner, "member", "()V");
  case 2:
    return access_member(out, random.one_of({Opcode::getfield, Opcode::putfield}), Tag::Fieldref, owner,
                         "member", "I");
  case 3: return out.emit({random.one_of({Opcode::monitorenter, Opcode::monitorexit})}, 1);
  case 4: out.emit({Opcode:: instanceof, out.pool.class_named(owner)}, 1); return out.produce(Value::of("I"));
  default:
    return out.emit({Opcode::putstatic, out.pool.reference(Tag::Fieldref, object_class, "member", type)}, 1);
  }
}

/// A constructor may write its own class's fields before it calls `super`.
void write_early_field(Emitter &out) {
  ClassModel &model = out.subject.model;
  Member field{acc::Private, out.pool.utf8("early"), out.pool.utf8("I")};
  bool declared = llvm::any_of(model.fields, [&](const Member &each) { return each.name == field.name; });
  if (!declared && out.random.percent(75))
    model.fields.push_back(field);
  access_member(out, out.slips() ? Opcode::getfield : Opcode::putfield, Tag::Fieldref,
                out.random.percent(80) ? model.name() : model.super_name(), "early", out.slips() ? "F" : "I");
}

struct Step {
  unsigned weight;
  void (*emit)(Emitter &);
};
constexpr Step step_table[] = {
    {60, push_value},
    {110, store_value},
    {50, load_value},
    {130, use_value},
    {50, shuffle_stack},
    {20, compute},
    {20, make_array},
    {25, use_array},
    {50, make_object},
    {70, initialize_local},
    {15, load_constant},
    {30, use_protected_member},
    {18, call_special},
    {15, use_static_member},
    {8, call_with_related_arguments},
    {1, call_with_many_arguments},
};

} // namespace

void emit_step(Emitter &out) {
  out.random.pick_weighted(step_table).emit(out);
}

void use_top(Emitter &out) {
  Random &random = out.random;
  Value top = out.top();
  if (top.kind == Value::UninitializedThis && random.percent(30))
    return write_early_field(out);
  if (top.is_uninitialized() && random.percent(75))
    return initialize_top(out);
  if (top.is_uninitialized() && random.percent(40))
    return out.emit({Opcode::monitorenter}, 1);
  if (top.kind != Value::Typed && top.kind != Value::Null && !out.slips())
    return out.discard();
  std::string type = top.type.empty() ? some_reference_type(out.subject) : top.type;
  if (top.is_reference() ? random.percent(30) : out.slips())
    type = related_type(out.subject, type);
  if (is_reference_type(type))
    return use_reference(out, type);
  out.emit({Opcode::putstatic, out.pool.reference(Tag::Fieldref, object_class, "member", type)}, 1);
}

void initialize_top(Emitter &out) {
  Value object = out.top();
  std::string owner = class_of_type(object.type);
  if (object.kind == Value::UninitializedThis && out.random.percent(80))
    owner = out.subject.model.super_name();
  access_member(out, Opcode::invokespecial, out.slips() ? Tag::InterfaceMethodref : Tag::Methodref,
                out.slips() ? some_class(out.subject) : owner, "<init>",
                out.random.percent(80) ? "()V" : "(J)V");
  if (!out.slips())
    for (Value &value : llvm::concat<Value>(out.state.locals, out.state.stack))
      if (value == object)
        value = Value::of(object.type);
}

StringRef some_protective_superclass(Random &random) {
  return random.pick(protected_members).heir;
}

} // namespace classlint::fuzz
