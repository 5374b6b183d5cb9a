// What reflection and serialization expect of a record (JLS 8.10).
#include "rules/lint/lint.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

llvm::StringSet<> instance_members(const MemberTable &table) {
  llvm::StringSet<> keys;
  for (const Member &member : table.all())
    if (!member.flags.has(acc::Static))
      keys.insert(format("{0}.{1}", member.signature.name, member.signature.descriptor));
  return keys;
}

void check_components(FileView &view) {
  const ClassFile &file = view.file;
  const char *help = "rename or remove a component's field, accessor and entry in `Record` together";
  llvm::StringSet<> methods = instance_members(file.method_table);
  std::string constructor = "<init>.(";
  for (const Field &component : file.components) {
    Signature signature = component.signature;
    constructor += signature.descriptor.text();
    const Member *field = file.field_table.find(signature);
    const char *lacked = !methods.contains(format("{0}.(){1}", signature.name, signature.descriptor))
                             ? "accessor"
                         : !field || field->flags.has(acc::Static) ? "field"
                                                                   : nullptr;
    if (lacked)
      about(view.report("the record component `{0}` has no {1}", spell(signature), lacked),
            target_key({file.name, signature}))
          .help(help);
  }
  if (!methods.contains(constructor + ")V"))
    view.report("the record has no constructor that takes its components").help(help);
}

void check_record(FileView &view) {
  const ClassFile &file = view.file;
  bool has_components = file.attributes.has(AttributeKind::Record);
  bool extends_record = file.super && file.super.text() == "java/lang/Record";
  if (has_components && extends_record && file.flags.has(acc::Final))
    check_components(view);
  else if (has_components)
    view.report("the class has a `Record` attribute but {0}, so it is no record",
                extends_record ? "is not final" : "does not extend `Record`")
        .help("make it a final subclass of `java.lang.Record`, or drop the attribute");
  else if (extends_record)
    view.report(
            "the class extends `Record` but has no `Record` attribute that the JVM reads, so it is no record")
        .help("keep the attribute, and a class version of {0} or more", since::records);
}

} // namespace

template <>
Lint lint<Rule::RecordMismatch>() {
  return {.check_file = check_record};
}

} // namespace classlint
