#pragma once

#include "loader/explain/hash_chains.h"
#include "loader/pipeline/program.h"

#include <llvm/ADT/DenseMap.h>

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
  /// The first inputs that name the class as their superclass or as an interface.
  std::vector<const ClassSummary *> direct_subtypes(Symbol name, size_t most);

private:
  struct Extension {
    Symbol supertype;
    uint32_t input;
  };

  void index_names();
  void index_subtypes();

  const Program &program_;
  std::once_flag names_indexed_, subtypes_indexed_;
  std::vector<const Entry *> entries_;
  HashChains by_simple_name_;
  llvm::DenseMap<uint64_t, const Entry *> packages_; ///< By the digest of the name.
  std::vector<Extension> extensions_;
  HashChains by_supertype_;
};

} // namespace classlint
