// The scan: all that needs no other class, done while a class's bytes are in cache. It keeps a summary.
#pragma once

#include "loader/pipeline/program.h"

namespace classlint {

/// Passes over an input that has been scanned, or that is defined alone.
void scan_input(Program &program, const Entry &input, Worker &worker);

/// An input as one release's program has it.
struct ReleaseInput {
  Program *program;
  const Entry *entry;
};

/// Reads one class file for several programs that share their symbols. They also share its summary, unless
/// their releases could differ on it.
void scan_for_releases(ArrayRef<ReleaseInput> copies, unsigned worker);

} // namespace classlint
