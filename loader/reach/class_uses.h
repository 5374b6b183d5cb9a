// What each method of a class uses, kept so that the file is read only once.
#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

struct ClassUses {
  /// Each constant once. A string that names a class stands as that class's constant.
  llvm::MutableArrayRef<Reference> references;
  /// For each method in file order: indexes into `references`.
  ArrayRef<ArrayRef<uint16_t>> by_method;
  ArrayRef<BootstrapCall> bootstraps;
  /// The methods with annotations that a framework could find them by.
  ArrayRef<uint16_t> annotated;
};

ClassUses gather_uses(const ClassFile &file, Loader &loader, Interner &interner, Arena &arena);

} // namespace classlint
