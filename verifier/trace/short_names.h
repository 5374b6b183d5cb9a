#pragma once

#include "verifier/base/type.h"
#include "verifier/classfile/class_file.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

/// Spells types as a source file with imports would: a class goes without its package, unless the class file
/// mentions another of the same simple name. The file must have passed the format checks.
class ShortNames {
public:
  explicit ShortNames(const ClassFile &file);
  /// For a text about several classes, which adds each name that it mentions. The names must outlast it.
  ShortNames() = default;
  void add_class(StringRef name);
  void add_descriptor(StringRef descriptor);

  /// Of a class or array, as a Class constant names it.
  std::string of_class(StringRef name) const;
  /// Of a field descriptor or `V`.
  std::string of_descriptor(StringRef descriptor) const;
  /// `(int, String)` for a method descriptor.
  std::string of_parameters(StringRef descriptor) const;
  std::string of_type(Type type) const;
  /// One item for each value, so a `long` stands once.
  std::vector<std::string> of_values(ArrayRef<Type> slots) const;
  /// `[int, long, String]`
  std::string of_slots(ArrayRef<Type> slots) const;

private:
  /// By simple name: the one class that has it, or nothing if several do.
  llvm::StringMap<StringRef> owners_;
};

} // namespace classlint
