#include "rules/analysis/relatives.h"

namespace classlint {
namespace {

void check_permitted_subclasses(ClassView &view) {
  Symbol sealed = view.type.name;
  auto is_stranger = [&](Symbol name) {
    const Class *permitted = relative_named(view, name);
    return permitted && permitted->summary->super != sealed &&
           !llvm::is_contained(permitted->summary->interfaces, sealed);
  };
  for (Symbol name : names_where(view.type.summary->permitted_subclasses, is_stranger))
    about(view.report("the sealed class permits `{0}`, which is not its direct subtype", spell(name)),
          name.text())
        .help(rebuild_together);
}

} // namespace

template <>
Lint lint<Rule::PermitsMismatch>() {
  return {.check_class = check_permitted_subclasses};
}

} // namespace classlint
