#pragma once

#include "verifier/base/support.h"

namespace classlint::testing {

/// A temporary folder that goes away with its contents.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return path_; }
  std::string path_of(StringRef relative) const { return path_ + "/" + relative.str(); }
  /// Writes a file, with the folders that lead to it, and returns its path.
  std::string write(StringRef relative, StringRef contents) const;

private:
  std::string path_;
};

std::string read_file(StringRef path);

} // namespace classlint::testing
