#include "rules/lint/lint.h"

namespace classlint {
namespace {

void check_huge_methods(FileView &view) {
  constexpr size_t jit_limit = 8000; // HotSpot's HugeMethodLimit.
  if (view.file.bytes.size() <= jit_limit)
    return;
  for (const Method &method : view.file.methods)
    if (size_t size = method.code.bytes.size(); size > jit_limit && method.signature.name != known::clinit)
      place(view.report("the method has more than {0} bytes of code, so HotSpot only ever interprets it",
                        jit_limit),
            view.file, method)
          .note("it has {0} bytes", size)
          .help("if it runs often, split it into smaller methods");
}

} // namespace

template <>
Lint lint<Rule::HugeMethod>() {
  return {.check_file = check_huge_methods};
}

} // namespace classlint
