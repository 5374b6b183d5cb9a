#include "tools/fuzz/cli/seeds.h"

#include "tools/fuzz/mutator/random.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::fuzz {

Seeds::Seeds(const std::vector<std::string> &paths)
    : class_path_({.inputs = paths, .release = Release::newest_known, .isolate = true}, Workers(1)) {}

Result<Specimen> Seeds::read(size_t index) const {
  thread_local ReadBuffer buffer;
  const Entry &entry = *class_path_.inputs()[index];
  TRY_LET(bytes, classlint::read(entry, buffer));
  return Specimen{as_text(bytes).str(), file_of(entry)};
}

Result<Specimen> Seeds::mutant(uint64_t seed, uint64_t number, const MutatorOptions &options) const {
  Random random(seed, number);
  TRY_LET(original, read(random.below(size())));
  Mutant made = mutate(as_bytes(original.bytes), random, options);
  return Specimen{std::move(made.bytes), format("mutant {0} of {1} ({2})", number, original.origin,
                                                llvm::join(made.mutations, ", "))};
}

} // namespace classlint::fuzz
