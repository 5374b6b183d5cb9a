// What the JVMS forbids and HotSpot lets pass.
#include "rules/lint/lint.h"
#include "verifier/bytecode/instruction.h"
#include "verifier/classfile/modified_utf8.h"

#include <llvm/ADT/SmallBitVector.h>
#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

void check_overlong_text(FileView &view) {
  const ConstantPool &pool = view.file.pool;
  for (uint32_t index = 1; index < pool.size(); ++index)
    if (pool.tag(index) == Tag::Utf8 && find_malformed_utf8(pool.utf8(index), false))
      view.report("constant #{0} spells a character with more bytes than it needs, which JVMS 4.4.7 forbids",
                  index)
          .help("write the shortest form; HotSpot requires it from class version {0}", since::shortest_utf8);
}

void check_old_method_flags(FileView &view, const Method &method) {
  // Before Java 5 the other bits had no meaning.
  uint16_t meaningful = view.file.major < since::java5 ? ~(acc::Bridge | acc::Varargs | acc::Synthetic) : ~0;
  AccessFlags flags{static_cast<uint16_t>(method.flags.bits & meaningful)};
  static const Release strictest;
  if (FlagsFault fault =
          check_method_flags(flags, view.file.is_interface(), method.signature.name == known::init,
                             std::max(view.file.major, since::java5), strictest))
    place(view.report("the method has flags that JVMS 4.6 forbids on {0}", fault.reason), view.file, method)
        .help("clear {0}", llvm::join(flag_names(fault.forbidden, FlagsOf::Method), " or "));
}

/// The stack-map checker does this itself.
void check_variable_ranges(FileView &view, const Method &method) {
  Bytes code = method.code.bytes;
  llvm::SmallBitVector is_boundary(code.size() + 1);
  for_each_instruction(code, [&](Instruction instruction) { is_boundary.set(instruction.offset()); });
  is_boundary.set(code.size());
  for (Bytes table : view.file.local_tables_of(method.code)) {
    for (size_t at = 0; at < table.size(); at += LocalVariable::size) {
      LocalVariable variable = LocalVariable::at(&table[at]);
      if (is_boundary[variable.start] && is_boundary[variable.start + variable.length])
        continue;
      place(view.report("the variable `{0}` starts or ends inside an instruction, which JVMS 4.7.13 forbids",
                        view.file.pool.utf8(variable.name)),
            view.file, method)
          .help("update `LocalVariableTable` when the code changes; HotSpot checks it from class version {0}",
                since::stack_maps);
      return;
    }
  }
}

void check_specification(FileView &view) {
  const ClassFile &file = view.file;
  if (file.major < since::shortest_utf8)
    check_overlong_text(view);
  if (uint16_t index = file.initializer_of_interface)
    view.report("an InterfaceMethodref names `{0}`, which JVMS 4.4.2 does not provide for",
                file.pool.signature(index).name)
        .help("remove constant #{0}", index);
  bool has_lax_flags = file.major < since::java5 || view.release.has(Quirk::LaxVisibility);
  for (const Method &method : file.methods) {
    if (has_lax_flags && method.signature.name != known::clinit)
      check_old_method_flags(view, method);
    if (file.major < since::stack_maps && method.code.local_table_count > 0)
      check_variable_ranges(view, method);
    if (Bytes frames = method.code.stack_map; frames.size() > 2 && u2_at(frames.data()) == 0)
      place(view.report("`StackMapTable` has no frames but goes on, which JVMS 4.7.4 forbids"), file, method)
          .help("write the number of frames; releases before 25 refuse the class");
  }
}

} // namespace

template <>
Lint lint<Rule::SpecViolation>() {
  return {.check_file = check_specification};
}

} // namespace classlint
