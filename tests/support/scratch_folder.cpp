#include "tests/support/scratch_folder.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <system_error>

namespace classlint::testing {

static void throw_on(std::error_code error, StringRef path) {
  if (error)
    throw std::system_error(error, path.str());
}

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> made;
  throw_on(llvm::sys::fs::createUniqueDirectory("classlint-test", made), "a temporary folder");
  path_ = made.str();
}

ScratchFolder::~ScratchFolder() {
  (void)llvm::sys::fs::remove_directories(path_);
}

std::string ScratchFolder::write(StringRef relative, StringRef contents) const {
  std::string file = path_of(relative);
  throw_on(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(file)), file);
  std::error_code error;
  llvm::raw_fd_ostream out(file, error);
  throw_on(error, file);
  out << contents;
  return file;
}

std::string read_file(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  throw_on(buffer.getError(), path);
  return (*buffer)->getBuffer().str();
}

} // namespace classlint::testing
