#include "rules/analysis/declarations.h"

namespace classlint {

std::string describe(const Declaration &declaration) {
  switch (declaration.kind) {
  case Declaration::Kind::Class: return "the class";
  case Declaration::Kind::Method: return "the method";
  case Declaration::Kind::Field: return format("the field `{0}`", declaration.member->signature.name);
  default: return format("the record component `{0}`", declaration.member->signature.name);
  }
}

Fault place(Fault fault, const ClassFile &file, const Declaration &declaration) {
  if (declaration.kind == Declaration::Kind::Method)
    return place(fault, file, static_cast<const Method &>(*declaration.member));
  return declaration.member ? about(fault, target_key({file.name, declaration.member->signature})) : fault;
}

} // namespace classlint
