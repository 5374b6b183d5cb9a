#include "rules/lint/lint.h"
#include "verifier/bytecode/instruction.h"

namespace classlint {
namespace {

bool is_own_final_field(const Class &type, MemberRef target) {
  const Member *field = target.owner == type.name ? type.fields.find(target.signature) : nullptr;
  // Up to 2.12, scalac sets an object's instance in its constructor.
  return field && field->flags.has(acc::Final) && field->signature.name.text() != "MODULE$";
}

void check_late_final_writes(ClassView &view) {
  constexpr UseSet late_writes = PutField | PutStatic;
  auto is_late_write = [&](const Reference &reference) {
    return (reference.uses & late_writes) && is_own_final_field(view.type, reference.member());
  };
  bool has_any = view.type.summary->major < since::final_only_in_initializer &&
                 llvm::any_of(view.references, is_late_write);
  const ClassFile *file = has_any ? view.file() : nullptr;
  if (!file)
    return;
  for (const Method &method : file->methods) {
    for_each_instruction(method.code.bytes, [&](Instruction instruction) {
      if (!(use_of(instruction.prefix(), method.signature.name) & late_writes) ||
          file->pool.tag(instruction.constant()) != Tag::Fieldref)
        return;
      if (MemberRef field = file->pool.member(instruction.constant()); is_own_final_field(view.type, field))
        about(place(view.report("the final field `{0}` is assigned outside its initialiser", spell(field)),
                    *file, method, instruction.offset()),
              target_key(field))
            .help("make the field not final; from class version {0} this throws `IllegalAccessError`",
                  since::final_only_in_initializer);
    });
  }
}

} // namespace

template <>
Lint lint<Rule::LateFinalWrite>() {
  return {.check_class = check_late_final_writes};
}

} // namespace classlint
