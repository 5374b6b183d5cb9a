#include "verifier/base/arena.h"

#include <new>
#include <sys/mman.h>

namespace classlint {

static constexpr size_t page_bytes = 4096, worth_populating = 128 << 10;

static size_t block_alignment(size_t size, size_t alignment) {
  return size >= worth_populating ? page_bytes : alignment;
}

void *PageAllocator::Allocate(size_t size, size_t alignment) {
  // Not `llvm::allocate_buffer`: an LLVM that was built as C++14 ignores the alignment.
  void *block = operator new (size, std::align_val_t{block_alignment(size, alignment)});
#ifdef MADV_POPULATE_WRITE
  if (size >= worth_populating) // A hint, which an older kernel refuses.
    madvise(block, size, MADV_POPULATE_WRITE);
#endif
  return block;
}

void PageAllocator::Deallocate(const void *block, size_t size, size_t alignment) {
  operator delete (const_cast<void *>(block), std::align_val_t{block_alignment(size, alignment)});
}

} // namespace classlint
