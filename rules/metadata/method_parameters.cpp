// What `Executable.getParameters` requires of `MethodParameters` (JVMS 4.7.24).
#include "rules/analysis/declarations.h"

namespace classlint {
namespace {

/// A clause, or nothing if the attribute is sound. Its length has been checked.
std::string parameters_objection(const Method &method, const ConstantPool &pool) {
  constexpr uint16_t mandated = 0x8000, legal_flags = acc::Final | acc::Synthetic | mandated;
  ByteReader in(method.attributes.find(pool, AttributeKind::MethodParameters));
  size_t listed = in.u1(), declared = parameter_count(method.signature.descriptor);
  if (listed != declared)
    return format("lists {0}, but the method has {1}", count_of(listed, "parameter"), declared);
  for (size_t number = 1; number <= listed; ++number) {
    uint16_t name = in.u2(), flags = in.u2();
    if (name != 0 && pool.tag(name) != Tag::Utf8)
      return format("gives {0} as the name of parameter {1}", pool.describe(name), number);
    auto is_illegal = [](char c) { return c == '.' || c == ';' || c == '[' || c == '/'; };
    // Most are also the names of local variables, which the parser has judged by the same rule.
    bool is_judged = name == 0 || (pool[name].grammars & 1U << static_cast<unsigned>(Grammar::FieldName));
    if (!is_judged && (pool.utf8(name).empty() || llvm::any_of(pool.utf8(name), is_illegal)))
      return format("gives parameter {0} the illegal name `{1}`", number, pool.utf8(name));
    if (flags & ~legal_flags)
      return format("gives parameter {0} the illegal flags {1:X4}", number, flags);
  }
  return "";
}

void check_method_parameters(FileView &view) {
  for (const Method &method : view.file.methods)
    if (method.attributes.has(AttributeKind::MethodParameters))
      if (std::string objection = parameters_objection(method, view.file.pool); !objection.empty())
        place(view.report("`MethodParameters` {0}", objection), view.file, method)
            .help("list every parameter of the descriptor, synthetic ones too, or drop the attribute");
}

} // namespace

template <>
Lint lint<Rule::MethodParameters>() {
  return {.check_file = check_method_parameters};
}

} // namespace classlint
