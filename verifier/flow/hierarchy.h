// All that the verifier knows of other classes.
#pragma once

#include "verifier/base/symbol.h"
#include "verifier/classfile/access_flags.h"

namespace classlint {

struct LoadedClass {
  const LoadedClass *superclass = nullptr;
  Symbol name;
  AccessFlags flags;
  uint16_t depth = 0; ///< How many superclasses it has.
  /// A superclass is absent but taken to exist. `Object` stands in for it and for all above it.
  bool has_assumed_superclass = false;

  bool is_interface() const { return flags.has(acc::Interface); }

  /// This class, or its superclass at that depth.
  const LoadedClass &ancestor_at(unsigned wanted) const {
    const LoadedClass *ancestor = this;
    while (ancestor->depth > wanted)
      ancestor = ancestor->superclass;
    return *ancestor;
  }
  /// A class extends itself.
  bool extends(const LoadedClass &other) const { return &ancestor_at(other.depth) == &other; }
  /// It extends the other, or could through an assumed superclass.
  bool may_extend(const LoadedClass &other) const {
    return extends(other) ||
           (has_assumed_superclass && !other.flags.has(acc::Final) && !other.extends(*this));
  }

  const LoadedClass *superclass_named(Symbol wanted) const {
    const LoadedClass *ancestor = superclass;
    while (ancestor && ancestor->name != wanted)
      ancestor = ancestor->superclass;
    return ancestor;
  }
};

/// Other classes, as the class being verified sees them.
class Hierarchy {
public:
  virtual ~Hierarchy() = default;

  /// The class being verified, or null if it cannot be loaded.
  virtual const LoadedClass *current() = 0;
  /// Null if loading fails.
  virtual const LoadedClass *load(Symbol name) = 0;
  /// Whether the member, looked up from `owner`, is protected and declared in another run-time package.
  /// An interface's field can hide one, unless `classes_only`.
  virtual bool is_foreign_protected(const LoadedClass &owner, Signature member, bool classes_only) = 0;
};

} // namespace classlint
