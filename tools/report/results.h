// What every report is written from.
#pragma once

#include "verifier/base/finding.h"

#include <functional>

namespace classlint {

struct Summary {
  size_t classes = 0;         ///< Class files that got a verdict.
  size_t failing_classes = 0; ///< Those whose verdict is not `OK`.
  size_t errors = 0, warnings = 0, notes = 0;
  unsigned release = 0;

  void count(ArrayRef<Finding> findings);
};

using VerdictVisitor = function_ref<void(StringRef file, JvmError error, Rule rule)>;

struct Results {
  llvm::MutableArrayRef<Finding> findings;
  ArrayRef<Problem> problems;
  Summary summary;
  /// A callback, since only one format needs the name of every file.
  std::function<void(VerdictVisitor)> for_each_verdict;
};

/// `Checked 12 classes for Java 17: 2 errors and 1 warning; 2 classes fail.`
std::string describe(const Results &results);

} // namespace classlint
