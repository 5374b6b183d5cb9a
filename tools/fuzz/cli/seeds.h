#pragma once

#include "loader/source/class_path.h"
#include "tools/fuzz/diff/campaign.h"
#include "tools/fuzz/mutator/mutator.h"

namespace classlint::fuzz {

/// The class files in some jars, folders and single files, read as they are needed, by any thread.
class Seeds {
public:
  explicit Seeds(const std::vector<std::string> &paths);

  /// What could not be opened. The rest is usable.
  ArrayRef<Problem> problems() const { return class_path_.problems(); }
  size_t size() const { return class_path_.inputs().size(); }
  Result<Specimen> read(size_t index) const;
  /// It depends on the seeds and the arguments alone, not on the mutants made before it.
  Result<Specimen> mutant(uint64_t seed, uint64_t number, const MutatorOptions &options) const;

private:
  ClassPath class_path_;
};

} // namespace classlint::fuzz
