#include "loader/source/files.h"

#include "loader/source/read_buffer.h"
#include "verifier/base/limits.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace classlint {

static tl::unexpected<Problem> system_problem(StringRef path) {
  std::string cause = llvm::StringRef(llvm::sys::StrError()).lower();
  return problem(path.str(), std::move(cause));
}

static FileStatus status_from(const struct stat &status) {
  FileKind kind = S_ISREG(status.st_mode)   ? FileKind::Regular
                  : S_ISDIR(status.st_mode) ? FileKind::Folder
                                            : FileKind::Other;
  return {kind, {status.st_dev, status.st_ino}};
}

Result<FileStatus> status_of(const std::string &path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0)
    return system_problem(path);
  return status_from(status);
}

bool is_file(const std::string &path) {
  struct stat status;
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::string real_path(StringRef path) {
  llvm::SmallString<256> real;
  return (llvm::sys::fs::real_path(path, real) ? path : real.str()).str();
}

std::string join_path(StringRef folder, StringRef name) {
  return (folder + (folder.empty() || name.empty() || folder.back() == '/' ? "" : "/") + name).str();
}

static FolderItem folder_item(DIR *folder, const dirent &item) {
  FolderItem result{item.d_name, FileKind::Regular, item.d_type == DT_LNK, item.d_ino};
  struct stat status;
  if (item.d_type == DT_DIR)
    result.kind = FileKind::Folder;
  else if (item.d_type != DT_REG && fstatat(dirfd(folder), item.d_name, &status, 0) == 0)
    result.kind = status_from(status).kind;
  return result;
}

Result<FolderListing> list_folder(const std::string &path) {
  DIR *folder = opendir(path.c_str());
  if (!folder)
    return system_problem(path);
  auto closer = llvm::make_scope_exit([&] { closedir(folder); });
  struct stat status;
  if (fstat(dirfd(folder), &status) != 0)
    return system_problem(path);
  FolderListing listing{status_from(status).id, {}};
  for (const dirent *item; errno = 0, (item = readdir(folder));)
    if (StringRef name = item->d_name; name != "." && name != "..")
      listing.items.push_back(folder_item(folder, *item));
  if (errno != 0)
    return system_problem(path);
  std::sort(listing.items.begin(), listing.items.end(),
            [](const FolderItem &left, const FolderItem &right) { return left.name < right.name; });
  return listing;
}

tl::unexpected<Problem> too_large(std::string file, uint64_t size, uint64_t limit, StringRef what) {
  return problem(std::move(file),
                 format("its {0:N} bytes are over the limit of {1} MiB for {2}", size, limit >> 20, what));
}

/// Calls `use(descriptor, size)` while a regular file is open.
static Result<Bytes> with_open_file(const char *path, function_ref<Result<Bytes>(int, uint64_t)> use) {
  // Opening a pipe would otherwise wait for its writer.
  int descriptor = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return system_problem(path);
  auto closer = llvm::make_scope_exit([&] { close(descriptor); });
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return system_problem(path);
  if (!S_ISREG(status.st_mode))
    return problem(path, "not a regular file");
  return use(descriptor, status.st_size);
}

Result<Bytes> read_small_file(const char *path, ReadBuffer &buffer) {
  return with_open_file(path, [&](int descriptor, uint64_t size) -> Result<Bytes> {
    if (size > limits::class_bytes)
      return too_large(path, size, limits::class_bytes, "a class");
    uint8_t *bytes = buffer.state().block.reserve(size);
    size_t filled = 0;
    while (filled < size) {
      ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, descriptor, bytes + filled, size - filled);
      if (count < 0)
        return system_problem(path);
      if (count == 0)
        break;
      filled += count;
    }
    return Bytes(bytes, filled);
  });
}

Result<MappedFile> MappedFile::open(const std::string &path) {
  TRY_LET(bytes, with_open_file(path.c_str(), [&](int descriptor, uint64_t size) -> Result<Bytes> {
            if (size == 0)
              return Bytes();
            void *start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
            if (start == MAP_FAILED)
              return system_problem(path);
            return Bytes(static_cast<const uint8_t *>(start), size);
          }));
  return MappedFile(bytes);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty())
    munmap(const_cast<uint8_t *>(bytes_.data()), bytes_.size());
}

void MappedFile::release(Bytes part) const {
  // A fault maps the whole aligned window around it. The last window is left to whoever reads on from there.
  constexpr uintptr_t window = 64 << 10;
  auto window_of = [&](const uint8_t *place) {
    return place - std::min<uintptr_t>(reinterpret_cast<uintptr_t>(place) % window, place - bytes_.data());
  };
  const uint8_t *start = window_of(part.begin()), *end = window_of(part.end());
  if (start < end)
    madvise(const_cast<uint8_t *>(start), end - start, MADV_DONTNEED);
}

} // namespace classlint
