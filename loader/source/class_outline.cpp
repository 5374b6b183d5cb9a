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
  for (size_t index = 1; index < result.constants_.size(); ++index) {
    Bytes start = result.body_ = in.rest();
    uint8_t tag = in.u1();
    if (!tag_info(tag).name)
      return result;
    in.skip(Tag{tag} == Tag::Utf8 ? in.u2() : tag_info(tag).size);
    if (in.overran())
      return result;
    result.constants_[index] = start.drop_back(in.rest().size());
    index += takes_two_indexes(Tag{tag});
  }
  result.is_whole_ = !in.overran();
  result.body_ = in.rest();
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
