// The names of rules, phases, severities and the JVM's errors.
#pragma once

#include "verifier/base/support.h"

#include <bitset>

namespace classlint {

/// In the order in which the JVM gets to them.
enum class Phase : uint8_t { Format, Load, Verify, Resolve, Lint };

enum class Severity : uint8_t { Note, Warning, Error };

#define CLASSLINT_JVM_ERRORS(X)                                                                              \
  X(AbstractMethodError)                                                                                     \
  X(BootstrapMethodError)                                                                                    \
  X(ClassCircularityError)                                                                                   \
  X(ClassFormatError)                                                                                        \
  X(FindException)                                                                                           \
  X(IllegalAccessError)                                                                                      \
  X(IncompatibleClassChangeError)                                                                            \
  X(InstantiationError)                                                                                      \
  X(InternalError)                                                                                           \
  X(LayerInstantiationException)                                                                             \
  X(LinkageError)                                                                                            \
  X(NoClassDefFoundError)                                                                                    \
  X(NoSuchFieldError)                                                                                        \
  X(NoSuchMethodError)                                                                                       \
  X(ResolutionException)                                                                                     \
  X(SecurityException)                                                                                       \
  X(StackOverflowError)                                                                                      \
  X(UnsupportedClassVersionError)                                                                            \
  X(VerifyError)

/// What the JVM throws.
enum class JvmError : uint8_t {
  None,
#define CLASSLINT_ENUMERATOR(name) name,
  CLASSLINT_JVM_ERRORS(CLASSLINT_ENUMERATOR)
#undef CLASSLINT_ENUMERATOR
};

enum class Rule : uint8_t {
#define RULE(id, name, phase, error, severity) id,
#include "verifier/base/rules.def"
};

struct RuleInfo {
  Rule rule;
  llvm::StringLiteral name;
  Phase phase;
  JvmError error; ///< The usual one; a finding has its own, since some differ by release.
  Severity severity;
  bool is_default = true; ///< It runs without being selected.
};

ArrayRef<RuleInfo> all_rules();
inline const RuleInfo &info(Rule rule) {
  return all_rules()[static_cast<size_t>(rule)];
}
std::optional<Rule> find_rule(StringRef name);

class RuleSet {
public:
  static RuleSet defaults();

  bool has(Rule rule) const { return bits_[static_cast<size_t>(rule)]; }
  void set(Rule rule, bool is_in = true) { bits_[static_cast<size_t>(rule)] = is_in; }

private:
  std::bitset<size_t{UINT8_MAX} + 1> bits_;
};

inline StringRef name_of(Rule rule) {
  return info(rule).name;
}
StringRef name_of(Phase phase);
StringRef name_of(Severity severity);
/// The error's simple name, or `OK`.
StringRef name_of(JvmError error);

} // namespace classlint
