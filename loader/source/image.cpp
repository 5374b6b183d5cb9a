#include "loader/source/image.h"

#include "loader/source/class_outline.h"

#include <llvm/ADT/SmallString.h>

namespace classlint {

struct Image::Attributes {
  uint64_t module = 0, parent = 0, base = 0, extension = 0; ///< Offsets of strings.
  uint64_t offset = 0, packed_size = 0, size = 0;
};

static constexpr uint32_t image_hash_prime = 0x01000193;

static uint32_t image_hash(StringRef name, uint32_t seed) {
  for (uint8_t byte : name.bytes())
    seed = seed * image_hash_prime ^ byte;
  return seed & INT32_MAX;
}

Result<Image> Image::open(Bytes bytes, std::string path) {
  constexpr uint32_t magic = 0xCAFEDADA, swapped_magic = 0xDADAFECA, major_version = 1;
  constexpr size_t header_size = 28;
  OutlineCursor in(bytes);
  Bytes header = in.take(header_size);
  auto field = [&](size_t index) { return image_number<uint32_t>(header, 4 * index); };
  if (!in.overran() && field(0) == swapped_magic)
    return problem(path, "this JDK image is for a machine of the other byte order");
  if (in.overran() || field(0) != magic)
    return problem(path, "not a JDK image");
  if (field(1) >> 16 != major_version)
    return problem(path, format("version {0} of the JDK image format is not known", field(1) >> 16));

  Image image;
  image.table_length_ = field(4);
  image.redirects_ = in.take(size_t{4} * image.table_length_);
  image.offsets_ = in.take(size_t{4} * image.table_length_);
  image.locations_ = in.take(field(5));
  image.strings_ = ImageStrings(as_text(in.take(field(6))));
  image.data_ = in.rest();
  if (in.overran() || image.table_length_ == 0)
    return problem(path, "the JDK image is truncated");
  image.path_ = std::move(path);
  return image;
}

Image::Attributes Image::attributes_at(Location location) const {
  Attributes found;
  uint64_t *const kinds[] = {&found.module, &found.parent,      &found.base, &found.extension,
                             &found.offset, &found.packed_size, &found.size};
  OutlineCursor in(locations_);
  in.skip(location);
  for (uint8_t header = in.u1(); header >> 3 != 0; header = in.u1()) {
    uint64_t value = in.number((header & 7) + 1);
    if (size_t kind = (header >> 3) - 1; kind < std::size(kinds))
      *kinds[kind] = value;
  }
  return found;
}

void Image::append_name(Location location, SmallVectorImpl<char> &name) const {
  auto append = [&](StringRef before, uint64_t offset, StringRef after) {
    if (StringRef part = strings_.at(offset); !part.empty())
      for (StringRef piece : {before, part, after})
        name.append(piece.begin(), piece.end());
  };
  Attributes attributes = attributes_at(location);
  append("/", attributes.module, "/");
  append("", attributes.parent, "/");
  append("", attributes.base, "");
  append(".", attributes.extension, "");
}

std::optional<Image::Location> Image::find(StringRef name) const {
  size_t bucket = image_hash(name, image_hash_prime) % table_length_;
  auto redirect = image_number<int32_t>(redirects_, 4 * bucket);
  size_t slot = redirect < 0 ? -1 - redirect : image_hash(name, redirect) % table_length_;
  if (redirect == 0 || slot >= table_length_)
    return std::nullopt;
  auto location = image_number<Location>(offsets_, 4 * slot);
  llvm::SmallString<128> found;
  append_name(location, found);
  return found == name ? std::optional(location) : std::nullopt;
}

std::string Image::file_of(Location location) const {
  llvm::SmallString<128> file({path_, "!"});
  append_name(location, file);
  return std::string(file);
}

Result<Bytes> Image::read(Location location, ReadBuffer &buffer) const {
  Attributes attributes = attributes_at(location);
  OutlineCursor in(data_);
  in.skip(attributes.offset);
  Bytes stored = in.take(attributes.packed_size ? attributes.packed_size : attributes.size);
  if (in.overran())
    return problem(file_of(location), "the JDK image is truncated");
  if (attributes.packed_size == 0)
    return stored;
  tl::expected<Bytes, std::string> unpacked = unpack_resource(stored, strings_, buffer);
  if (!unpacked)
    return problem(file_of(location), unpacked.error());
  return *unpacked;
}

Bytes Image::listing(StringRef name) const {
  std::optional<Location> location = find(name);
  if (!location)
    return {};
  Attributes attributes = attributes_at(*location);
  return as_bytes(as_text(data_).substr(attributes.offset, attributes.size));
}

SmallVector<StringRef> Image::modules() const {
  // The locations of `/modules/java.base` and so on.
  Bytes children = listing("/modules");
  SmallVector<StringRef> names;
  for (size_t offset = 0; offset + 4 <= children.size(); offset += 4)
    names.push_back(strings_.at(attributes_at(image_number<Location>(children, offset)).base));
  return names;
}

SmallVector<StringRef, 2> Image::modules_with_folder(StringRef package) const {
  if (package.contains('.'))
    return {};
  llvm::SmallString<128> name("/packages/");
  for (char c : package)
    name += c == '/' ? '.' : c;
  // Pairs of a flag and the offset of a module's name.
  Bytes pairs = listing(name);
  SmallVector<StringRef, 2> names;
  for (size_t offset = 0; offset + 8 <= pairs.size(); offset += 8)
    names.push_back(strings_.at(image_number<uint32_t>(pairs, offset + 4)));
  return names;
}

} // namespace classlint
