// Zip archives, read in place and as `java.util.zip.ZipFile` reads them.
#pragma once

#include "loader/source/entry.h"
#include "verifier/base/release.h"

namespace classlint {

/// One record of the central directory.
struct ZipEntry {
  StringRef name;
  uint64_t record; ///< Its offset in the directory, by which it is read.
  uint32_t size;   ///< Unpacked. `UINT32_MAX` stands for any size.
};

/// The most that an entry may unpack to, and what a refusal calls such an entry.
struct SizeLimit {
  uint64_t bytes;
  StringRef what;
};

class Zip {
public:
  /// Finds the central directory. `path` is for messages; `bytes` must outlast the result.
  static Result<Zip> open(Bytes bytes, std::string path, const Release &release);

  const std::string &path() const { return path_; }
  size_t size() const { return bytes_.size(); }
  /// Right for all but odd archives, and never more than the directory has room for.
  size_t expected_entries() const { return expected_entries_; }

  /// Visits the entries in order, and stops at the first that makes the JVM refuse the whole archive.
  Result<void> for_each(function_ref<void(const ZipEntry &)> visit) const;

  // These take a record that `for_each` has given.

  StringRef name(uint64_t record) const;
  /// `a.jar!/p/C.class`
  std::string file_of(uint64_t record) const { return path_ + "!/" + name(record).str(); }
  /// Exactly the declared number of bytes: in place if they are stored, else in `buffer`.
  Result<Bytes> read(uint64_t record, const SizeLimit &limit, ReadBuffer &buffer) const;
  /// Empty if the entry is stored, or cannot be found.
  Bytes deflated(uint64_t record) const;
  /// About where the entry lies in the archive.
  Bytes span(uint64_t record) const;
  /// The memory that `read` needs: none for a stored entry.
  uint64_t inflated_size(uint64_t record) const;

private:
  struct Extent {
    uint64_t size, packed_size, offset;
    bool is_stored;
  };

  Extent extent(uint64_t record) const;
  /// Nothing if the local header is damaged.
  std::optional<Bytes> data_of(const Extent &entry) const;

  std::string path_;
  Release release_;
  Bytes bytes_;
  Bytes contents_; ///< From where the entries' offsets count, to the end of the file.
  Bytes directory_;
  size_t expected_entries_ = 0;
};

} // namespace classlint
