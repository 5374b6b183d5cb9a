#include "tools/fuzz/diff/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace classlint::fuzz {

Result<void> make_folder(const std::string &path) {
  if (std::error_code error = llvm::sys::fs::create_directories(path))
    return problem(path, "cannot create the folder: " + error.message());
  return {};
}

Result<void> write_file(const std::string &path, StringRef contents) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << contents;
    out.close();
    error = out.error();
    out.clear_error();
  }
  if (error)
    return problem(path, "cannot write: " + error.message());
  return {};
}

Result<void> write_file_atomically(const std::string &path, StringRef contents) {
  std::string partial = path + ".partial";
  TRY(write_file(partial, contents));
  if (std::error_code error = llvm::sys::fs::rename(partial, path))
    return problem(path, "cannot write: " + error.message());
  return {};
}

} // namespace classlint::fuzz
