#pragma once

#include "rules/lint/lint.h"

namespace classlint {

/// Names and descriptors that a lint has lately found harmless. It forgets some, and so only saves work.
class HarmlessSymbols {
public:
  /// This thread's, for one lint and the loader of the class being checked. Null in a loader of that class's
  /// own, where nothing would be met twice.
  template <Rule Owner>
  static HarmlessSymbols *of(ClassView &view) {
    struct Own : HarmlessSymbols {};
    if (view.is_alone())
      return nullptr;
    HarmlessSymbols &symbols = view.knowledge.memo<Own>();
    if (const Loader *previous = std::exchange(symbols.loader_, view.type.loader);
        previous && previous != symbols.loader_)
      symbols.slots_ = {};
    return &symbols;
  }

  bool has(Symbol symbol) const { return slots_[slot_of(symbol)] == symbol; }
  void add(Symbol symbol) { slots_[slot_of(symbol)] = symbol; }

private:
  static constexpr size_t size = 1 << 13;
  static size_t slot_of(Symbol symbol) { return hash_key(symbol.id()) % size; }

  const Loader *loader_ = nullptr;
  std::array<Symbol, size> slots_;
};

} // namespace classlint
