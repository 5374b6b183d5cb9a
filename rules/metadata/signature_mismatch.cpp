#include "rules/analysis/generic_signature.h"

namespace classlint {
namespace {

/// The descriptors of what `GenericSignature::types` should erase to.
std::vector<std::string> declared_types(const Declaration &declaration, const ClassFile &file) {
  std::vector<std::string> types;
  if (!declaration.member) {
    types.push_back(format("L{0};", file.super ? file.super : known::object));
    for (Symbol interface : file.interfaces)
      types.push_back(format("L{0};", interface));
    return types;
  }
  for (StringRef type : types_in(declaration.member->signature.descriptor.text()))
    types.push_back(type.str());
  return types;
}

/// A variable erases to its bound, which may be declared elsewhere, so any reference type passes for it.
bool erases_to(const GenericSignature::Erasure &generic, StringRef descriptor) {
  if (!generic.is_variable)
    return generic.descriptor == descriptor;
  return descriptor.consume_front(generic.descriptor) && descriptor.size() > 1;
}

/// A clause, or nothing if the two agree.
std::string signature_difference(const Declaration &declaration, const GenericSignature &signature,
                                 const ClassFile &file) {
  std::vector<std::string> declared = declared_types(declaration, file);
  ArrayRef<GenericSignature::Erasure> generic = signature.types;
  // A constructor's signature may leave out the parameters that the compiler has added.
  if (declaration.member && declaration.member->signature.name == known::init &&
      generic.size() < declared.size())
    return "";
  if (generic.size() != declared.size())
    return format("has {0}, but the {1} has {2}",
                  count_of(generic.size() - 1, declaration.member ? "parameter" : "interface"),
                  declaration.member ? "descriptor" : "class", declared.size() - 1);
  for (size_t i = 0; i < generic.size(); ++i)
    if (!erases_to(generic[i], declared[i]))
      return format("has {0} in place of `{1}`",
                    generic[i].is_variable ? "a type variable" : "`" + java_type(generic[i].descriptor) + "`",
                    java_type(declared[i]));
  return "";
}

void check_signature_erasures(FileView &view) {
  for_each_generic_signature(view.file, [&](const Declaration &declaration,
                                            const GenericSignature &signature) {
    if (std::string difference = signature_difference(declaration, signature, view.file); !difference.empty())
      place(view.report("the generic signature of {0} {1}", describe(declaration), difference), view.file,
            declaration)
          .help("change the `Signature` attribute along with the descriptor or the supertypes, or drop it");
  });
}

} // namespace

template <>
Lint lint<Rule::SignatureMismatch>() {
  return {.check_file = check_signature_erasures};
}

} // namespace classlint
