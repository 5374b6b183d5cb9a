#pragma once

#include "loader/inspect/inspection.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint::inspect {

void write_text(llvm::raw_ostream &out, const Program &program, const Inspection &inspection);
/// docs/inspect.md lists the keys.
void write_json(llvm::raw_ostream &out, const Program &program, const Inspection &inspection);

/// A table in the form of JOL's `internals`.
void write_layout(llvm::raw_ostream &out, const ObjectLayout &layout, StringRef class_name);

} // namespace classlint::inspect
