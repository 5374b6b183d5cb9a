#include "loader/inspect/class_reader.h"

namespace classlint::inspect {

Result<const ClassFile *> ClassReader::open(const Class &loaded) {
  return file_.reopen(*loaded.entry, program_.release,
                      is_stand_in(program_, loaded) ? Trust::Platform : Trust::None);
}

std::optional<PlatformClass> platform_class_of(const Program &program, const Class &loaded) {
  return loaded.is_platform ? program.platform->find(loaded.name.text()) : std::nullopt;
}

bool is_stand_in(const Program &program, const Class &loaded) {
  std::optional<PlatformClass> found = platform_class_of(program, loaded);
  return found && (found->is_stub || found->is_guess);
}

} // namespace classlint::inspect
