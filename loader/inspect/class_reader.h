#pragma once

#include "loader/pipeline/program.h"

namespace classlint::inspect {

/// Reads a loaded class again, for what its summary leaves out.
class ClassReader {
public:
  explicit ClassReader(Program &program) : program_(program), file_(program.worker(0).linker.interner()) {}

  /// Valid until the next call. A JDK class that stands in for another release's comes without code.
  Result<const ClassFile *> open(const Class &loaded);

private:
  Program &program_;
  OpenFile file_;
};

/// Nothing unless it is a class of the JDK.
std::optional<PlatformClass> platform_class_of(const Program &program, const Class &loaded);

/// Whether the class's bytes are only a stub of its API, or those of another release than the target.
bool is_stand_in(const Program &program, const Class &loaded);

} // namespace classlint::inspect
