#include "rules/analysis/relatives.h"

namespace classlint {
namespace {

void check_enclosing_method(ClassView &view) {
  const Nesting *nesting = view.facts.nesting;
  // Reflection takes a class initialiser for no method at all.
  if (!nesting || nesting->may_be_inlined || !nesting->enclosing_method.name ||
      nesting->enclosing_method.name == known::clinit)
    return;
  MemberRef method{nesting->enclosing, nesting->enclosing_method};
  if (const Class *outer = relative_named(view, method.owner);
      outer && !outer->methods.find(method.signature) && !is_left_behind(view.type, *outer))
    about(view.report("`EnclosingMethod` names `{0}`, which does not exist", spell(method)),
          target_key(method))
        .help("a tool that renames, inlines or removes a method must update the classes declared in it");
}

} // namespace

template <>
Lint lint<Rule::EnclosingMethodMismatch>() {
  return {.check_class = check_enclosing_method, .needs_nesting = true};
}

} // namespace classlint
