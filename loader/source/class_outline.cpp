#include "loader/source/class_outline.h"

namespace classlint {

unsigned outline::constant_size(uint8_t tag) {
  static constexpr uint8_t sizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  return tag < std::size(sizes) ? sizes[tag] : 0;
}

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
    if (tag != outline::utf8_tag && outline::constant_size(tag) == 0)
      return result;
    in.skip(tag == outline::utf8_tag ? in.u2() : outline::constant_size(tag));
    if (in.overran())
      return result;
    result.constants_[index] = start.drop_back(in.rest().size());
    index += outline::is_wide(tag);
  }
  result.is_whole_ = !in.overran();
  result.body_ = in.rest();
  return result;
}

StringRef ClassOutline::text(unsigned index) const {
  if (index >= constants_.size() || constants_[index].empty() || constants_[index][0] != outline::utf8_tag)
    return {};
  return as_text(constants_[index].drop_front(3));
}

StringRef ClassOutline::name(unsigned index) const {
  constexpr uint8_t class_tag = 7, module_tag = 19, package_tag = 20;
  OutlineCursor in(index < constants_.size() ? constants_[index] : Bytes());
  uint8_t tag = in.u1();
  return tag == class_tag || tag == module_tag || tag == package_tag ? text(in.u2()) : StringRef();
}

StringRef declared_name(Bytes bytes) {
  std::optional<ClassOutline> file = ClassOutline::read(bytes);
  if (!file || file->body().size() < 4)
    return {};
  return file->name(OutlineCursor(file->body().drop_front(2)).u2());
}

} // namespace classlint
