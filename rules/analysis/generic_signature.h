// The grammar of generic signatures (JVMS 4.7.9.1).
#pragma once

#include "rules/analysis/declarations.h"

namespace classlint {

/// What a signature mentions. Its texts point into the class file.
struct GenericSignature {
  /// A type without its arguments.
  struct Erasure {
    std::string descriptor; ///< For a type variable, only the dimensions.
    bool is_variable = false;
  };
  struct ClassType {
    std::string name;
    size_t arguments = 0;
  };

  SmallVector<StringRef> type_parameters;
  /// A class's supertypes, a method's parameters and then its result, or a field's type.
  std::vector<Erasure> types;
  /// At any depth, and in bounds and `throws` too.
  std::vector<ClassType> classes;
  SmallVector<StringRef> variables;
};

/// Where the signature of a declaration that has one breaks the grammar, if it does. Fills in `parts`
/// unless that is null, which is much faster.
std::optional<size_t> parse_generic_signature(const Declaration &declaration, const ClassFile &file,
                                              GenericSignature *parts);

/// Visits each declaration that has a well-formed signature.
void for_each_generic_signature(const ClassFile &file,
                                function_ref<void(const Declaration &, const GenericSignature &)> visit);

} // namespace classlint
