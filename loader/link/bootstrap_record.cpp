// The linkage requirements of `java.lang.runtime.ObjectMethods`.
#include "loader/link/bootstrap_methods.h"

#include "verifier/base/text.h"

namespace classlint {

Status check_object_methods(const DynamicSite &site, Resolver &resolver) {
  JavaType record = JavaType::of(site.arguments[0].owner);
  StringRef name = site.name().text();
  MethodType wanted;
  wanted.parameters = {record};
  if (name == "equals") {
    wanted.parameters.push_back(JavaType::of(known::object));
    wanted.result = {'Z', {}};
  } else if (name == "hashCode") {
    wanted.result = {'I', {}};
  } else if (name == "toString") {
    wanted.result = JavaType::of(known::string);
  } else {
    return resolver.fail(Rule::ObjectMethods, "`ObjectMethods` cannot make a method named `{0}`", name)
        .help("name the call site `equals`, `hashCode` or `toString`");
  }
  if (MethodType type(site.descriptor());
      site.constant.tag == Tag::InvokeDynamic &&
      (type.parameters != wanted.parameters || type.result != wanted.result))
    return resolver
        .fail(Rule::ObjectMethods, "a record's `{0}` cannot have the type `{1} {2}`", name,
              spell(type.result), spell(type.parameters))
        .help("give the call site the type `{0} {1}`", spell(wanted.result), spell(wanted.parameters));

  // As `String.split` counts them.
  StringRef names = site.arguments[1].signature.name.text().rtrim(';');
  size_t name_count = names.empty() ? 0 : names.count(';') + 1, getter_count = site.arguments.size() - 2;
  if (name == "toString" && name_count != getter_count)
    return resolver
        .fail(Rule::ObjectMethods, "`toString` gets {0} for {1}", count_of(name_count, "name"),
              count_of(getter_count, "getter"))
        .help("list one name for each getter, separated by `;`");
  for (const ResolvedHandle &getter : site.handles)
    if (MethodType type(getter.constant);
        type.parameters.size() != 1 || type.parameters[0] != record || type.result.is_void())
      return resolver
          .fail(Rule::ObjectMethods, "`{0}` is not a getter of `{1}`", spell(getter.constant.member()),
                spell(record))
          .help("pass a REF_getField handle for each of the record's own fields");
  return {};
}

} // namespace classlint
