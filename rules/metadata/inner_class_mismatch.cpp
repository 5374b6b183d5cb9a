#include "rules/analysis/relatives.h"

namespace classlint {
namespace {

/// HotSpot makes this check when reflection asks for the declaring or enclosing class.
void check_own_entry(ClassView &view, const Nesting &nesting) {
  bool is_member = nesting.kind == Nesting::Kind::Member;
  const Class *outer = nesting.kind != Nesting::Kind::TopLevel && nesting.outer()
                           ? relative_named(view, nesting.outer())
                           : nullptr;
  if (!outer)
    return;
  if (outer == &view.type) {
    view.report("the class is its own outer class").help("name the class around it");
    return;
  }
  const Nesting &around = view.knowledge.nesting_of(*outer);
  if (!lists(is_member ? around.members : around.locals, view.type.name) &&
      !is_left_behind(view.type, *outer))
    about(view.report("the class says that it is {0} `{1}`, whose `InnerClasses` does not",
                      is_member ? "a member of" : "local to", spell(outer->name)),
          outer->name.text())
        .help(rebuild_together);
}

void check_inner_classes(ClassView &view) {
  if (view.facts.nesting && !view.facts.nesting->may_be_inlined)
    check_own_entry(view, *view.facts.nesting);
}

} // namespace

template <>
Lint lint<Rule::InnerClassMismatch>() {
  return {.check_class = check_inner_classes, .needs_nesting = true};
}

} // namespace classlint
