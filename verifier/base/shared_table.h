#pragma once

#include "verifier/base/arena.h"

#include <llvm/Support/MathExtras.h>

#include <atomic>
#include <mutex>

namespace classlint {

/// A hash set that any number of threads read without a lock, and that grows while they do.
/// A slot is a non-zero 64-bit word; `HashOf` gives the hash that a slot was inserted under.
template <class HashOf>
class SharedTable {
public:
  /// `expected` is only a hint, but a good one spares every rehash.
  explicit SharedTable(size_t expected = 0) {
    publish(allocate(llvm::PowerOf2Ceil(std::max<size_t>(2 * expected, 64))));
  }
  SharedTable(const SharedTable &) = delete;
  SharedTable &operator=(const SharedTable &) = delete;
  ~SharedTable() {
    for (const Slots *slots = current_.load(); slots;) {
      const Slots *older = slots->older;
      PageAllocator::Deallocate(slots->words, slots->bytes(), alignof(Word));
      delete slots;
      slots = older;
    }
  }

  void prefetch(uint32_t hash) const { __builtin_prefetch(&slots().at(hash)); }

  /// The first slot that a search for `hash` would look at.
  uint64_t peek(uint32_t hash) const { return slots().at(hash).load(std::memory_order_acquire); }

  /// The slot that `matches`, or 0.
  template <class Matches>
  uint64_t find(uint32_t hash, Matches matches) const {
    const Slots &table = slots();
    for (;; ++hash) {
      uint64_t slot = table.at(hash).load(std::memory_order_acquire);
      if (slot == 0 || slot == moved)
        return 0;
      if (matches(slot))
        return slot;
    }
  }

  /// Adds `fresh` unless a slot `matches`, and returns the slot that is now in the table.
  template <class Matches>
  uint64_t insert(uint32_t hash, uint64_t fresh, Matches matches) {
    for (;;) {
      const Slots &table = slots();
      for (uint32_t probe = hash;; ++probe) {
        uint64_t slot = 0;
        if (table.at(probe).compare_exchange_strong(slot, fresh, std::memory_order_acq_rel)) {
          count_insertion(table, probe, probe - hash);
          return fresh;
        }
        if (slot == moved)
          break;
        if (matches(slot))
          return slot;
      }
      std::lock_guard wait_for_growth(growing_);
    }
  }

  /// Not while another thread inserts.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Word &word : ArrayRef(slots().words, slots().mask + 1))
      if (uint64_t slot = word.load(std::memory_order_relaxed))
        visit(slot);
  }

  /// Whether `peek` found a real slot.
  static bool is_occupied(uint64_t slot) { return slot > moved; }

private:
  using Word = std::atomic<uint64_t>;
  /// Seals an empty slot of an outgrown table, so that no insertion is lost in it.
  static constexpr uint64_t moved = 1;
  static constexpr size_t sampling_from = 1 << 14, sample_weight = 64, suspicious_distance = 256;

  struct Slots {
    Word *words;
    size_t mask;
    const Slots *older = nullptr; ///< Kept, since a reader may still be in it.

    Word &at(uint32_t hash) const { return words[hash & mask]; }
    size_t bytes() const { return (mask + 1) * sizeof(Word); }
  };

  const Slots &slots() const { return *current_.load(std::memory_order_acquire); }

  static Slots *allocate(size_t size) {
    auto *words = static_cast<Word *>(PageAllocator::Allocate(size * sizeof(Word), alignof(Word)));
    std::uninitialized_value_construct_n(words, size);
    return new Slots{words, size - 1};
  }

  void publish(Slots *table) {
    table->older = current_.load(std::memory_order_relaxed);
    current_.store(table, std::memory_order_release);
  }

  /// A large table counts only every 64th place, so that threads do not fight over the counter. A long
  /// search is counted too, so that no choice of names can fill the table unnoticed.
  void count_insertion(const Slots &table, uint32_t place, uint32_t distance) {
    size_t weight = 1;
    if (table.mask >= sampling_from) {
      if (place % sample_weight != 0 && distance < suspicious_distance)
        return;
      weight = sample_weight;
    }
    if (count_.fetch_add(weight, std::memory_order_relaxed) + weight > table.mask / 8 * 5)
      grow(table);
  }

  LLVM_ATTRIBUTE_NOINLINE void grow(const Slots &outgrown) {
    std::lock_guard lock(growing_);
    if (&outgrown != &slots())
      return;
    Slots *larger = allocate(4 * (outgrown.mask + 1));
    for (size_t i = 0; i <= outgrown.mask; ++i) {
      uint64_t slot = 0;
      if (outgrown.words[i].compare_exchange_strong(slot, moved, std::memory_order_acq_rel))
        continue;
      uint32_t probe = HashOf{}(slot);
      while (larger->at(probe).load(std::memory_order_relaxed) != 0)
        ++probe;
      larger->at(probe).store(slot, std::memory_order_relaxed);
    }
    publish(larger);
  }

  std::atomic<const Slots *> current_ = nullptr;
  alignas(64) std::atomic<size_t> count_ = 0;
  std::mutex growing_;
};

} // namespace classlint
