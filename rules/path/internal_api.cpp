#include "rules/analysis/platform_uses.h"

namespace classlint {
namespace {

void check_internal_api(ClassView &view) {
  auto objection = [](PlatformUse use) {
    return is_internal(*use.holder) ? std::optional(PlatformUse{use.holder}) : std::nullopt;
  };
  report_platform_uses(view, objection, [&](PlatformUse use) {
    return view.report("`{0}` is internal to the JDK, and may change in any release", spell(use.holder->name))
        .help("use a supported API; `jdeps --jdk-internals` suggests one");
  });
}

} // namespace

template <>
Lint lint<Rule::InternalApi>() {
  return {.check_class = check_internal_api};
}

} // namespace classlint
