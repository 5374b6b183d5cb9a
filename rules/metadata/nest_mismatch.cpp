// JVMS 5.4.4: a nest holds only where the member and the host name each other.
#include "rules/analysis/relatives.h"

namespace classlint {
namespace {

void check_nest(ClassView &view) {
  const ClassSummary &own = *view.type.summary;
  if (const Class *host =
          own.nest_host && own.nest_host != own.name ? relative_named(view, own.nest_host) : nullptr) {
    const char *trouble = !lists(host->summary->nest_members, own.name) ? "does not list it"
                          : host->package != view.type.package          ? "is in another package"
                                                                        : nullptr;
    if (trouble && !is_left_behind(view.type, *host))
      about(view.report("the class names `{0}` as its nest host, which {1}", spell(host->name), trouble),
            host->name.text())
          .help(rebuild_together);
  }
  auto disowns = [&](Symbol name) {
    const Class *member = name != own.name ? relative_named(view, name) : nullptr;
    return member && member->summary->nest_host != own.name;
  };
  for (Symbol name : names_where(own.nest_members, disowns))
    about(view.report("`NestMembers` lists `{0}`, which does not name this class as its host", spell(name)),
          name.text())
        .help(rebuild_together);
}

} // namespace

template <>
Lint lint<Rule::NestMismatch>() {
  return {.check_class = check_nest};
}

} // namespace classlint
