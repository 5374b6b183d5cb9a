#include "verifier/flow/lattice.h"

namespace classlint {
namespace {

/// A class or array as dimensions over a class. `int[]` counts as `Object`, and `int[][]` as `Object[]`.
struct ArrayShape {
  size_t dimensions;
  Symbol element;

  ArrayShape(Symbol name, Interner &interner)
      : dimensions(dimensions_of(name)), element(element_class_of(name, interner)) {
    if (dimensions > 0 && !ends_with(name.text(), ";"))
      --dimensions;
  }
};

} // namespace

Type Lattice::combine(Type value, Type target, bool assigning) {
  if (!value.is_object() || !target.is_object())
    return Type::Top;
  if (value == Type::Null || target == Type::Null)
    return value == Type::Null ? target : value;
  if (target == Type(known::object) || (value == Type(known::object) && target.is_array()))
    return Type(known::object);
  if (value.is_array() || target.is_array())
    return combine_arrays(value.name(), target.name(), assigning);
  return Type(combine_classes(value.name(), target.name(), assigning));
}

Type Lattice::combine_arrays(Symbol value, Symbol target, bool assigning) {
  if (is_array_interface(target) || is_array_interface(value))
    return Type(is_array_interface(target) ? target : value);
  auto has_small_elements = [](StringRef name) { return ends_with(name, "[B") || ends_with(name, "[Z"); };
  if (booleans_are_bytes_ && value.text().size() == target.text().size() &&
      has_small_elements(value.text()) && has_small_elements(target.text()))
    return Type(target);
  ArrayShape one(value, interner_), other(target, interner_);
  if (one.dimensions == other.dimensions)
    return array_of(combine_classes(one.element, other.element, assigning), one.dimensions, interner_);
  const ArrayShape &flatter = one.dimensions < other.dimensions ? one : other;
  return array_of(is_array_interface(flatter.element) ? flatter.element : known::object, flatter.dimensions,
                  interner_);
}

Symbol Lattice::combine_classes(Symbol value, Symbol target, bool assigning) {
  if (value == target || target == known::object)
    return target;
  if (value == known::object && !assigning)
    return value;
  const LoadedClass *right = load_(target);
  if (!right || right->is_interface())
    return !right || assigning ? target : known::object;
  const LoadedClass *left = load_(value);
  if (!left)
    return assigning ? target : value;
  if (assigning && left->has_assumed_superclass && left->may_extend(*right))
    return target;
  // What they share above an assumed superclass is unknown, so the one that may fit anything stands in.
  Symbol unrelated = assigning                       ? known::object
                     : right->has_assumed_superclass ? target
                     : left->has_assumed_superclass  ? value
                                                     : known::object;
  right = &right->ancestor_at(left->depth);
  left = &left->ancestor_at(right->depth);
  while (left != right) {
    left = left->superclass;
    right = right->superclass;
  }
  return left->superclass ? left->name : unrelated;
}

} // namespace classlint
