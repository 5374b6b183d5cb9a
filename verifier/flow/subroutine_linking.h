// After verification, HotSpot goes through each method that has a `jsr` once more, to find the references in
// its frames. That reaches code that the verifier does not, and a fault there is a plain LinkageError.
#pragma once

#include "verifier/flow/method_context.h"

namespace classlint {

/// For the context's current method, which has a `jsr`, sound operands and indexed handlers. Only the stack's
/// height is followed, and not at all if verification has already reached every `jsr`.
Status check_subroutine_linking(MethodContext &context, bool all_calls_verified);

/// The same for a class that is not verified.
std::vector<Finding> check_unverified_subroutines(const ClassFile &file, const Release &release,
                                                  Interner &interner);

} // namespace classlint
