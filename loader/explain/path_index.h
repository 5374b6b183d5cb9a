#pragma once

#include "loader/pipeline/program.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {

/// Ways into the class path that only diagnostics need. Each is built on first use; any thread may ask.
class PathIndex {
public:
  explicit PathIndex(const Program &program) : program_(program) {}

  /// The classes of that simple name in any package, shadowed copies too, in class-path order.
  std::vector<const Entry *> namesakes(StringRef simple_name);
  /// The first class of that package, or null.
  const Entry *first_in_package(StringRef package);
  /// The inputs that name the class as their superclass or as an interface.
  ArrayRef<const ClassSummary *> direct_subtypes(Symbol name);

private:
  void index_names();
  void index_subtypes();

  const Program &program_;
  std::once_flag names_indexed_, subtypes_indexed_;
  std::vector<const Entry *> entries_;
  /// Chains of entries whose simple names have the same low bits of hash.
  std::vector<uint32_t> first_by_hash_, next_;
  llvm::DenseMap<StringRef, const Entry *> packages_;
  llvm::DenseMap<uint64_t, SmallVector<const ClassSummary *, 2>> subtypes_;
};

} // namespace classlint
