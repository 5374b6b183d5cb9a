#include "loader/link/java_type.h"

#include "verifier/base/text.h"
#include "verifier/flow/array_types.h"

namespace classlint {
namespace {

struct Wrapper {
  char primitive;
  llvm::StringLiteral name;
};
constexpr Wrapper wrappers[] = {
    {'Z', "java/lang/Boolean"},   {'B', "java/lang/Byte"},    {'S', "java/lang/Short"},
    {'C', "java/lang/Character"}, {'I', "java/lang/Integer"}, {'J', "java/lang/Long"},
    {'F', "java/lang/Float"},     {'D', "java/lang/Double"},  {'V', "java/lang/Void"}};

} // namespace

MethodType::MethodType(Symbol descriptor) {
  StringRef text = descriptor.text();
  size_t at = 1;
  for (Type slot : parameter_slots(descriptor)) {
    if (slot.has_name()) {
      parameters.push_back(JavaType::of(slot.name()));
      at += slot.name().text().size() + (text[at] == 'L' ? 2 : 0);
    } else if (!slot.is_high_half()) {
      parameters.push_back({text[at++], {}});
    }
  }
  Type value = value_type(descriptor);
  result = value.has_name() ? JavaType::of(value.name()) : JavaType{text.back(), {}};
}

MethodType::MethodType(const Reference &handle) : MethodType(handle.signature.descriptor) {
  HandleKind kind = handle.handle;
  if (kind == HandleKind::PutField || kind == HandleKind::PutStatic)
    parameters.push_back(std::exchange(result, {'V', {}}));
  if (kind == HandleKind::NewInvokeSpecial)
    result = JavaType::of(handle.owner);
  else if (kind != HandleKind::GetStatic && kind != HandleKind::PutStatic && kind != HandleKind::InvokeStatic)
    parameters.insert(parameters.begin(), JavaType::of(handle.owner));
}

std::string spell(JavaType type) {
  return type.primitive ? java_type({&type.primitive, 1}) : spell(type.name);
}

std::string spell(ArrayRef<JavaType> parameters) {
  std::string list;
  for (JavaType parameter : parameters)
    list += (list.empty() ? "" : ", ") + spell(parameter);
  return "(" + list + ")";
}

bool widens(char from, char to) {
  constexpr llvm::StringLiteral order = "BSIJFD";
  size_t rank = from == 'C' ? 1 : order.find(from);
  return from == to || (order.contains(to) && rank < order.find(to));
}

char unboxed(JavaType type) {
  for (const Wrapper &wrapper : wrappers)
    if (!type.primitive && wrapper.name == type.name.text())
      return wrapper.primitive;
  return 0;
}

JavaType JavaTypes::boxed(JavaType type) {
  for (const Wrapper &wrapper : wrappers)
    if (wrapper.primitive == type.primitive)
      return named(wrapper.name);
  return type;
}

const Class *JavaTypes::class_of(JavaType type) {
  if (type.primitive || type.name.starts_with('['))
    return nullptr;
  const Class &loaded = resolver_.load(type.name);
  return loaded.is_loaded ? &loaded : nullptr;
}

bool JavaTypes::is_subtype(JavaType from, JavaType to) {
  if (from == to || from.primitive || to.primitive)
    return from == to;
  drop_shared_dimensions(from.name, to.name, resolver_.linker().interner());
  if (to.name == known::object)
    return true;
  if (from.name.starts_with('[') || to.name.starts_with('['))
    return is_array_interface(to.name);
  const Class *subtype = class_of(from), *supertype = class_of(to);
  return !subtype || !supertype || subtype->is_subtype_of(*supertype) ||
         (supertype->is_interface() ? subtype->has_assumed_supertype : subtype->may_extend(*supertype));
}

} // namespace classlint
