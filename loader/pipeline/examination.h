// The exact run: everything that is wrong with one class, with true answers from its loader.
#pragma once

#include "loader/pipeline/outcome.h"
#include "loader/pipeline/program.h"

namespace classlint {

class Examination {
public:
  Examination(Worker &worker, const Class &examined, Outcome &outcome)
      : worker_(worker), class_(examined), outcome_(outcome) {}

  /// For a class that does not load. Returns whether its methods are still worth checking.
  bool report_loading();
  /// Also records the result in the class, for its subtypes.
  Verified verify(const ClassFile &file);
  /// Reports each instruction that fails. `bootstraps` are the file's.
  /// Gives what `Verified::may_use_fringe_api` is to be.
  bool resolve(const ClassFile &file, ArrayRef<BootstrapCall> bootstraps);
  void prepare();

private:
  bool repeats_missing_supertype(const Finding &finding) const;

  Worker &worker_;
  const Class &class_;
  Outcome &outcome_;
  size_t load_faults_ = 0;
};

/// Records that a class's own methods verify.
void mark_verified(const Class &verified);

/// Linking verifies a class's supertypes first (JVMS 5.4). Puts the first failure among them before the
/// class's own.
void link_supertypes(Program &program, Worker &worker, const Class &linked, Outcome &outcome);

/// What the format checks alone make of a class file.
Outcome format_outcome(const ClassSummary &summary);

} // namespace classlint
