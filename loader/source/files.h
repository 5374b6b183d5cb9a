// The file system: what is at a path, and its contents.
#pragma once

#include "loader/source/entry.h"

namespace classlint {

/// Device and inode: equal for all the paths that lead to one file.
using FileId = std::pair<uint64_t, uint64_t>;

enum class FileKind : uint8_t { Regular, Folder, Other };

struct FileStatus {
  FileKind kind;
  FileId id;
};

/// Follows links.
Result<FileStatus> status_of(const std::string &path);
bool is_file(const std::string &path);
/// Absolute and free of links; the path itself if it leads nowhere.
std::string real_path(StringRef path);
std::string join_path(StringRef folder, StringRef name);

struct FolderItem {
  std::string name;
  FileKind
      kind; ///< Of a link's target. A dangling link is `Regular`, so that reading it tells what is wrong.
  bool is_link;
  uint64_t inode;
};

struct FolderListing {
  FileId id;
  std::vector<FolderItem> items; ///< Sorted by name.
};

/// Asks for the status of no item but links.
Result<FolderListing> list_folder(const std::string &path);

/// Copies a whole file, of at most the size of a class, into `buffer`.
Result<Bytes> read_small_file(const char *path, ReadBuffer &buffer);

/// The problem of something that is larger than its limit. `what` is such as `a class`.
tl::unexpected<Problem> too_large(std::string file, uint64_t size, uint64_t limit, StringRef what);

/// A whole file, mapped for reading. It holds no file descriptor.
class MappedFile {
public:
  static Result<MappedFile> open(const std::string &path);

  MappedFile(MappedFile &&other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile &operator=(MappedFile &&) = delete;
  ~MappedFile();

  Bytes bytes() const { return bytes_; }
  /// Drops the pages of a part from the process's memory. They come back when they are read.
  void release(Bytes part) const;

private:
  explicit MappedFile(Bytes bytes) : bytes_(bytes) {}

  Bytes bytes_;
};

} // namespace classlint
