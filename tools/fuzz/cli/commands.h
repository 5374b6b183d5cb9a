#pragma once

#include "tools/fuzz/diff/judges.h"
#include "tools/fuzz/mutator/mutator.h"

namespace classlint::fuzz {

struct CommandOptions {
  std::vector<std::string> inputs;
  std::string out;
  uint64_t seed = 1;
  uint64_t count = 1000;
  uint16_t max_version = 0; ///< Zero: the JVM's own, or without a JVM the newest known.
  bool may_abort_jvm = false;
  JudgeOptions judges;
  size_t examples = 1;
  size_t reduce = 20;
};

// Each returns the exit status: 1 for a disagreement that is a fault, 2 if part of the job could not be done.

int run_mutate(const CommandOptions &options);
int run_diff(const CommandOptions &options);
int run_judge(const CommandOptions &options);

} // namespace classlint::fuzz
