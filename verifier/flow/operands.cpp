#include "verifier/flow/operands.h"

#include "verifier/base/text.h"
#include "verifier/classfile/names.h"

namespace classlint {
namespace {

StringRef current_mnemonic(const MethodContext &context) {
  return name_of(context.instruction_at(context.offset).opcode());
}

/// The instruction that a stray offset lies in.
uint32_t instruction_around(MethodContext &context, uint32_t offset) {
  return *std::prev(llvm::upper_bound(context.decoder.offsets(), offset));
}

Status check_call_extras(MethodContext &context, Instruction instruction, Symbol descriptor) {
  if (instruction.prefix() == Opcode::invokedynamic) {
    if (instruction.u2(3) != 0)
      return context.fail(Rule::IllegalOperand, "the last two bytes of `invokedynamic` are not 0")
          .help("write them as 0");
    return {};
  }
  if (size_t slots = parameter_slots(descriptor).size() + 1; instruction.u1(3) != slots)
    return context
        .fail(Rule::IllegalOperand,
              "`invokeinterface` has the count {0}, but its receiver and arguments take {1}",
              unsigned{instruction.u1(3)}, count_of(slots, "slot"))
        .help("set the count to {0}; the receiver takes one slot, and a `long` or `double` two", slots);
  if (instruction.u1(4) != 0)
    return context.fail(Rule::IllegalOperand, "the last byte of `invokeinterface` is not 0")
        .help("write it as 0");
  return {};
}

Type type_of_constant(const ConstantPool &pool, uint16_t index) {
  switch (pool.tag(index)) {
  case Tag::Integer: return Type::Int;
  case Tag::Float: return Type::Float;
  case Tag::Long: return Type::Long;
  case Tag::Double: return Type::Double;
  case Tag::String: return Type(known::string);
  case Tag::Class: return Type(known::class_);
  case Tag::MethodHandle: return Type(known::method_handle);
  case Tag::MethodType: return Type(known::method_type);
  case Tag::Dynamic: return value_type(pool.signature(index).descriptor);
  default: return Type::Top;
  }
}

Checked<Type> primitive_array(MethodContext &context, unsigned code) {
  static constexpr Symbol arrays[] = {known::boolean_array, known::char_array, known::float_array,
                                      known::double_array,  known::byte_array, known::short_array,
                                      known::int_array,     known::long_array};
  constexpr unsigned first_code = 4;
  if (code - first_code >= std::size(arrays))
    return context.fail(Rule::IllegalOperand, "{0} is not an element type of `newarray`", code)
        .help("use a code from 4 (`boolean`) to 11 (`long`), or `anewarray` for references");
  return Type(arrays[code - first_code]);
}

Status check_targets(MethodContext &context, Instruction instruction) {
  if (instruction.is_switch())
    TRY(check_switch_table(context, instruction));
  for (int64_t target : instruction.targets())
    if (!context.decoder.starts_instruction(target))
      return reject_target(context, target);
  return {};
}

} // namespace

Fault reject_constant(MethodContext &context, uint16_t index, const char *wanted) {
  return context
      .fail(Rule::WrongConstantKind, "`{0}` needs {1} constant, but #{2} is {3}", current_mnemonic(context),
            wanted, index, context.pool().describe(index))
      .help("point the operand at {0} constant; code that is copied between classes needs its indexes mapped",
            wanted);
}

Fault reject_method_constant(MethodContext &context, Instruction instruction) {
  uint16_t index = instruction.u2(1);
  Tag found = context.pool().tag(index);
  switch (instruction.prefix()) {
  case Opcode::invokedynamic: return reject_constant(context, index, "an InvokeDynamic");
  case Opcode::invokeinterface: {
    Fault fault = reject_constant(context, index, "an InterfaceMethodref");
    return found == Tag::Methodref ? fault.help("use an InterfaceMethodref if the owner is an interface, and "
                                                "`invokevirtual` if it is a class")
                                   : fault;
  }
  default:
    Fault fault = reject_constant(context, index, "a Methodref");
    if (found != Tag::InterfaceMethodref)
      return fault;
    if (instruction.prefix() == Opcode::invokevirtual)
      return fault.help(
          "use `invokeinterface` if the owner is an interface, and a Methodref if it is a class");
    return fault
        .note("`{0}` can name an interface's method from class version 52; this class has {1}",
              current_mnemonic(context), context.file->major)
        .help("raise the class version to 52 and compute stack map frames, or call through a helper class of "
              "version 52");
  }
}

Fault reject_local_index(MethodContext &context, LocalAccess access) {
  return context
      .fail(Rule::LocalIndex, "`{0}` uses local {1}, but `max_locals` is {2}", current_mnemonic(context),
            access.index + access.slots - 1, context.code().max_locals)
      .help("raise `max_locals` to at least {0}, or use the right local", access.index + access.slots);
}

Fault reject_target(MethodContext &context, int64_t target) {
  const char *help =
      "compute the offset from the branch's own opcode, after all sizes are final; past 32 KB, use `goto_w`";
  if (target < 0 || target >= static_cast<int64_t>(context.code().bytes.size()))
    return context
        .fail(Rule::BranchTarget, "the branch leads to {0}, outside the {1} of code", target,
              count_of(context.code().bytes.size(), "byte"))
        .help(help);
  return context.fail(Rule::BranchTarget, "the branch leads to {0}, the middle of an instruction", target)
      .related(instruction_around(context, target), "the branch lands inside this instruction")
      .help(help);
}

Status check_unusual_call(MethodContext &context, Instruction instruction, Signature method) {
  Opcode opcode = instruction.prefix();
  auto [name, descriptor] = method;

  if (opcode >= Opcode::invokeinterface)
    TRY(check_call_extras(context, instruction, descriptor));
  if (name.starts_with('<') &&
      (opcode != Opcode::invokespecial || name != known::init || value_type(descriptor) != Type::Void))
    return context.fail(Rule::IllegalCall, "`{0}` cannot call `{1}{2}`", name_of(opcode), name, descriptor)
        .help(name == known::init
                  ? "call a constructor with `invokespecial` and a descriptor that returns `V`"
                  : "move the code to a static method, and call that");
  return {};
}

Checked<Type> loaded_constant(MethodContext &context, Instruction instruction) {
  uint16_t index = instruction.prefix() == Opcode::ldc ? instruction.u1(1) : instruction.u2(1);
  Type type = type_of_constant(context.pool(), index);
  bool wide = instruction.prefix() == Opcode::ldc2_w;
  if (LLVM_UNLIKELY(type == Type::Top))
    return reject_constant(context, index, "a loadable");
  if (LLVM_UNLIKELY(type.is_wide() != wide))
    return context
        .fail(Rule::WrongConstantKind, "`{0}` cannot load a constant of type `{1}`",
              current_mnemonic(context), type)
        .help(wide ? "use `ldc` or `ldc_w`" : "use `ldc2_w`");
  if (LLVM_UNLIKELY(context.file->major < since::java5 && type == Type(known::class_)))
    return context
        .fail(Rule::WrongConstantKind, "`{0}` of a class needs class version 49, and this class has {1}",
              current_mnemonic(context), context.file->major)
        .help("raise the class version to 49, or call `Class.forName` instead");
  return type;
}

Checked<Type> created_type(MethodContext &context, Instruction instruction) {
  if (instruction.prefix() == Opcode::newarray)
    return primitive_array(context, instruction.u1(1));
  TRY_LET(name, class_operand(context, instruction));
  size_t dimensions = dimensions_of(name);
  switch (instruction.prefix()) {
  case Opcode::new_:
    if (dimensions > 0)
      return context.fail(Rule::IllegalOperand, "`new` cannot create the array `{0}`", spell(name))
          .help("use `newarray`, `anewarray` or `multianewarray`");
    return Type(name);
  case Opcode::anewarray:
    if (dimensions >= max_dimensions && (context.infers || !context.has(Quirk::ArrayDimensionsUnchecked)))
      return context
          .fail(Rule::IllegalOperand, "`anewarray` would create an array of more than 255 dimensions")
          .help("name the element type, not the array's own type");
    return array_of(name, 1, context.interner);
  default:
    if (unsigned wanted = instruction.u1(3); wanted == 0 || wanted > dimensions)
      return context
          .fail(Rule::IllegalOperand, "`multianewarray` cannot create {0} of `{1}`",
                count_of(wanted, "dimension"), spell(name))
          .help("name the whole array type, and give from 1 to as many dimensions as it has");
    return Type(name);
  }
}

Status check_switch_table(MethodContext &context, Instruction instruction) {
  if (context.file->major < since::any_switch_padding &&
      llvm::any_of(instruction.padding(), [](uint8_t byte) { return byte != 0; }))
    return context.fail(Rule::MalformedSwitch, "the padding of `{0}` is not zero", current_mnemonic(context))
        .help("pad with zero bytes; other values are allowed only from class version 51");
  if (instruction.prefix() == Opcode::lookupswitch)
    for (uint32_t i = 1; i < instruction.case_count(); ++i)
      if (instruction.case_key(i - 1) >= instruction.case_key(i))
        return context
            .fail(Rule::MalformedSwitch, "`lookupswitch` has the key {0} after {1}", instruction.case_key(i),
                  instruction.case_key(i - 1))
            .help("sort the keys as signed numbers, and merge cases with equal keys");
  return {};
}

Status check_operands(MethodContext &context, Instruction instruction) {
  if (std::optional<LocalAccess> access = instruction.local())
    return access->index + access->slots <= context.code().max_locals ? Status()
                                                                      : reject_local_index(context, *access);
  Opcode opcode = instruction.prefix();
  if (operands_of(opcode) == Operands::None)
    return {};
  if (is_between(opcode, Opcode::invokevirtual, Opcode::invokedynamic))
    TRY(method_operand(context, instruction, opcode));
  else if (is_between(opcode, Opcode::getstatic, Opcode::putfield))
    TRY(field_operand(context, instruction));
  else if (instruction.has_targets())
    TRY(check_targets(context, instruction));
  else if (is_between(opcode, Opcode::ldc, Opcode::ldc2_w))
    TRY(loaded_constant(context, instruction));
  else if (is_between(opcode, Opcode::new_, Opcode::anewarray) || opcode == Opcode::multianewarray)
    TRY(created_type(context, instruction));
  else if (opcode == Opcode::checkcast || opcode == Opcode:: instanceof)
    TRY(class_operand(context, instruction));
  return {};
}

Status check_handler_offsets(MethodContext &context, size_t index) {
  Handler handler = context.code().handler(index);
  for (auto [offset, what] : {std::pair(handler.start, "range starts"), std::pair(handler.end, "range ends"),
                              std::pair(handler.target, "code starts")}) {
    if (LLVM_LIKELY(context.decoder.is_boundary(offset)))
      continue;
    context.offset = instruction_around(context, offset);
    Fault fault =
        context
            .fail(Rule::HandlerOffset, "a handler's {0} at {1}, the middle of an instruction", what, offset)
            .help("update the exception table when the code changes");
    return context.in_table(fault, "exception_table", index,
                            context.code().bytes.end() + 2 + Handler::size * index);
  }
  context.offset = handler.target;
  return {};
}

Fault reject_catch_type(MethodContext &context, size_t index) {
  Type caught = context.caught_type(context.code().handler(index));
  Fault fault = context.fail(Rule::CatchType, "the handler catches `{0}`, which is not a `Throwable`", caught)
                    .help("catch a subclass of `Throwable`, and test for anything else with `instanceof`");
  fault.finding().target = caught.name().str();
  return fault;
}

} // namespace classlint
