// The things in a class file that can have a signature and annotations.
#pragma once

#include "rules/lint/lint.h"

namespace classlint {

struct Declaration {
  enum class Kind : uint8_t { Class, Field, Method, Component };
  Kind kind;
  const Attributes &attributes;
  const Member *member = nullptr; ///< Null for the class.

  /// The text of its `Signature` attribute.
  StringRef generic_signature(const ConstantPool &pool) const {
    return pool.utf8(u2_at(attributes.find(pool, AttributeKind::Signature).data()));
  }
};

template <class Visit>
void for_each_declaration(const ClassFile &file, Visit visit) {
  visit(Declaration{Declaration::Kind::Class, file.attributes});
  for (const Field &field : file.fields)
    visit(Declaration{Declaration::Kind::Field, field.attributes, &field});
  for (const Method &method : file.methods)
    visit(Declaration{Declaration::Kind::Method, method.attributes, &method});
  for (const Field &component : file.components)
    visit(Declaration{Declaration::Kind::Component, component.attributes, &component});
}

inline size_t parameter_count(Symbol descriptor) {
  return llvm::count_if(parameter_slots(descriptor), [](Type slot) { return !slot.is_high_half(); });
}

/// For a finding that `place` puts on it: "the method", or "the field `count`".
std::string describe(const Declaration &declaration);
/// Puts a finding on a method, or makes a field its target.
Fault place(Fault fault, const ClassFile &file, const Declaration &declaration);

} // namespace classlint
