#include "verifier/base/arena.h"

#include <llvm/Support/MemAlloc.h>

#include <sys/mman.h>

namespace classlint {

static constexpr size_t small_page = 4096, worth_populating = 128 << 10;

static size_t block_alignment(size_t size, size_t alignment) {
  return size >= PageAllocator::huge_page ? PageAllocator::huge_page
         : size >= worth_populating       ? small_page
                                          : alignment;
}

void *PageAllocator::Allocate(size_t size, size_t alignment) {
  void *block = llvm::allocate_buffer(size, block_alignment(size, alignment));
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
  // Both are hints, which an older kernel refuses.
  if (size >= huge_page)
    madvise(block, size, MADV_HUGEPAGE);
  if (size >= worth_populating)
    madvise(block, size, MADV_POPULATE_WRITE);
#endif
  return block;
}

void PageAllocator::Deallocate(const void *block, size_t size, size_t alignment) {
  llvm::deallocate_buffer(const_cast<void *>(block), size, block_alignment(size, alignment));
}

} // namespace classlint
