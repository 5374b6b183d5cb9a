#include "verifier/base/arena.h"

#include <llvm/Support/MemAlloc.h>

#include <sys/mman.h>

namespace classlint {

static size_t block_alignment(size_t size, size_t alignment) {
  return size >= PageAllocator::huge_page ? PageAllocator::huge_page : alignment;
}

void *PageAllocator::Allocate(size_t size, size_t alignment) {
  void *block = llvm::allocate_buffer(size, block_alignment(size, alignment));
#ifdef MADV_HUGEPAGE
  if (size >= huge_page)
    madvise(block, size, MADV_HUGEPAGE);
#endif
  return block;
}

void PageAllocator::Deallocate(const void *block, size_t size, size_t alignment) {
  llvm::deallocate_buffer(const_cast<void *>(block), size, block_alignment(size, alignment));
}

} // namespace classlint
