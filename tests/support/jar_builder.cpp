#include "tests/support/jar_builder.h"

#include <libdeflate.h>

#include <memory>

namespace classlint::testing {

std::string little_endian(uint64_t value, size_t size) {
  std::string bytes;
  for (; bytes.size() < size; value >>= 8)
    bytes += static_cast<char>(value);
  return bytes;
}

static std::string compress_with(decltype(libdeflate_zlib_compress) compress, StringRef contents) {
  static thread_local std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor *)> compressor(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), contents.size()), '\0');
  packed.resize(compress(compressor.get(), contents.data(), contents.size(), packed.data(), packed.size()));
  return packed;
}

std::string zlib_stream(StringRef contents) {
  return compress_with(libdeflate_zlib_compress, contents);
}

JarBuilder &JarBuilder::add(Item item) {
  items_.push_back(std::move(item));
  return *this;
}

JarBuilder &JarBuilder::manifest(StringRef headers) {
  return add("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n" + headers.str());
}

JarBuilder &JarBuilder::comment(StringRef text) {
  comment_ = text;
  return *this;
}

JarBuilder &JarBuilder::zip64() {
  is_zip64_ = true;
  return *this;
}

std::string JarBuilder::build(StringRef prefix) const {
  auto le = little_endian;
  std::string archive = prefix.str(), directory;
  for (const Item &item : items_) {
    std::string data = item.packed_data.value_or(
        item.method == deflated ? compress_with(libdeflate_deflate_compress, item.contents) : item.contents);
    uint64_t size = item.declared_size.value_or(item.contents.size());
    uint64_t offset = item.offset.value_or(archive.size());
    // The version needed, flags, method, time, date and checksum.
    std::string common = le(20, 2) + le(item.flags, 2) + le(item.method, 2) + le(0, 2) + le(33, 2) +
                         le(libdeflate_crc32(0, item.contents.data(), item.contents.size()), 4);
    archive +=
        "PK\3\4" + common + le(data.size(), 4) + le(size, 4) + le(item.name.size(), 4) + item.name + data;

    std::string extra = item.extra;
    if (is_zip64_)
      extra += le(1, 2) + le(24, 2) + le(size, 8) + le(data.size(), 8) + le(offset, 8);
    auto narrow = [&](uint64_t value) { return le(is_zip64_ ? UINT32_MAX : value, 4); };
    directory += "PK\1\2" + le(20, 2) + common + narrow(data.size()) + narrow(size) +
                 le(item.name.size(), 2) + le(extra.size(), 2) + le(item.comment.size(), 2) + le(0, 8) +
                 narrow(offset) + item.name + extra + item.comment;
  }
  return archive + directory + end_records(archive.size(), directory.size());
}

std::string JarBuilder::end_records(uint64_t directory_offset, uint64_t directory_size) const {
  auto le = little_endian;
  auto totals = [&](size_t count_size, size_t offset_size) {
    return le(items_.size(), count_size) + le(items_.size(), count_size) + le(directory_size, offset_size) +
           le(directory_offset, offset_size);
  };
  std::string zip64_records = "PK\6\6" + le(44, 8) + le(45, 2) + le(45, 2) + le(0, 8) + totals(8, 8) +
                              "PK\6\7" + le(0, 4) + le(directory_offset + directory_size, 8) + le(1, 4);
  return (is_zip64_ ? zip64_records : "") + "PK\5\6" + le(0, 4) +
         (is_zip64_ ? std::string(12, '\xFF') : totals(2, 4)) + le(comment_.size(), 2) + comment_;
}

} // namespace classlint::testing
