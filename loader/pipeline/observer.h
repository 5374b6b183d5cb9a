// How the pipeline shows its work to code that it does not know, such as the lints.
#pragma once

#include "loader/pipeline/outcome.h"

namespace classlint {

struct Worker;

/// What verifying and resolving a class has left behind. It lasts until the thread verifies something else.
struct Verified {
  ArrayRef<Question> questions;
  bool fell_back = false;
  /// Unless this is set, no instruction names a fringe class, or uses a member of one or a deprecated one of
  /// the JDK.
  bool may_use_fringe_api = true;
};

/// Threads call it side by side, each with its own worker. What it adds to an outcome must be advice.
class Observer {
public:
  virtual ~Observer() = default;

  /// A well-formed input on the class path, while its bytes are in cache. No class can be loaded yet.
  virtual void scanned(const Entry &input, const ClassFile &file, ArrayRef<UseSet> uses, Worker &worker) = 0;
  /// The same input once all are scanned, and it has been loaded, verified and resolved, or has failed to be.
  virtual void checked(const Class &input, const Verified &verified, Worker &worker, Outcome &outcome) = 0;
  /// In place of both, for an input that is defined alone.
  virtual void checked_alone(const Class &input, const ClassFile &file, ArrayRef<UseSet> uses,
                             const Verified &verified, Worker &worker, Outcome &outcome) = 0;
  /// Once, after all inputs on a class path. `classes` is by input, with null for a copy that is never
  /// loaded. A finding that has an `input` joins that input's others.
  virtual std::vector<Finding> finish(ArrayRef<const Class *> classes) = 0;
};

} // namespace classlint
