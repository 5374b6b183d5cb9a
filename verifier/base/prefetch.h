// Asking for memory ahead of its use. The address need not be valid.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

constexpr size_t cache_line = 64;

template <size_t Lines>
void prefetch_lines(const void *start) {
  for (size_t line = 0; line < Lines; ++line)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its object.
    __builtin_prefetch(
        reinterpret_cast<const void *>(reinterpret_cast<uintptr_t>(start) + line * cache_line));
}

/// All of a record, wherever in a line it starts.
template <class T>
void prefetch(const T *record) {
  prefetch_lines<(sizeof(T) + 2 * cache_line - alignof(T) - 1) / cache_line>(record);
}

/// All of a name of the usual length.
inline void prefetch(StringRef name) {
  for (size_t place : {size_t{0}, name.size() / 2, name.size()})
    __builtin_prefetch(name.data() + place);
}

} // namespace classlint
