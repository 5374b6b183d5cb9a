// A run for several releases is one program for each, whose reports are merged.
#pragma once

#include "loader/pipeline/scan.h"

namespace classlint {

using Programs = std::vector<std::shared_ptr<Program>>;

/// One for each release of the options, in their order.
Result<Programs> open_programs(const CheckOptions &options);

/// Numbers the class files of all programs: the first one's inputs, then those that only others have, such
/// as the entries of a multi-release jar.
class CommonInputs {
public:
  explicit CommonInputs(const Programs &programs);

  /// The programs that have an input of the first.
  SmallVector<ReleaseInput, 4> copies_of(const Entry &input) const;
  /// Takes one report for each program.
  Report merge(std::vector<Report> reports) const;

private:
  void merge_verdicts(ArrayRef<Report> reports, Report &merged) const;
  void merge_findings(llvm::MutableArrayRef<Report> reports, Report &merged) const;

  const Programs &programs_;
  size_t count_ = 0;
  std::vector<std::vector<uint32_t>> numbers_;     ///< By program and input.
  std::vector<std::vector<const Entry *>> copies_; ///< By program, and input of the first. Null if absent.
};

} // namespace classlint
