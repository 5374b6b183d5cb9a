#pragma once

#include "loader/pipeline/check.h"
#include "loader/pipeline/outcome.h"

namespace classlint {

/// Turns the inputs' outcomes, of which null is a clean one, into verdicts, findings and problems.
/// A cause is reported once: on the input that has it, or else on the first input that it takes down.
void conclude(ArrayRef<const Entry *> inputs, llvm::MutableArrayRef<std::unique_ptr<Outcome>> outcomes,
              Report &report);

} // namespace classlint
