#pragma once

#include "verifier/base/support.h"

#include <llvm/Support/Allocator.h>

#include <memory>
#include <type_traits>

namespace classlint {

/// Takes large blocks from the system ready to write, which saves most page faults. It asks for no huge
/// pages: in a virtual machine they can cost more to get than they save.
struct PageAllocator : llvm::AllocatorBase<PageAllocator> {
  static void *Allocate(size_t size, size_t alignment);
  static void Deallocate(const void *block, size_t size, size_t alignment);
  using AllocatorBase::Allocate;
  using AllocatorBase::Deallocate;
};

/// Memory for one thread's results, all freed at once.
class Arena {
public:
  template <class T, class... Args>
  T *make(Args &&...args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocator_.Allocate<T>()) T{std::forward<Args>(args)...};
  }

  /// Room for `count` values, not initialised.
  template <class T>
  T *allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return allocator_.Allocate<T>(count);
  }

  void *allocate_bytes(size_t size, size_t alignment) {
    return allocator_.Allocate(size, llvm::Align(alignment));
  }

  template <class Range, class T = std::remove_cvref_t<decltype(*std::declval<Range>().begin())>>
  ArrayRef<T> copy(const Range &values) {
    if (values.empty())
      return {};
    T *copied = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), copied);
    return {copied, values.size()};
  }

  StringRef copy_text(StringRef text) { return as_text(copy(as_bytes(text))); }

  /// For the rare value that has a destructor.
  template <class T>
  const T *keep(T value) {
    return static_cast<const T *>(kept_.emplace_back(std::make_shared<T>(std::move(value))).get());
  }

  void reset() {
    allocator_.Reset();
    kept_.clear();
  }

private:
  // Blocks double every 16th time, so a small run stays small and little is ever unused.
  static constexpr size_t first_block = 64 << 10;
  llvm::BumpPtrAllocatorImpl<PageAllocator, first_block, first_block, 16> allocator_;
  std::vector<std::shared_ptr<const void>> kept_;
};

} // namespace classlint
