// A structure-aware mutator of class files. The same arguments always give the same mutant.
#pragma once

#include "verifier/base/release.h"

namespace classlint::fuzz {

class Random;

struct MutatorOptions {
  /// The newest class version that the target JVM reads. Newer seeds are ported to it.
  uint16_t newest_version = Release().newest_class_version();
  /// Whether a mutant may extend `java.lang.ref.Reference` directly, which aborts some JVMs.
  bool may_abort_jvm = false;
};

struct Mutant {
  std::string bytes;
  std::vector<StringRef> mutations; ///< Their names, in the order in which they were applied.
};

/// Takes any bytes; if they have no class file's structure, it changes them as bytes.
Mutant mutate(Bytes seed, Random &random, const MutatorOptions &options = {});

/// The names of all mutations.
std::vector<StringRef> mutation_names();

/// Does the job of `LLVMFuzzerCustomMutator`: replaces `data` by a mutant of at most `max_size` bytes, and
/// returns its size. What is no class file soon becomes one, so the corpus may start empty.
size_t mutate_in_place(uint8_t *data, size_t size, size_t max_size, unsigned seed);

} // namespace classlint::fuzz
