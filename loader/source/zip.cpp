// Field offsets are those of PKWARE's APPNOTE, section 4.3.
#include "loader/source/zip.h"

#include "loader/source/class_outline.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/read_buffer.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Endian.h>

namespace classlint {
namespace {

using llvm::support::endian::read16le;
using llvm::support::endian::read32le;
using llvm::support::endian::read64le;

constexpr uint32_t local_signature = 0x04034B50, record_signature = 0x02014B50, end_signature = 0x06054B50,
                   end64_signature = 0x06064B50, locator_signature = 0x07064B50;
constexpr size_t local_size = 30, record_size = 46, end_size = 22, end64_size = 56, locator_size = 20;
constexpr uint16_t stored_method = 0, deflated_method = 8, zip64_tag = 1;
/// In a 32-bit field: the value is in a zip64 record.
constexpr uint32_t in_zip64 = UINT32_MAX;

struct DirectoryRecord {
  const uint8_t *start;

  bool is_encrypted() const { return read16le(start + 8) & 1; }
  uint16_t method() const { return read16le(start + 10); }
  uint32_t packed_size() const { return read32le(start + 20); }
  uint32_t size() const { return read32le(start + 24); }
  uint32_t offset() const { return read32le(start + 42); }
  /// The size of the zip64 block that holds just the values which do not fit here.
  size_t zip64_block_size() const {
    return 8 * ((size() == in_zip64) + (packed_size() == in_zip64) + (offset() == in_zip64)) +
           4 * (read16le(start + 34) == UINT16_MAX);
  }
  size_t length() const {
    return record_size + read16le(start + 28) + read16le(start + 30) + read16le(start + 32);
  }
  StringRef name() const { return as_text({start + record_size, read16le(start + 28)}); }
  Bytes extra() const { return {name().bytes_end(), read16le(start + 30)}; }
  StringRef comment() const { return as_text({extra().end(), read16le(start + 32)}); }
};

struct DirectoryEnd {
  uint64_t position, directory_size, directory_offset, entries;

