// Types as `java.lang.invoke` sees them: unlike the verifier's, `boolean` is not `int` and interfaces count.
#pragma once

#include "loader/link/resolver.h"

namespace classlint {

struct JavaType {
  char primitive = 0; ///< Its descriptor, `V` included; 0 for a class or array.
  Symbol name;

  static JavaType of(Symbol class_name) { return {0, class_name}; }
  bool operator==(const JavaType &) const = default;
  bool is_void() const { return primitive == 'V'; }
};

struct MethodType {
  MethodType() = default;
  /// A field descriptor gives only a result.
  explicit MethodType(Symbol descriptor);
  /// What a handle takes and returns, with its receiver.
  explicit MethodType(const Reference &handle);

  SmallVector<JavaType, 8> parameters;
  JavaType result;
};

std::string spell(JavaType type);
/// `(int, String)`
std::string spell(ArrayRef<JavaType> parameters);

/// Whether a primitive converts to another without a cast (JLS 5.1.1 and 5.1.2).
bool widens(char from, char to);
/// The primitive that a wrapper class holds, or 0.
char unboxed(JavaType type);

/// Relates types through the loader of the class being resolved.
class JavaTypes {
public:
  explicit JavaTypes(Resolver &resolver) : resolver_(resolver) {}

  JavaType named(StringRef class_name) {
    return JavaType::of(resolver_.linker().interner().intern(class_name));
  }
  JavaType boxed(JavaType type);
  /// Null for a primitive, an array, or a class that does not load.
  const Class *class_of(JavaType type);
  /// As `to.isAssignableFrom(from)`. A class that does not load is taken to fit.
  bool is_subtype(JavaType from, JavaType to);

private:
  Resolver &resolver_;
};

} // namespace classlint
