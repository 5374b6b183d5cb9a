#include "rules/lint/lint.h"

namespace classlint {
namespace {

void check_shadowed_by_platform(PathView &view) {
  const Platform &platform = *view.program.platform;
  for (const Entry *input : view.program.class_path.inputs()) {
    // Where a module has the package, `hidden-class` says so.
    if (view.classes[input->input] || input->name.empty() || platform.find_package(package_of(input->name)))
      continue;
    if (std::optional<PlatformClass> own = platform.find(input->name); own && !own->is_guess)
      on_input(view.report("`{0}` is never loaded, as the JDK has a class of that name",
                           java_class_name(input->name)),
               *input)
          .help("drop this copy, or move it to a package of your own");
  }
}

} // namespace

template <>
Lint lint<Rule::ShadowedClass>() {
  return {.check_path = check_shadowed_by_platform};
}

} // namespace classlint
