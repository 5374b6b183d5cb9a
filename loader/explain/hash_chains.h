#pragma once

#include <llvm/Support/MathExtras.h>

#include <utility>
#include <vector>

namespace classlint {

/// Finds items by a hash that many may share. The items stay with the caller, who compares them.
class HashChains {
public:
  HashChains() = default;
  /// Takes each item's hash.
  explicit HashChains(std::vector<uint32_t> hashes)
      : first_(llvm::NextPowerOf2(hashes.size() / items_per_chain), end), next_(std::move(hashes)) {
    for (size_t item = next_.size(); item-- > 0;)
      next_[item] = std::exchange(first_[chain_of(next_[item])], item);
  }

  /// Visits the numbers of the items that may have that hash, in order, until `visit` gives false.
  template <class Visit>
  void search(uint32_t hash, Visit visit) const {
    for (uint32_t item = first_[chain_of(hash)]; item != end && visit(item);)
      item = next_[item];
  }

private:
  static constexpr uint32_t end = UINT32_MAX, items_per_chain = 4;
  size_t chain_of(uint32_t hash) const { return hash & (first_.size() - 1); }

  std::vector<uint32_t> first_, next_;
};

} // namespace classlint
