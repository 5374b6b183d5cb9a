// The two methods of `jlink --compress`.
#include "loader/source/class_outline.h"
#include "loader/source/image.h"
#include "loader/source/read_buffer.h"
#include "verifier/base/limits.h"

namespace classlint {
namespace {

/// Restores a class whose constants `compact-cp` has moved to the image's strings.
class PoolExpander {
public:
  PoolExpander(Bytes packed, const ImageStrings &strings, llvm::MutableArrayRef<uint8_t> out)
      : in_(packed), strings_(strings), out_(out) {}

  /// Whether the class came out at exactly the size that was given.
  bool run() {
    put(in_.take(8));
    unsigned count = in_.u2();
    put_u2(count);
    for (unsigned index = 1; index < count && !failed_; ++index) {
      uint8_t tag = in_.u1();
      expand_constant(tag);
      index += takes_two_indexes(Tag{tag});
    }
    put(in_.rest());
    return !failed_ && !in_.overran() && out_.empty();
  }

private:
  static constexpr uint8_t shared_string_tag = 23, shared_descriptor_tag = 25;

  /// With the top bit set, the next two bits are the length; else it is four bytes.
  static uint64_t compact_number(OutlineCursor &in) {
    uint64_t first = in.u1();
    bool is_short = first & 0x80;
    unsigned more = is_short ? std::max<unsigned>(first >> 5 & 3, 1) - 1 : 3;
    return (is_short ? first & 0x1F : first) << 8 * more | in.number(more);
  }

  void put(Bytes bytes) {
    failed_ |= bytes.size() > out_.size();
    if (failed_)
      return;
    llvm::copy(bytes, out_.begin());
    out_ = out_.drop_front(bytes.size());
  }
  void put_u2(size_t value) { put({static_cast<uint8_t>(value >> 8), static_cast<uint8_t>(value)}); }
  void put_utf8(StringRef text) {
    failed_ |= text.size() > UINT16_MAX;
    put(static_cast<uint8_t>(Tag::Utf8));
    put_u2(text.size());
    put(as_bytes(text));
  }

  void expand_constant(uint8_t tag) {
    if (Tag{tag} == Tag::Utf8)
      return put_utf8(as_text(in_.take(in_.u2())));
    if (tag == shared_string_tag)
      return put_utf8(strings_.at(compact_number(in_)));
    if (tag == shared_descriptor_tag)
      return put_utf8(take_descriptor());
    failed_ |= !tag_info(tag).name;
    put(tag);
    put(in_.take(tag_info(tag).size));
  }

  /// A skeleton such as `(L;)V`, and a package and a simple name for each `L` in it.
  std::string take_descriptor() {
    StringRef skeleton = strings_.at(compact_number(in_));
    OutlineCursor names(in_.take(compact_number(in_)));
    if (names.rest().empty())
      return skeleton.str();
    std::string descriptor;
    for (char c : skeleton) {
      descriptor += c;
      if (c != 'L' || descriptor.size() > UINT16_MAX)
        continue;
      StringRef package = strings_.at(compact_number(names));
      descriptor += package;
      descriptor += package.empty() ? "" : "/";
      descriptor += strings_.at(compact_number(names));
    }
    failed_ |= names.overran();
    return descriptor;
  }

  OutlineCursor in_;
  const ImageStrings &strings_;
  llvm::MutableArrayRef<uint8_t> out_;
  bool failed_ = false;
};

} // namespace

tl::expected<Bytes, std::string> unpack_resource(Bytes packed, const ImageStrings &strings,
                                                 ReadBuffer &buffer) {
  constexpr uint32_t magic = 0xCAFEFAFA;
  constexpr size_t header_size = 29, most_layers = 4;
  ReadBuffer::State &state = buffer.state();
  for (size_t layer = 0; packed.size() >= header_size && image_number<uint32_t>(packed, 0) == magic;
       ++layer) {
    Bytes stream = packed.drop_front(header_size).take_front(image_number<uint64_t>(packed, 4));
    auto size = image_number<uint64_t>(packed, 12);
    StringRef method = strings.at(image_number<uint32_t>(packed, 20));
    if (method != "zip" && method != "compact-cp")
      return tl::unexpected(format("it is compressed by the unknown method `{0}`", method));
    bool is_sound = size <= limits::class_bytes && layer < most_layers;
    uint8_t *out = (layer % 2 ? state.spare : state.block).reserve(is_sound ? size : 0);
    if (!is_sound || !(method == "zip" ? state.inflate_zlib(stream, out, size)
                                       : PoolExpander(stream, strings, {out, size}).run()))
      return tl::unexpected(std::string("its compressed data is corrupt"));
    packed = {out, size};
  }
  return packed;
}

} // namespace classlint
