// Handlers with which code expects a linkage error, as it does around an optional dependency.
#pragma once

#include "verifier/classfile/class_file.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

/// Makes an instruction's finding a note if a handler around it names `thrown`, or a superclass of that up
/// to `LinkageError`. `Error`, `Throwable` and `finally` catch it too, but show no sign that it is expected.
void weigh_guards(Finding &finding, JvmError thrown, const ClassFile &file, const Method &method);

/// For a class that the verifier cannot load: says why a guard in the finding's method does not help.
class FutileGuards {
public:
  explicit FutileGuards(const ClassFile &file) : file_(file) {}

  void explain(Finding &finding);

private:
  const ClassFile &file_;
  std::optional<llvm::StringMap<const Method *>> guarded_methods_;
};

} // namespace classlint
