// The assembled corpus, as java/Assemble.java lists it.
#pragma once

#include <string>
#include <vector>

namespace classlint::corpus {

/// A part that does not apply is empty.
struct CaseFinding {
  std::string rule, phase, severity, error, class_name, method, offset, related;
};

struct ExpectedVerdict {
  std::string class_name, verdict;
};

/// One set of classes, and what is expected of it on a range of releases.
struct Case {
  std::string name; ///< `verify/stack/dup/of-long.52`
  unsigned first_release = 0, last_release = 0;
  std::string where; ///< Its row, as `file:line`.
  std::string input, class_path;
  std::vector<std::string> options;
  std::vector<CaseFinding> findings;
  std::vector<ExpectedVerdict> verdicts;
  int status = 0;

  /// The path by which classlint names one of the input's classes.
  std::string file_of(const std::string &class_name) const;
};

std::vector<Case> all_cases();
std::vector<Case> cases_for(unsigned release);

} // namespace classlint::corpus
