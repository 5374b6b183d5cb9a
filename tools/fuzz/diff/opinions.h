// What the JVM and classlint say of one class, and how their disagreements are sorted.
#pragma once

#include "verifier/base/support.h"

namespace classlint::fuzz {

struct Verdict {
  static constexpr llvm::StringLiteral ok = "OK";
  static constexpr llvm::StringLiteral crash = "CRASH";
  static constexpr llvm::StringLiteral hang = "HANG";
  static constexpr llvm::StringLiteral absent = "NO VERDICT";

  std::string name = absent.str(); ///< One of the above, or an error's simple name.
  std::string detail;              ///< The JVM's message, or classlint's rule.

  bool accepts() const { return name == ok; }
  bool is_given() const { return name != crash && name != hang && name != absent; }
};

struct Opinions {
  Verdict jvm;
  Verdict ours;
};

/// Asks both sides about each class file.
using AskBoth = function_ref<Result<std::vector<Opinions>>(ArrayRef<std::string>)>;

enum class Outcome : uint8_t {
  Agreement,
  Miss,
  FalseAlarm,
  NoVerdict, ///< classlint crashed, hung or refused the file.
  OtherError,
  MethodOrder, ///< `outcome_of` never gives this; see method_order.h.
  JvmFailure,  ///< The JVM crashed or hung, so there is nothing to compare with.
};
constexpr size_t outcome_count = static_cast<size_t>(Outcome::JvmFailure) + 1;

Outcome outcome_of(const Opinions &opinions);
StringRef name_of(Outcome outcome);
/// Whether it makes the exit status 1.
inline bool is_fault(Outcome outcome) {
  return outcome == Outcome::Miss || outcome == Outcome::FalseAlarm || outcome == Outcome::NoVerdict;
}

/// The JVM's message without its place, and with `_` for each run of names and numbers.
std::string mask_message(StringRef message);
/// The same text for disagreements that probably have one cause.
std::string signature_of(const Opinions &opinions);

} // namespace classlint::fuzz
