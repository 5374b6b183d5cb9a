#include "tools/fuzz/model/pool.h"

namespace classlint::fuzz {

std::optional<ConstantShape> shape_of(Tag tag) {
  switch (tag) {
  case Tag::Utf8: return ConstantShape{};
  case Tag::Integer:
  case Tag::Float: return ConstantShape{.bits = 4};
  case Tag::Long:
  case Tag::Double: return ConstantShape{.bits = 8};
  case Tag::Class:
  case Tag::String:
  case Tag::MethodType:
  case Tag::Module:
  case Tag::Package: return ConstantShape{.first = 2, .first_is_index = true};
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref:
  case Tag::NameAndType: return ConstantShape{.first = 2, .second = 2, .first_is_index = true};
  case Tag::MethodHandle: return ConstantShape{.first = 1, .second = 2};
  case Tag::Dynamic:
  case Tag::InvokeDynamic: return ConstantShape{.first = 2, .second = 2};
  default: return std::nullopt;
  }
}

Index Pool::append(PoolEntry constant) {
  size_t index = size();
  bool is_wide = takes_two_slots(constant.tag);
  if (index + is_wide >= UINT16_MAX)
    return 0;
  constants.push_back(std::move(constant));
  if (is_wide)
    constants.emplace_back();
  return index;
}

Index Pool::add(PoolEntry constant) {
  auto equal = llvm::find(constants, constant);
  return equal != constants.end() ? equal - constants.begin() : append(std::move(constant));
}

Index Pool::utf8(StringRef text) {
  return add({.tag = Tag::Utf8, .text = text.take_front(UINT16_MAX).str()});
}

Index Pool::name_and_type(StringRef name, StringRef descriptor) {
  return add({Tag::NameAndType, utf8(name), utf8(descriptor)});
}

Index Pool::reference(Tag tag, StringRef owner, StringRef name, StringRef descriptor) {
  return add({tag, class_named(owner), name_and_type(name, descriptor)});
}

} // namespace classlint::fuzz
