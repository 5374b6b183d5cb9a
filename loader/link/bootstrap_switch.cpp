// The linkage requirements of `java.lang.runtime.SwitchBootstraps`.
#include "loader/link/bootstrap_methods.h"

namespace classlint {

Status check_switch(const DynamicSite &site, Resolver &resolver) {
  constexpr JavaType int_type{'I', {}};
  MethodType type(site.descriptor());
  // Patterns on primitives are a preview feature.
  bool allows_primitives =
      resolver.has(Quirk::PrimitivePatternsInPreview) && resolver.linker().release().enables_preview();
  bool is_enum_switch = site.bootstrap.constant.signature.name.text() == "enumSwitch";
  if (type.parameters.size() != 2 || type.parameters[1] != int_type || type.result != int_type ||
      (type.parameters[0].primitive && !resolver.has(Quirk::PrimitivePatternsInPreview)) ||
      (!is_enum_switch && type.parameters[0].name != known::object &&
       resolver.has(Quirk::SelectorMustBeObject)))
    return resolver
        .fail(Rule::SwitchLabels, "a switch's call site cannot have the type `{0} {1}`", spell(type.result),
              spell(type.parameters))
        .help("take the selector and the `int` index to start from, and return `int`");
  JavaType selector = type.parameters[0];
  if (const Class *selected = JavaTypes(resolver).class_of(selector);
      is_enum_switch && (!selected || !selected->flags.has(acc::Enum) || !selected->superclass ||
                         selected->superclass->name.text() != "java/lang/Enum"))
    return resolver
        .fail(Rule::SwitchLabels, "`enumSwitch` selects on `{0}`, which is not an enum", spell(selector))
        .help("use `typeSwitch`, or run with the version of `{0}` that this was compiled against",
              spell(selector));

  for (size_t i = 0; i < site.arguments.size(); ++i) {
    const Reference &label = site.arguments[i];
    bool is_legal = label.tag == Tag::String || label.tag == Tag::Dynamic;
    if (is_enum_switch)
      is_legal |= label.tag == Tag::Class && label.owner == selector.name;
    else
      is_legal |= label.tag == Tag::Class || label.tag == Tag::Integer ||
                  (allows_primitives && label.tag <= Tag::Double);
    if (!is_legal)
      return resolver
          .fail(Rule::SwitchLabels, "label {0} of the switch, a constant of kind {1}, cannot match", i + 1,
                name_of(label.tag))
          .help(is_enum_switch ? "use a constant's name, or the enum's own class"
                               : "use a Class, String, Integer or EnumDesc");
  }
  return {};
}

} // namespace classlint
