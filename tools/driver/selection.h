// Which rules a user wants, and how grave each is.
#pragma once

#include "verifier/base/pattern.h"
#include "verifier/base/rule.h"

namespace classlint {

/// What one source, the configuration or the command line, says. A name is a rule, a phase or `all`.
struct RuleSelection {
  std::optional<std::vector<std::string>> select;
  std::vector<std::string> extend_select, ignore;

  /// A rule's own name beats its phase, which beats `all`. Between equals, `ignore` wins.
  void apply_to(RuleSet &rules) const;
};

/// Fails, with a suggestion, unless the name is a rule, a phase or `all`.
Result<void> check_selector(StringRef name);

/// A `[[suppress]]` table. It covers a finding that matches every list that is not empty.
struct Suppression {
  std::vector<std::string> rules;
  ClassPatterns classes;
  std::vector<std::string> jars;
};

/// In the order of the enumerators.
std::vector<StringRef> phase_names();
std::vector<StringRef> severity_names();

/// Whether the name is the rule, its phase or `all`.
bool selects(StringRef name, Rule rule);

} // namespace classlint
