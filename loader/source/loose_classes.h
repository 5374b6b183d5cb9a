// Class files that lie in the file system.
#pragma once

#include "loader/source/files.h"
#include "loader/source/listed_source.h"
#include "verifier/base/arena.h"

#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace classlint {

/// A class file given by itself, or those found in an input folder.
class LooseClasses final : public ListedSource {
public:
  explicit LooseClasses(std::string path) : path_(std::move(path)) {}

  using ListedSource::reserve;
  /// Lists the file at `path()` under the name that it declares.
  void add_self(StringRef declared);
  /// Lists a file of `folder` as a class of `package`.
  void add_file(StringRef folder, StringRef file_name, StringRef package);

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override {
    return read_small_file(files_[entry.position], buffer);
  }
  std::string file_of(const Entry &entry) const override { return files_[entry.position]; }
  StringRef path() const override { return path_; }

private:
  std::string path_;
  Arena arena_;
  std::vector<const char *> files_;
};

/// A folder of dependencies. Like the JVM, it looks each class up by its path and lists nothing.
class LookupFolder final : public Source {
public:
  explicit LookupFolder(std::string path) : path_(std::move(path)) {}

  const Entry *find(StringRef name) const;

  Result<Bytes> read(const Entry &entry, ReadBuffer &buffer) const override {
    return read_small_file(file_of(entry).c_str(), buffer);
  }
  std::string file_of(const Entry &entry) const override { return file_for(entry.name); }
  StringRef path() const override { return path_; }

private:
  std::string file_for(StringRef name) const;

  std::string path_;
  mutable std::mutex mutex_;
  mutable llvm::StringMap<Entry> found_; ///< Misses are not kept, so that a long run does not grow.
};

} // namespace classlint
