#include "verifier/flow/array_types.h"

#include <llvm/ADT/SmallString.h>

namespace classlint {

Type component_of(Type array, Interner &interner) {
  return value_type(interner.intern(array.name().text().drop_front()));
}

Symbol element_class_of(Symbol name, Interner &interner) {
  if (!name.starts_with('['))
    return name;
  StringRef element = name.text().ltrim('[');
  return element.consume_front("L") && element.consume_back(";") ? interner.intern(element) : known::object;
}

Type array_of(Symbol element, size_t dimensions, Interner &interner) {
  if (dimensions == 0)
    return Type(element);
  llvm::SmallString<128> name;
  name.append(dimensions, '[');
  if (element.starts_with('['))
    name += element.text();
  else
    name.append({"L", element.text(), ";"});
  return Type(interner.intern(name));
}

void drop_shared_dimensions(Symbol &one, Symbol &other, Interner &interner) {
  while (one.starts_with('[') && other.starts_with('[')) {
    Type in_one = component_of(Type(one), interner), in_other = component_of(Type(other), interner);
    if (!in_one.has_name() || !in_other.has_name())
      return;
    one = in_one.name();
    other = in_other.name();
  }
}

} // namespace classlint
