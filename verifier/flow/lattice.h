// The order and the joins of types under inference (JVMS 4.10.2.2), as in HotSpot's older verifier.
#pragma once

#include "verifier/flow/array_types.h"
#include "verifier/flow/hierarchy.h"

namespace classlint {

class Lattice {
public:
  /// Gives null, and reports it, if the class cannot be loaded. The lattice goes on as if it fitted.
  using Load = function_ref<const LoadedClass *(Symbol)>;

  Lattice(Interner &interner, Load load, bool booleans_are_bytes = false)
      : interner_(interner), load_(load), booleans_are_bytes_(booleans_are_bytes) {}

  bool is_assignable(Type value, Type target) {
    return value == target || combine(value, target, true) == target;
  }
  /// `Top` if the two have nothing in common. The order of the arguments decides only which is loaded first.
  Type join(Type value, Type target) { return value == target ? value : combine(value, target, false); }

private:
  Type combine(Type value, Type target, bool assigning);
  Type combine_arrays(Symbol value, Symbol target, bool assigning);
  Symbol combine_classes(Symbol value, Symbol target, bool assigning);

  Interner &interner_;
  Load load_;
  bool booleans_are_bytes_;
};

} // namespace classlint
