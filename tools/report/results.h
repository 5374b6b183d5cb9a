// What every report is written from.
#pragma once

#include "verifier/base/finding.h"

#include <functional>

namespace classlint {

/// What a report leaves out at the user's wish.
struct Omissions {
  size_t ignored = 0;     ///< Findings of rules that are not selected.
  size_t suppressed = 0;  ///< Findings that a `[[suppress]]` table covers.
  size_t unreachable = 0; ///< Findings in code that no entry point reaches.
  size_t baselined = 0;
  size_t stale = 0;                 ///< Entries of the baseline of which the run has fewer, or none.
  std::vector<std::string> assumed; ///< Absent classes that were taken to exist, as `p/C`, sorted.
};

struct Summary {
  size_t classes = 0;         ///< Class files that got a verdict.
  size_t failing_classes = 0; ///< Those whose verdict is not `OK`.
  size_t errors = 0, warnings = 0, notes = 0;
  unsigned release = 0;
  std::vector<unsigned> releases; ///< All of them, if there are several.
  Omissions omitted;

  void count(ArrayRef<Finding> findings);
  bool has_at_least(Severity least) const;
};

/// A file for a CI service to point at: a source file or, failing that, a class file or an archive.
struct FilePlace {
  std::string path;  ///< From the repository's root; absolute if the file is outside it.
  uint32_t line = 0; ///< Zero if none is known.
};

using VerdictVisitor = function_ref<void(StringRef file, JvmError error, Rule rule)>;

struct Results {
  llvm::MutableArrayRef<Finding> findings;
  ArrayRef<Problem> problems;
  Summary summary;
  /// A callback, since only one format needs the name of every file.
  std::function<void(VerdictVisitor)> for_each_verdict;
  /// For `full`: the `allow-missing` list that would cover the missing packages.
  std::vector<std::string> patterns_to_allow;
  /// For the formats of CI services: an item for each finding, and one for each problem.
  std::vector<FilePlace> places, problem_places;
  std::vector<uint64_t> fingerprints, problem_fingerprints;
  Severity fail_on = Severity::Error;
};

/// `Checked 12 classes for Java 17: 2 errors and 1 warning; 2 classes fail.`
std::string describe(const Results &results);

} // namespace classlint
