// Findings sorted by what a user has to mend.
#pragma once

#include "verifier/base/finding.h"

namespace classlint {

/// Findings that one diagnostic can stand for, such as the uses of one missing package or method.
struct Group {
  Finding *lead; ///< The one that says most.
  SmallVector<const Finding *, 1> findings;
};

/// A missing package, or else a rule, with its findings of one severity.
struct Cause {
  std::string name; ///< `org.slf4j.*`, `org.slf4j.Logger` if just that class is missing, or the rule's name.
  Severity severity;
  std::vector<Group> groups; ///< Largest first.
  size_t findings = 0;
  size_t takes_down = 0;

  bool is_missing_package() const { return !groups.front().lead->missing_class.empty(); }
};

/// The gravest first, then the largest, then in the order of the findings.
std::vector<Cause> group_by_cause(llvm::MutableArrayRef<Finding> findings);

/// Whether `name` is `all`, the finding's rule, its missing class, or a package above that class (`p.*`).
bool has_cause(const Finding &finding, StringRef name);

struct Tally {
  StringRef name;
  size_t count;
};

/// How many findings there are for each name, most first.
std::vector<Tally> tally(ArrayRef<const Finding *> findings,
                         function_ref<StringRef(const Finding &)> name_for);
std::vector<Tally> missing_classes_of(const Group &group);

} // namespace classlint
