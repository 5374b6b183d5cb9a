#include "verifier/flow/handler_index.h"

namespace classlint {

uint64_t HandlerIndex::plan(const Code &code) {
  starts_.assign({0, UINT32_MAX});
  for (size_t i = 0; i < code.handler_count; ++i)
    starts_.insert(starts_.end(), {code.handler(i).start, code.handler(i).end});
  llvm::sort(starts_);
  starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());

  // First how each stretch's count differs from the one before; then where each list ends.
  firsts_.assign(starts_.size(), 0);
  for (size_t i = 0; i < code.handler_count; ++i) {
    ++firsts_[stretch_of(code.handler(i).start)];
    --firsts_[stretch_of(code.handler(i).end)];
  }
  uint32_t count = 0;
  uint64_t total = 0;
  for (uint32_t &first : firsts_) {
    count += first;
    total += count;
    first = total;
  }
  return total;
}

void HandlerIndex::fill(const Code &code) {
  lists_.resize(firsts_.back());
  for (size_t i = code.handler_count; i-- > 0;)
    for (size_t stretch = stretch_of(code.handler(i).start); starts_[stretch] < code.handler(i).end;
         ++stretch)
      lists_[--firsts_[stretch]] = i;
}

HandlerIndex::Stretch HandlerIndex::at(uint32_t offset) const {
  size_t stretch = stretch_of(offset);
  return {starts_[stretch + 1],
          ArrayRef(lists_).slice(firsts_[stretch], firsts_[stretch + 1] - firsts_[stretch])};
}

} // namespace classlint
