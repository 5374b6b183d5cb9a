#include "rules/lint/lint.h"

namespace classlint {
namespace {

void check_code_limit(FileView &view) {
  constexpr size_t limit = UINT16_MAX, threshold = limit - limit / 10;
  if (view.file.bytes.size() <= threshold)
    return;
  for (const Method &method : view.file.methods)
    if (size_t size = method.code.bytes.size(); size > threshold)
      place(view.report("the method is within a tenth of the limit of {0} bytes of code", limit), view.file,
            method)
          .note("it has {0} bytes, so an agent can add only {1}", size, limit - size)
          .help("split it into smaller methods, or load its data from a resource");
}

} // namespace

template <>
Lint lint<Rule::NearCodeLimit>() {
  return {.check_file = check_code_limit};
}

} // namespace classlint
