// The linkage requirements of `java.lang.invoke.StringConcatFactory`.
#include "loader/link/bootstrap_methods.h"

#include "verifier/base/text.h"
#include "verifier/base/type.h"

namespace classlint {

Status check_string_concat(const DynamicSite &site, Resolver &resolver) {
  constexpr size_t max_slots = 200;
  MethodType type(site.descriptor());
  if (site.bootstrap.target.has(acc::Varargs)) {
    StringRef recipe = site.arguments.front().signature.name.text();
    if (size_t wanted = recipe.count('\1'); wanted != type.parameters.size())
      return resolver
          .fail(Rule::StringConcat, "the recipe has places for {0}, but the call site passes {1}",
                count_of(wanted, "argument"), type.parameters.size())
          .help(
              "write one U+0001 for each argument; pass text that has U+0001 or U+0002 itself as a constant");
    if (size_t wanted = recipe.count('\2'); wanted != site.arguments.size() - 1)
      return resolver
          .fail(Rule::StringConcat, "the recipe has places for {0}, but gets {1}",
                count_of(wanted, "constant"), site.arguments.size() - 1)
          .help("write one U+0002 for each bootstrap argument after the recipe");
  }
  if (size_t slots = parameter_slots(site.descriptor()).size(); slots > max_slots)
    return resolver
        .fail(Rule::StringConcat, "the concatenation's arguments take {0} slots, and at most 200 are allowed",
              slots)
        .help("concatenate in several steps");
  if (!JavaTypes(resolver).is_subtype(JavaType::of(known::string), type.result))
    return resolver
        .fail(Rule::StringConcat, "the concatenation is to return `{0}`, which a `String` is not",
              spell(type.result))
        .help("end the call site's descriptor with `)Ljava/lang/String;`");
  return {};
}

} // namespace classlint
