#include "rules/lint/lint.h"

namespace classlint {
namespace {

void check_fallback(ClassView &view) {
  const ClassFile *file = view.verified.fell_back ? view.file() : nullptr;
  if (!file)
    return;
  ClassHierarchy hierarchy(view.worker.linker, view.type);
  for (const Method &method : file->methods) {
    if (!method.has_code())
      continue;
    std::vector<Finding> faults = view.worker.verifier.trace(
        *file, method, Algorithm::TypeChecking, view.worker.linker.release(), hierarchy, nullptr);
    if (faults.empty() || faults.back().rule == Rule::VerifierNeedsClass)
      continue;
    place(
        view.report("the class fails the stack map check, and verifies only by the fall-back of version 50"),
        *file, method, faults.back().offset)
        .note("{0}", faults.back().message)
        .help("compute the frames, for instance with ASM's `COMPUTE_FRAMES`, or write class version 49");
    return;
  }
}

} // namespace

template <>
Lint lint<Rule::StackMapFallback>() {
  return {.check_class = check_fallback};
}

} // namespace classlint
