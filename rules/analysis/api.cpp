#include "rules/analysis/api.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {

static const Member *member_only_in(const MemberTable &one, const MemberTable &other) {
  constexpr uint16_t exposed = acc::Public | acc::Protected;
  for (const Member &member : one.all()) {
    if (!member.flags.has(exposed) || member.flags.has(acc::Synthetic))
      continue;
    const Member *twin = other.find(member.signature);
    if (!twin || !twin->flags.has(member.flags.has(acc::Public) ? acc::Public : exposed) ||
        twin->flags.has(acc::Static) != member.flags.has(acc::Static))
      return &member;
  }
  return nullptr;
}

std::string api_only_in(const ClassFile &one, const ClassFile &other) {
  if (!one.flags.has(acc::Public))
    return "";
  if (!other.flags.has(acc::Public))
    return "public access";
  if (one.is_interface() != other.is_interface())
    return one.is_interface() ? "the form of an interface" : "the form of a class";
  if (one.super && one.super != other.super && one.super != known::object)
    return format("the superclass `{0}`", spell(one.super));
  llvm::SmallDenseSet<uint32_t> interfaces;
  for (Symbol interface : other.interfaces)
    interfaces.insert(interface.id());
  for (Symbol interface : one.interfaces)
    if (!interfaces.contains(interface.id()))
      return format("the interface `{0}`", spell(interface));
  if (const Member *method = member_only_in(one.method_table, other.method_table))
    return format("`{0}`", spell(MemberRef{one.name, method->signature}));
  if (const Member *field = member_only_in(one.field_table, other.field_table))
    return format("`{0}`", spell(MemberRef{one.name, field->signature}));
  return "";
}

} // namespace classlint
