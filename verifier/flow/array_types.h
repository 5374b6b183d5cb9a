// Taking array types apart, and putting them together.
#pragma once

#include "verifier/base/symbol_table.h"
#include "verifier/base/type.h"

namespace classlint {

/// 0 for a class.
inline size_t dimensions_of(Symbol name) {
  return name.text().size() - name.text().ltrim('[').size();
}

/// What an array holds. `boolean` to `short` give `Int`.
Type component_of(Type array, Interner &interner);
/// The class under all of an array's dimensions, or a class itself. An array of primitives gives `Object`.
Symbol element_class_of(Symbol name, Interner &interner);
/// `dimensions` more dimensions on a class or array.
Type array_of(Symbol element, size_t dimensions, Interner &interner);

/// Takes a dimension off both, for as long as both are arrays of references. Subtyping stays the same.
void drop_shared_dimensions(Symbol &one, Symbol &other, Interner &interner);

/// Whether every array implements it.
inline bool is_array_interface(Symbol name) {
  return name == known::cloneable || name == known::serializable;
}

inline bool is_array_of_references(Symbol name) {
  StringRef text = name.text();
  return text.size() > 2 && text[0] == '[' && (text[1] == 'L' || text[1] == '[');
}

} // namespace classlint
