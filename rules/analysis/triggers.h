// Which classes a static initialiser initialises (JVMS 5.5). Calls are followed within the class only, so
// what is found is there, and what another class's methods do is missed.
#pragma once

#include "rules/lint/lint.h"

namespace classlint {

/// An instruction that runs during a class's initialisation, and initialises another class.
struct InitializationTrigger {
  MemberRef target; ///< Only an owner for `new`.
  uint16_t method, offset;
  /// Once it is resolved; null if that class can be on no cycle, as it is no input or waits for none.
  const Class *initialized = nullptr;
};

struct Initialization {
  llvm::MutableArrayRef<InitializationTrigger> triggers;
  /// Whether a trigger leads to this class, or to a subtype that has none. Each cycle has such a class.
  std::atomic<bool> is_awaited = false;
};

/// Sets `ClassFacts::initialization`, if there are triggers.
void gather_triggers(FileView &view);
/// A static member initialises the class that declares it, whichever class the instruction names.
void resolve_triggers(ClassView &view);

inline bool is_loaded_input(const Class *type) {
  return type && type->is_loaded && type->entry->input != Entry::not_an_input;
}

} // namespace classlint
