#pragma once

#include "verifier/base/shared_table.h"
#include "verifier/base/type.h"

namespace classlint {

/// The symbols of one run. Threads add to it through an `Interner` each; its symbols die with it.
class SymbolTable {
public:
  explicit SymbolTable(size_t expected_symbols = 0);
  ~SymbolTable();

  /// The memory that the symbols take.
  size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

private:
  friend class Interner;

  struct Chunk {
    uint32_t number;
    size_t size;
  };
  /// A slot is the text's hash above the symbol's id.
  struct HashOfSlot {
    uint32_t operator()(uint64_t slot) const { return slot >> 32; }
  };

  static void define_known_symbols();
  Chunk add_chunk(size_t size);

  SharedTable<HashOfSlot> slots_;
  std::vector<Chunk> chunks_;
  std::atomic<size_t> bytes_ = 0;
};

/// One thread's way into a `SymbolTable`.
class Interner {
public:
  explicit Interner(SymbolTable &table) : table_(table) {}

  Symbol intern(StringRef text);

  struct Request {
    StringRef text;
    Symbol *result;
    uint32_t hash = 0;
  };
  /// Much faster than one by one, since the cache misses overlap.
  void intern_all(llvm::MutableArrayRef<Request> requests);

private:
  Symbol intern(StringRef text, uint32_t hash);
  Symbol create(StringRef text);
  Symbol allocate(size_t bytes);

  SymbolTable &table_;
  uint32_t next_id_ = 0;
  size_t room_ = 0, chunk_bytes_ = 0;
};

} // namespace classlint
