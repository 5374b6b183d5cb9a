#include "loader/source/class_outline.h"

namespace classlint {

bool has_class_magic(Bytes bytes) {
  return OutlineCursor(bytes).u4() == 0xCAFEBABE;
}

std::optional<ClassOutline> ClassOutline::read(Bytes bytes) {
  if (!has_class_magic(bytes))
    return std::nullopt;
  ClassOutline result = read_partly(bytes);
  return result.is_whole_ ? std::optional(std::move(result)) : std::nullopt;
}

ClassOutline ClassOutline::read_partly(Bytes bytes) {
  OutlineCursor in(bytes);
  in.skip(6);
  ClassOutline result;
  result.major_version_ = in.u2();
  result.constants_.resize(in.u2());
  Bytes rest = in.rest();
  size_t index = 1;
  // Each constant has at least three bytes.
  while (index < result.constants_.size() && rest.size() >= 3) {
    Tag tag{rest[0]};
    size_t size = tag == Tag::Utf8 ? 3 + u2_at(&rest[1]) : 1 + tag_info(rest[0]).size;
    if (size == 1 || size > rest.size())
      break;
    result.constants_[index] = rest.take_front(size);
    rest = rest.drop_front(size);
    index += 1 + takes_two_indexes(tag);
  }
  result.is_whole_ = !in.overran() && index >= result.constants_.size();
  result.body_ = rest;
  return result;
}

StringRef ClassOutline::text(unsigned index) const {
  return tag(index) == Tag::Utf8 ? as_text(constants_[index].drop_front(3)) : StringRef();
}

StringRef ClassOutline::name(unsigned index) const {
  bool has_name = tag(index) == Tag::Class || tag(index) == Tag::Module || tag(index) == Tag::Package;
  return has_name ? text(u2_at(constants_[index].data() + 1)) : StringRef();
}

StringRef declared_name(Bytes bytes) {
  std::optional<ClassOutline> file = ClassOutline::read(bytes);
  if (!file || file->body().size() < 4)
    return {};
  return file->name(OutlineCursor(file->body().drop_front(2)).u2());
}

} // namespace classlint
