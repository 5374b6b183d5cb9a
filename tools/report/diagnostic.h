#pragma once

#include "tools/report/causes.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

/// What is wrong, where, why and what to do: the group's lead in full, and where else it occurs.
void write_diagnostic(llvm::raw_ostream &out, const Group &group);

} // namespace classlint
