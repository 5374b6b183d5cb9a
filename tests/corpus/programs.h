// Runs the JVM and classlint on the assembled corpus.
#pragma once

#include "manifest.h"

#include "verifier/base/support.h"

namespace classlint::corpus {

struct Jdk {
  std::string home;
  unsigned release;
};

/// The JDK of JAVA_HOME or PATH, then those of CLASSLINT_TEST_JDKS.
std::vector<Jdk> jdks_under_test();

struct Output {
  int status;
  std::string out, err;
};

/// Holds every expectation against the JVM.
Output run_judge(const Jdk &jdk);

/// Runs classlint on each case, several at a time.
std::vector<Output> run_classlint(ArrayRef<Case> cases, const Jdk &jdk,
                                  const std::vector<std::string> &options);

} // namespace classlint::corpus
