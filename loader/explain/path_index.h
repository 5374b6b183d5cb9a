#pragma once

#include "loader/pipeline/program.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace classlint {

/// Ways into the class path that only diagnostics need. Each is built on first use; any thread may ask.
class PathIndex {
public:
  explicit PathIndex(const Program &program) : program_(program) {}

  /// Every copy of a class, whether it is shadowed or not.
  std::vector<const Entry *> copies(StringRef name);
  /// The classes of that simple name in any package, in class-path order. Like `first_in_package`, it does
  /// not look in folders of dependencies, which are never listed.
  std::vector<const Entry *> namesakes(StringRef simple_name);
  /// The first class of that package, or null.
  const Entry *first_in_package(StringRef package);
  /// The inputs that name the class as their superclass or as an interface.
  ArrayRef<const ClassSummary *> direct_subtypes(Symbol name);

private:
  void index_names();
  void index_subtypes();

  const Program &program_;
  std::once_flag names_indexed_, folders_opened_, subtypes_indexed_;
  /// A class path of its own for each folder of dependencies.
  std::deque<ClassPath> folders_;
  std::vector<const Entry *> entries_;
  /// Chains of entries whose simple names have the same low bits of hash.
  std::vector<uint32_t> first_by_hash_, next_;
  llvm::DenseMap<StringRef, const Entry *> packages_;
  llvm::DenseMap<uint64_t, SmallVector<const ClassSummary *, 2>> subtypes_;
};

} // namespace classlint
