#pragma once

#include "tools/fuzz/mutator/subject.h"

namespace classlint::fuzz {

/// Sets the class version, and rewrites what that version lacks so that a sound class mostly stays sound.
/// A stack map stays in place even where the version ignores it.
void port_to_version(Subject &subject, uint16_t major);

/// Ports the class to a version that is verified by type inference, at once or as a fall-back.
void port_to_old_version(Subject &subject);

} // namespace classlint::fuzz
