// The input is an archive. Every class in it is read, as are the archives nested in it.
#include "loader/source/archive.h"
#include "loader/source/class_outline.h"
#include "verifier/base/limits.h"
#include "verifier/base/release.h"

#include <cstdlib>

using namespace classlint;

/// Larger entries reach no other code, and would only slow the search.
static constexpr uint64_t largest_entry = 1 << 18;

static void read_classes(JarRoot &root, ReadBuffer &buffer) {
  for (const Entry &entry : root.entries()) {
    if (root.zip().inflated_size(entry.position) > largest_entry)
      continue;
    Result<Bytes> bytes = read(entry, buffer);
    if (bytes && bytes->size() != entry.size && entry.size != UINT32_MAX)
      std::abort();
    if (!bytes && bytes.error().file != file_of(entry))
      std::abort();
    // Hashing touches every byte, which lets the sanitizer judge the bounds.
    hash_text(as_text(bytes.value_or(Bytes())));
    hash_text(declared_name(bytes.value_or(Bytes())));
  }
}

static void read_archive(Archive &archive, unsigned depth, ReadBuffer &buffer) {
  for (JarRoot &root : archive.roots())
    read_classes(root, buffer);
  for (const NestedArchive &nested : archive.nested().take_front(depth < limits::archive_depth ? 2 : 0)) {
    hash_text(as_text(archive.zip().span(nested.record)));
    if (archive.zip().inflated_size(nested.record) > largest_entry)
      continue;
    if (Result<std::unique_ptr<Archive>> inner = archive.open_nested(nested))
      read_archive(**inner, depth + 1, buffer);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  ReadBuffer buffer;
  for (unsigned release : {Release::oldest, Release::newest_known}) {
    Result<std::unique_ptr<Archive>> archive =
        Archive::open(Bytes(data, size), "input.jar", {Release(release), /*is_input=*/true});
    if (archive)
      read_archive(**archive, 0, buffer);
  }
  return 0;
}
