#pragma once

#include "verifier/base/support.h"

namespace classlint::fuzz {

/// SplitMix64. The standard's distributions differ between libraries, and its engines are slow to seed.
class Random {
public:
  /// Each `stream` of a seed is independent of the others.
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(seed) {
    state_ = next() ^ stream;
    state_ = next();
  }

  uint64_t next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }
  /// 0 if the bound is 0.
  size_t below(size_t bound) { return bound == 0 ? 0 : next() % bound; }
  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool percent(unsigned chance) { return below(100) < chance; }

  /// The range must not be empty.
  template <class Range>
  auto &pick(Range &&range) {
    return std::begin(range)[below(std::size(range))];
  }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return pick(choices);
  }
  /// Null if no element is suitable.
  template <class Range, class Suitable>
  auto *pick_if(Range &&range, Suitable suitable) {
    decltype(&*std::begin(range)) chosen = nullptr;
    size_t seen = 0;
    for (auto &element : range)
      if (suitable(element) && below(++seen) == 0)
        chosen = &element;
    return chosen;
  }
  /// By the elements' `weight`.
  template <class Range>
  auto &pick_weighted(const Range &range) {
    size_t total = 0;
    for (const auto &element : range)
      total += element.weight;
    auto chosen = std::begin(range);
    for (size_t point = below(total); point >= chosen->weight; ++chosen)
      point -= chosen->weight;
    return *chosen;
  }

private:
  uint64_t state_;
};

} // namespace classlint::fuzz
