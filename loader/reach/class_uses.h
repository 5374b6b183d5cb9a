// What each method of a class uses, kept so that the file is read only once.
#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

/// Where a constant leads.
struct Target {
  Reference reference;
  const Class *owner = nullptr; ///< The class that it names, if any.
  /// For a call that has only one callee: its class, and its index there.
  const Class *holder = nullptr;
  uint32_t method = 0;
  bool is_dispatched = false; ///< It may call any instance method of its signature.
};

struct ClassUses {
  /// Each constant once. A string that names a class stands as that class's constant.
  llvm::MutableArrayRef<Target> targets;
  /// For each method in file order: indexes into `targets`.
  ArrayRef<ArrayRef<uint16_t>> by_method;
  ArrayRef<BootstrapCall> bootstraps;
  /// The methods with annotations that a framework could find them by.
  ArrayRef<uint16_t> annotated;
};

inline bool is_dispatched(const Member &method) {
  return !method.flags.has(acc::Static | acc::Private) && !method.is_initializer();
}

/// An array stands for the class of its elements.
const Class &load_element(Symbol name, Loader &loader, Linker &linker);
Target target_of(const Reference &reference, Loader &loader, Linker &linker);
ClassUses gather_uses(const ClassFile &file, Loader &loader, Linker &linker, Arena &arena);

} // namespace classlint
