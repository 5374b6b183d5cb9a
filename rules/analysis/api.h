// What a class offers to others, for comparing two versions of it.
#pragma once

#include "verifier/classfile/class_file.h"

namespace classlint {

/// Something that code outside the package can rely on in `one` and not in `other`, such as "the method
/// `void close()`"; empty if there is nothing.
std::string api_only_in(const ClassFile &one, const ClassFile &other);

} // namespace classlint
