#include "verifier/flow/machine.h"

#include "verifier/base/text.h"
#include "verifier/flow/operands.h"

namespace classlint {
namespace {

/// Room for the most locals or the highest stack, and for the spare slots that `push` writes.
constexpr size_t frame_capacity = size_t{UINT16_MAX} + 3;

const char *describe(Wanted wanted) {
  switch (wanted) {
  case Wanted::Reference: return "a reference";
  case Wanted::Object: return "an object";
  case Wanted::Array: return "an array";
  case Wanted::ReferenceArray: return "an array of references";
  case Wanted::ByteOrBooleanArray: return "`byte[]` or `boolean[]`";
  case Wanted::Uninitialized: return "an object that is not yet constructed";
  default: return "a return address";
  }
}

Type whole_value(Type slot) {
  return slot.is_high_half() ? Type::from_bits(slot.bits() - 1) : slot;
}

bool is_primitive(Type type) {
  return type == Type::Int || type == Type::Float || type.is_wide();
}

/// The letter that starts the type's instructions.
char instruction_letter(Type type) {
  return is_primitive(type) ? spell(type).front() : 'a';
}

std::string backquoted(Type type) {
  return "`" + spell(type) + "`";
}

} // namespace

Machine::Machine(MethodContext &context)
    : context_(context), slots_(std::make_unique_for_overwrite<Type[]>(2 * frame_capacity)) {
  bottom_ = slots_.get();
  locals_ = bottom_ + frame_capacity;
}

void Machine::enter_method() {
  const Method &method = *context_.method;
  bool is_static = method.flags.has(acc::Static);
  this_uninitialized_ =
      !is_static && method.signature.name == known::init && context_.file->name != known::object;
  locals_[0] = this_uninitialized_ ? Type::UninitializedThis : context_.this_type();
  local_count_ = llvm::copy(parameter_slots(method.signature.descriptor), locals_ + !is_static) - locals_;
  top_ = bottom_;
  limit_ = bottom_ + method.code.max_stack;
}

void Machine::assume(FrameView frame) {
  local_count_ = llvm::copy(frame.locals, locals_) - locals_;
  top_ = llvm::copy(frame.stack, bottom_);
  this_uninitialized_ = frame.this_uninitialized;
}

Fault Machine::reject_value(Mismatch mismatch, Type found, bool wants_object) {
  bool on_stack = mismatch.place == Mismatch::Place::Stack;
  Rule rule = found.is_uninitialized() && wants_object ? Rule::UninitializedObject
              : on_stack                               ? Rule::OperandType
                                                       : Rule::LocalType;
  std::string where = on_stack ? "" : format(" in local {0}", mismatch.slot);
  Fault fault = context_.fail(rule, "expected {0}{1}, found {2}", mismatch.expected, where,
                              found == Type::Top ? "no usable value" : backquoted(found));
  llvm::erase_if(mismatch.expected, [](char c) { return c == '`'; });
  mismatch.found = spell(found);
  fault.finding().mismatch = std::move(mismatch);
  if (Tag tag = context_.pool().tag(current().constant());
      tag >= Tag::Fieldref && tag <= Tag::InterfaceMethodref)
    fault.finding().target = target_key(context_.pool().member(current().constant()));
  if (rule != Rule::UninitializedObject)
    return fault;
  if (found == Type::UninitializedThis)
    return fault.help("move this after the call of `super(...)` or `this(...)`");
  return fault.related(found.offset(), "created here, and not yet constructed")
      .help("call the object's `<init>` with `invokespecial` before you use it");
}

std::string Machine::conversion_help(Type found, Type expected) const {
  if (found == Type::Top)
    return "declare the value's real type in the stack map frame before this instruction";
  if (found.is_return_address())
    return "store the return address with `astore` at the start of the subroutine";
  if (is_primitive(found) && is_primitive(expected))
    return format("convert the value with `{0}2{1}`, or use the instruction or descriptor for `{2}`",
                  instruction_letter(found), instruction_letter(expected), found);
  if (is_primitive(found))
    return format("box the `{0}` with `valueOf`, or check the order of the operands", found);
  if (is_primitive(expected))
    return format("unbox the value to `{0}`, or check the order of the operands", expected);
  return format("add `checkcast {0}` after the value is pushed, or push the right value", expected);
}

Fault Machine::reject_operand(const Type *slot, Type expected) {
  Type found = whole_value(*slot);
  expected = whole_value(expected);
  Fault fault =
      reject_value({Mismatch::Place::Stack, static_cast<uint32_t>(slot - bottom_), backquoted(expected)},
                   found, expected.has_name());
  return fault.finding().help.empty() ? fault.help("{0}", conversion_help(found, expected)) : fault;
}

Fault Machine::reject_operand(const Type *slot, Wanted wanted) {
  Type found = whole_value(*slot);
  Fault fault = reject_value(
      {Mismatch::Place::Stack, static_cast<uint32_t>(slot - bottom_), describe(wanted)}, found, true);
  if (!fault.finding().help.empty())
    return fault;
  if (wanted == Wanted::Uninitialized)
    return fault.help("call `<init>` once, on the result of `new` or on `this` in a constructor; `dup` the "
                      "object first to keep it");
  if (found.is_array())
    return fault.help("use the array instruction for `{0}`", found);
  if (found.has_name())
    return fault.help("add a `checkcast` to the array's type after the value is pushed");
  if (stores_local(current().opcode()) && is_primitive(found))
    return fault.help("store it with `{0}store`", instruction_letter(found));
  return fault.help("{0}", conversion_help(found, Type(known::object)));
}

Fault Machine::reject_local(uint32_t index, Type expected) {
  if (LocalAccess access{index, expected.is_wide() ? 2U : 1U};
      index + access.slots > context_.code().max_locals)
    return reject_local_index(context_, access);
  Type found = local(index);
  if (found.is_high_half() || (found.is_wide() && local(index + 1) != found.high_half()))
    return reject_value({Mismatch::Place::Local, index, backquoted(expected)}, Type::Top, false)
        .help("give each `long` and `double` two locals; local {0} is half of one", index);
  Fault fault = reject_value({Mismatch::Place::Local, index, backquoted(expected)}, found, false);
  if (found == Type::Top)
    return fault.help("store a value of this type in local {0} on every path to here", index);
  if (found.is_return_address())
    return fault.help("keep the return address in a local of its own; only `ret` can read it");
  return fault.help("read it with `{0}load`, or use the right local; a `long` or `double` takes two",
                    instruction_letter(found));
}

Fault Machine::reject_local(uint32_t index, Wanted wanted) {
  Fault fault = reject_local(index, Type(known::object));
  Finding &finding = fault.finding();
  if (!finding.mismatch)
    return fault;
  StringRef placeholder = "`Object`";
  finding.message.replace(finding.message.find(placeholder), placeholder.size(), describe(wanted));
  finding.mismatch->expected = describe(wanted);
  return wanted == Wanted::ReturnAddress
             ? fault.help("give `ret` the local in which the subroutine stored its return address")
             : fault;
}

Fault Machine::reject_underflow(size_t slots) {
  Opcode opcode = current().opcode();
  bool takes_receiver =
      opcode == Opcode::getfield || opcode == Opcode::putfield ||
      (is_between(opcode, Opcode::invokevirtual, Opcode::invokeinterface) && opcode != Opcode::invokestatic);
  return context_
      .fail(Rule::StackUnderflow, "`{0}` needs {1} more than the stack holds", name_of(opcode),
            count_of(slots - height(), "slot"))
      .help(
          takes_receiver
              ? "push the object first and then the other operands, or use the static form of the instruction"
              : "push the missing operand first, or `dup` a value that an earlier instruction consumes");
}

Fault Machine::reject_overflow(size_t slots) {
  return context_
      .fail(Rule::StackOverflow, "the stack grows to {0}, but `max_stack` is {1}",
            count_of(height() + slots, "slot"), context_.code().max_stack)
      .help("raise `max_stack` to at least {0}; a `long` or `double` takes two slots", height() + slots);
}

Fault Machine::reject_split(const Type *slot) {
  if (*slot == Type::Top)
    return reject_value({Mismatch::Place::Stack, static_cast<uint32_t>(slot - bottom_), "a value"}, Type::Top,
                        false)
        .help("{0}", conversion_help(Type::Top, Type::Top));
  Fault fault = context_.fail(Rule::SplitValue, "`{0}` would take half of a `{1}`",
                              name_of(current().opcode()), whole_value(*slot));
  fault.finding().mismatch = {Mismatch::Place::Stack, static_cast<uint32_t>(slot - bottom_),
                              "a one-slot value", spell(whole_value(*slot))};
  return fault.help("count a `long` or `double` as two slots: use `pop2`, a `dup2` form, or an `_x2` form");
}

Fault Machine::reject_return() {
  StringRef descriptor = context_.method->signature.descriptor.text();
  Type result = value_type(context_.method->signature.descriptor);
  std::string right = result == Type::Void ? "return" : format("{0}return", instruction_letter(result));
  return context_
      .fail(Rule::WrongReturn, "`{0}` ends a method that returns `{1}`", name_of(current().opcode()),
            result.has_name() ? spell(result) : java_type(descriptor.take_back()))
      .help("end it with `{0}`, or change the method's descriptor", right);
}

Fault Machine::reject_unconstructed_return() {
  return context_
      .fail(Rule::MissingSuperCall,
            "the constructor can return without a completed call of `super(...)` or `this(...)`")
      .help("call a constructor of `{0}` on `this` on every path that returns, and guard that call with no "
            "handler",
            spell(context_.file->super ? context_.file->super : known::object));
}

Fault Machine::reject_constructor(MemberRef constructor, Type object, Symbol created) {
  Fault fault =
      object == Type::UninitializedThis
          ? context_
                .fail(Rule::WrongConstructor,
                      "`this` is constructed by `{0}`, which is neither this class nor its superclass",
                      spell(constructor.owner))
                .help("call a constructor of `{0}`; when a class gets another superclass, its `super(...)` "
                      "calls must follow",
                      spell(context_.file->super))
          : context_
                .fail(Rule::WrongConstructor, "a new `{0}` is given to a constructor of `{1}`",
                      spell(created), spell(constructor.owner))
                .related(object.offset(), "created here")
                .help("name the same class in `new` and in `invokespecial`");
  fault.finding().target = target_key(constructor);
  return fault;
}

Fault Machine::reject_protected(MemberRef member, const Type *receiver) {
  Type self = context_.this_type();
  Fault fault =
      member.signature.name == known::init
          ? context_
                .fail(
                    Rule::ProtectedReceiver,
                    "the protected constructor `{0}` is in another package, so only `super(...)` can call it",
                    spell(member))
                .help("make the constructor public, or create the object through a factory in its package")
          : context_
                .fail(Rule::ProtectedReceiver,
                      "the protected `{0}` is in another package, so it can be used only on a `{1}`, not on "
                      "a `{2}`",
                      spell(member), self, *receiver)
                .help("make the member public, put both classes in one package and loader, or add `checkcast "
                      "{0}` if the object is one",
                      self);
  fault.finding().target = target_key(member);
  fault.finding().mismatch = {Mismatch::Place::Stack, static_cast<uint32_t>(receiver - bottom_), spell(self),
                              spell(*receiver)};
  return fault;
}

Fault Machine::reject_special_owner(MemberRef method) {
  Fault fault = context_.fail(
      Rule::InvokespecialOwner,
      "`invokespecial` names `{0}`, which is not this class, a superclass or a direct superinterface",
      spell(method.owner));
  fault.finding().target = target_key(method);
  return fault.help("make the call from an accessor method in a class that extends `{0}` directly, or use "
                    "`invokevirtual` or "
                    "`invokeinterface` if it is no `super` call",
                    spell(method.owner));
}

Fault Machine::reject_array_owner(MemberRef field) {
  Fault fault =
      context_.fail(Rule::IllegalOperand, "the field's owner is the array type `{0}`", spell(field.owner));
  fault.finding().target = target_key(field);
  return fault.help("arrays have no fields; read the length with `arraylength`");
}

Fault Machine::reject_falling_off() {
  return context_.fail(Rule::FallsOffEnd, "control runs past the method's last instruction")
      .help("end the code with a return, `athrow` or `goto`");
}

} // namespace classlint
