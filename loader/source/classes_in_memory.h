#pragma once

#include "loader/source/entry.h"

namespace classlint {

/// Class files that the caller holds, as inputs. Each goes by the name that it declares.
class ClassesInMemory final : public Source {
public:
  explicit ClassesInMemory(ArrayRef<Bytes> files);
  ClassesInMemory(const ClassesInMemory &) = delete;
  ClassesInMemory &operator=(const ClassesInMemory &) = delete;

  ArrayRef<const Entry *> inputs() const { return inputs_; }

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override;
  /// `p/C.class`, or `class 2` if the name cannot be read.
  std::string file_of(const Entry &entry) const override;
  StringRef path() const override { return "the given classes"; }

private:
  ArrayRef<Bytes> files_;
  SmallVector<Entry, 1> entries_;
  SmallVector<const Entry *, 1> inputs_;
};

} // namespace classlint