  bool calls_for_zip64() const {
    return directory_size == in_zip64 || directory_offset == in_zip64 || entries == UINT16_MAX;
  }
  bool fits() const { return directory_size <= position && directory_offset <= position - directory_size; }
  uint64_t directory() const { return position - directory_size; }
  /// The length of whatever was put in front of the archive without adjusting its offsets.
  uint64_t prefix() const { return directory() - directory_offset; }
};

bool has_signature(Bytes bytes, uint64_t position, uint32_t signature, size_t length = 4) {
  return position <= bytes.size() && length <= bytes.size() - position &&
         read32le(bytes.data() + position) == signature;
}

std::optional<DirectoryEnd> find_end(Bytes bytes) {
  for (size_t after = 0; after <= UINT16_MAX && after + end_size <= bytes.size(); ++after) {
    size_t position = bytes.size() - end_size - after;
    const uint8_t *start = bytes.data() + position;
    if (read32le(start) != end_signature)
      continue;
    DirectoryEnd end{position, read32le(start + 12), read32le(start + 16), read16le(start + 10)};
    // Where more follows than its comment, the record counts only if it leads to an archive.
    if (read16le(start + 20) == after ||
        (end.fits() && has_signature(bytes, end.directory(), record_signature) &&
         has_signature(bytes, end.prefix(), local_signature)))
      return end;
  }
  return std::nullopt;
}

bool has_locator(Bytes bytes, const DirectoryEnd &end) {
  return end.position >= locator_size && has_signature(bytes, end.position - locator_size, locator_signature);
}

/// The zip64 end record, if there is one and it agrees with `end`.
std::optional<DirectoryEnd> find_end64(Bytes bytes, const DirectoryEnd &end) {
  if (!has_locator(bytes, end))
    return std::nullopt;
  uint64_t position = read64le(bytes.data() + end.position - locator_size + 8);
  if (!has_signature(bytes, position, end64_signature, end64_size))
    return std::nullopt;
  const uint8_t *start = bytes.data() + position;
  DirectoryEnd wide{position, read64le(start + 40), read64le(start + 48), read64le(start + 32)};
  if ((wide.directory_size != end.directory_size && end.directory_size != in_zip64) ||
      (wide.directory_offset != end.directory_offset && end.directory_offset != in_zip64) ||
      (wide.entries != end.entries && end.entries != UINT16_MAX))
    return std::nullopt;
  return wide;
}

StringRef why_no_archive(Bytes bytes) {
  StringRef start = as_text(bytes).take_front(256).ltrim();
  if (bytes.empty())
    return "the file is empty";
  if (has_signature(bytes, 0, local_signature) || starts_with(start, "#!"))
    return "it has no zip directory at its end, so it may be truncated";
  if (starts_with(start, "version https://git-lfs"))
    return "it is a Git LFS pointer; `git lfs pull` fetches the real file";
  if (starts_with(start, "<"))
    return "it is HTML or XML, such as a failed download leaves";
  if (starts_with(start, "\x1F\x8B"))
    return "it is compressed with gzip";
  return has_class_magic(bytes) ? "it is a class file" : "it has no zip directory";
}

/// Visits the blocks of an extra field; false if one runs past the field's end.
bool for_each_block(Bytes extra, function_ref<void(uint16_t, Bytes)> visit) {
  while (extra.size() >= 4) {
    size_t size = read16le(extra.data() + 2);
    if (size > extra.size() - 4)
      return false;
    visit(read16le(extra.data()), extra.slice(4, size));
    extra = extra.drop_front(4 + size);
  }
  return true;
}

bool is_sound_zip64_block(DirectoryRecord record, Bytes block, const Release &release) {
  if (block.empty())
    return record.size() != in_zip64 && record.packed_size() != in_zip64;
  if (!release.has(Quirk::Zip64FieldsUnchecked))
    return block.size() == record.zip64_block_size();
  // Up to three 8-byte values, and then a disk number.
  return block.size() == 28 || (block.size() <= 24 && block.size() % 8 == 0);
}

bool is_sound_extra(DirectoryRecord record, const Release &release) {
  if (record.extra().empty())
    return release.has(Quirk::Zip64FieldsUnchecked) || record.zip64_block_size() == 0;
  bool sound = true;
  auto check = [&](uint16_t tag, Bytes block) {
    sound &= tag != zip64_tag || is_sound_zip64_block(record, block, release);
  };
  return for_each_block(record.extra(), check) && sound;
}

bool is_strict_utf8(StringRef text) {
  const llvm::UTF8 *start = text.bytes_begin();
  return is_ascii(text) || llvm::isLegalUTF8String(&start, text.bytes_end());
}

/// Why the JVM refuses an archive with this entry; else null.
const char *fault_of(DirectoryRecord record, const Release &release) {
  if (record.is_encrypted())
    return "is encrypted";
  if (record.method() != stored_method && record.method() != deflated_method)
    return "is neither stored nor deflated";
  if (!release.has(Quirk::ZipNamesAndExtrasUnchecked) && !is_strict_utf8(record.name()))
    return "has a name that is not UTF-8";
  if (!release.has(Quirk::ZipNamesAndExtrasUnchecked) && !is_sound_extra(record, release))
    return "has a malformed extra field";
  if (!release.has(Quirk::ZipCommentsUnchecked) && !record.comment().empty() &&
      !is_strict_utf8(record.comment()))
    return "has a comment that is not UTF-8";
  if (!release.has(Quirk::ZipSizesUnchecked) && record.length() > UINT16_MAX)
    return "has a directory record of over 64 KiB";
  return nullptr;
}

} // namespace

Result<Zip> Zip::open(Bytes bytes, std::string path, const Release &release) {
  std::optional<DirectoryEnd> end = find_end(bytes);
  if (!end)
    return problem(path, format("not a jar: {0}", why_no_archive(bytes)));
  std::optional<DirectoryEnd> wide = find_end64(bytes, *end);
  if (wide && release.has(Quirk::Zip64NeedsMark) && !end->calls_for_zip64())
    return problem(path, format("Java {0} skips this archive: it has a zip64 record that it does not need",
                                release.number()));
  if (wide)
    end = wide;
  else if (has_locator(bytes, *end) &&
           !(end->fits() && has_signature(bytes, end->directory(), record_signature)))
    return problem(path, "the JVM skips this archive: its zip64 record is not where it says, as happens when "
                         "a script is put in front without adjusting the offsets");
  if (!end->fits())
    return problem(path, "the JVM skips this archive: its zip directory lies outside the file");
  if (!release.has(Quirk::ZipSizesUnchecked) && end->entries > end->directory_size / record_size)
    return problem(path,
                   "the JVM skips this archive: its zip directory counts more entries than it has room for");

  Zip zip;
  zip.path_ = std::move(path);
  zip.release_ = release;
  zip.bytes_ = bytes;
  zip.contents_ = bytes.drop_front(end->prefix());
  zip.directory_ = bytes.slice(end->directory(), end->directory_size);
  zip.expected_entries_ = std::min(end->entries, end->directory_size / record_size);
  return zip;
}

Result<void> Zip::for_each(function_ref<void(const ZipEntry &)> visit) const {
  constexpr size_t prefetch_distance = 1024;
  // The JVM lets an entry claim more bytes than it has, but only a zip bomb uses the same ones over and over.
  constexpr size_t most_overlap = 16;
  uint64_t claimed_bytes = 0;
  for (size_t offset = 0; offset < directory_.size();) {
    DirectoryRecord record{directory_.data() + offset};
    if (!has_signature(directory_, offset, record_signature, record_size) ||
        record.length() > directory_.size() - offset)
      return problem(path_, "the JVM skips this archive: its zip directory is damaged");
    __builtin_prefetch(&directory_[std::min(offset + prefetch_distance, directory_.size() - 1)]);
    if (const char *fault = fault_of(record, release_))
      return problem(path_, format("the JVM skips this archive: its entry `{0}` {1}", record.name(), fault));
    claimed_bytes += std::min<uint64_t>(extent(offset).packed_size, bytes_.size());
    if (claimed_bytes / most_overlap > bytes_.size())
      return problem(path_, "its entries overlap many times over, as those of a zip bomb do");
    visit({record.name(), offset, record.size()});
    offset += record.length();
  }
  return {};
}

StringRef Zip::name(uint64_t record) const {
  return DirectoryRecord{&directory_[record]}.name();
}

Zip::Extent Zip::extent(uint64_t record) const {
  DirectoryRecord fields{&directory_[record]};
  Extent found{fields.size(), fields.packed_size(), fields.offset(), fields.method() == stored_method};
  if (found.size != in_zip64 && found.packed_size != in_zip64 && found.offset != in_zip64)
    return found;
  for_each_block(fields.extra(), [&](uint16_t tag, Bytes block) {
    for (uint64_t *value : {&found.size, &found.packed_size, &found.offset}) {
      if (tag == zip64_tag && *value == in_zip64 && block.size() >= 8) {
        *value = read64le(block.data());
        block = block.drop_front(8);
      }
    }
  });
  return found;
}

std::optional<Bytes> Zip::data_of(const Extent &entry) const {
  if (!has_signature(contents_, entry.offset, local_signature, local_size))
    return std::nullopt;
  const uint8_t *local = &contents_[entry.offset];
  uint64_t start = entry.offset + local_size + read16le(local + 26) + read16le(local + 28);
  return as_bytes(as_text(contents_).substr(start, entry.packed_size));
}

Bytes Zip::deflated(uint64_t record) const {
  Extent entry = extent(record);
  return entry.is_stored ? Bytes() : data_of(entry).value_or(Bytes());
}

Result<Bytes> Zip::read(uint64_t record, const SizeLimit &limit, ReadBuffer &buffer) const {
  Extent entry = extent(record);
  auto unreadable = [&](StringRef cause) {
    return problem(file_of(record), format("the JVM cannot read this entry: {0}", cause));
  };
  if (entry.size > limit.bytes)
    return too_large(file_of(record), entry.size, limit.bytes, limit.what);
  if (entry.size == 0)
    return Bytes();
  std::optional<Bytes> packed = data_of(entry);
  if (!packed)
    return unreadable("its local header is damaged");

  if (entry.is_stored) {
    if (packed->size() < entry.size)
      return unreadable("its data ends before the declared size");
    return packed->take_front(entry.size);
  }
  tl::expected<Bytes, StringRef> inflated = buffer.state().inflate(*packed, entry.size);
  if (!inflated)
    return unreadable(inflated.error());
  return *inflated;
}

Bytes Zip::span(uint64_t record) const {
  Extent entry = extent(record);
  return as_bytes(as_text(contents_).substr(entry.offset, local_size + entry.packed_size));
}

uint64_t Zip::inflated_size(uint64_t record) const {
  Extent entry = extent(record);
  return entry.is_stored ? 0 : entry.size;
}

} // namespace classlint
