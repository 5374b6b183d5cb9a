// Works out, after a run, why each finding arose and how to mend it. A clean run never gets here.
#pragma once

#include "verifier/base/finding.h"

namespace classlint {

class Program;
struct Report;

/// Adds notes, related places and a more specific help to findings of that program's run, and their methods'
/// listings if asked. Each finding may be explained only once.
void explain(Program &program, llvm::MutableArrayRef<Finding *> findings, Listings listings = Listings::With);
/// The same, each in the program of its first release.
void explain(const Report &report, llvm::MutableArrayRef<Finding *> findings, Listings listings);

} // namespace classlint
