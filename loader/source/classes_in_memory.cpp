#include "loader/source/classes_in_memory.h"

#include "loader/source/class_outline.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "verifier/base/limits.h"

namespace classlint {

ClassesInMemory::ClassesInMemory(ArrayRef<Bytes> files) : files_(files) {
  entries_.reserve(files.size());
  for (Bytes bytes : files) {
    entries_.push_back(
        {.source = this, .name = declared_name(bytes), .input = static_cast<uint32_t>(entries_.size())});
    inputs_.push_back(&entries_.back());
  }
}

Result<Bytes> ClassesInMemory::read(const Entry &entry, ReadBuffer &) const {
  Bytes bytes = files_[entry.input];
  if (bytes.size() > limits::class_bytes)
    return too_large(file_of(entry), bytes.size(), limits::class_bytes, "a class");
  return bytes;
}

std::string ClassesInMemory::file_of(const Entry &entry) const {
  return entry.name.empty() ? format("class {0}", entry.input + 1) : (entry.name + class_extension).str();
}

} // namespace classlint
