// Runs passes over the inputs in parallel, times them, and tells a progress bar of them.
#pragma once

#include "loader/pipeline/program.h"
#include "loader/pipeline/stopwatch.h"

namespace classlint {

/// Neighbours in class-path order, which share pages, names and classes.
using Inputs = ArrayRef<const Entry *>;

struct Pass {
  const char *name;
  std::function<void(Inputs, Worker &)> run;
};

class PassRunner {
public:
  PassRunner(Progress &progress, std::vector<PassTime> &timings) : progress_(progress), timings_(timings) {}

  /// Each pass gets all inputs before the next gets any.
  void run(Program &program, ArrayRef<Pass> passes);
  /// Counts the time since the last pass ended.
  void finish(const char *pass) { timings_.push_back(watch_.lap(pass)); }

private:
  Progress &progress_;
  std::vector<PassTime> &timings_;
  Stopwatch watch_;
};

} // namespace classlint
