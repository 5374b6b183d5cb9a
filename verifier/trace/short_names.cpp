#include "verifier/trace/short_names.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

ShortNames::ShortNames(const ClassFile &file) {
  const ConstantPool &pool = file.pool;
  for (uint32_t index = 1; index < pool.size(); ++index) {
    if (pool.tag(index) == Tag::Class)
      add_class(pool.utf8(pool[index].first));
    else if (pool.tag(index) == Tag::NameAndType)
      add_descriptor(pool.utf8(pool[index].second));
  }
  for (const Method &method : file.methods)
    if (method.signature.descriptor) // A failed parse may end before it.
      add_descriptor(method.signature.descriptor.text());
}

void ShortNames::add_class(StringRef name) {
  if (starts_with(name, "["))
    return add_descriptor(name);
  StringRef &owner = owners_.try_emplace(simple_name_of(name), name).first->second;
  if (owner != name)
    owner = {};
}

void ShortNames::add_descriptor(StringRef descriptor) {
  for (size_t start; (start = descriptor.find('L')) != StringRef::npos;) {
    auto [name, rest] = descriptor.drop_front(start + 1).split(';');
    if (!starts_with(name, "["))
      add_class(name);
    descriptor = rest;
  }
}

std::string ShortNames::of_class(StringRef name) const {
  if (starts_with(name, "["))
    return of_descriptor(name);
  StringRef simple = simple_name_of(name);
  auto owner = owners_.find(simple);
  return owner == owners_.end() || owner->second == name ? simple.str() : java_class_name(name);
}

std::string ShortNames::of_descriptor(StringRef descriptor) const {
  return java_type(descriptor, [this](StringRef name) { return of_class(name); });
}

std::string ShortNames::of_parameters(StringRef descriptor) const {
  descriptor.consume_front("(");
  std::string text = "(";
  for (StringRef type; !(type = take_type(descriptor)).empty();)
    text += (text.size() == 1 ? "" : ", ") + of_descriptor(type);
  return text + ")";
}

std::string ShortNames::of_type(Type type) const {
  return type.has_name() ? of_class(type.name().text()) : spell(type);
}

std::vector<std::string> ShortNames::of_values(ArrayRef<Type> slots) const {
  return spell_values(slots, [this](Type type) { return of_type(type); });
}

std::string ShortNames::of_slots(ArrayRef<Type> slots) const {
  return "[" + llvm::join(of_values(slots), ", ") + "]";
}

} // namespace classlint
