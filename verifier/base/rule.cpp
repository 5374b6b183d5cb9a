#include "verifier/base/rule.h"

namespace classlint {

ArrayRef<RuleInfo> all_rules() {
  static constexpr RuleInfo table[] = {
#define RULE(id, name, phase, error, severity)                                                               \
  {Rule::id, name, Phase::phase, JvmError::error, Severity::severity},
#define OPT_IN_RULE(id, name, phase, error, severity)                                                        \
  {Rule::id, name, Phase::phase, JvmError::error, Severity::severity, false},
#include "verifier/base/rules.def"
  };
  return table;
}

std::optional<Rule> find_rule(StringRef name) {
  for (const RuleInfo &row : all_rules())
    if (row.name == name)
      return row.rule;
  return std::nullopt;
}

RuleSet RuleSet::defaults() {
  RuleSet rules;
  for (const RuleInfo &row : all_rules())
    rules.set(row.rule, row.is_default);
  return rules;
}

StringRef name_of(Phase phase) {
  static constexpr const char *names[] = {"format", "load", "verify", "resolve", "lint"};
  return names[static_cast<size_t>(phase)];
}

StringRef name_of(Severity severity) {
  static constexpr const char *names[] = {"note", "warning", "error"};
  return names[static_cast<size_t>(severity)];
}

StringRef name_of(JvmError error) {
#define CLASSLINT_NAME(name) #name,
  static constexpr const char *names[] = {"OK", CLASSLINT_JVM_ERRORS(CLASSLINT_NAME)};
#undef CLASSLINT_NAME
  return names[static_cast<size_t>(error)];
}

} // namespace classlint
