// JVMS 4.7.4: frames as they are declared, each with the offset that its delta leads to.
#include "tools/dump/attributes.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::dump {
namespace {

constexpr unsigned first_one_item = 64, first_reserved = 128, one_item_extended = 247, same_extended = 251,
                   full_frame = 255;

/// Gives false if it cannot read them all.
bool write_types(Page &page, Cursor &in, const char *title, size_t count) {
  static constexpr const char *simple[] = {
      "top", "int", "float", "double", "long", "null", "uninitializedThis"};
  constexpr unsigned object_tag = 7, uninitialized_tag = 8;
  page.out << ", " << title << " [";
  for (llvm::ListSeparator comma; count > 0; --count) {
    unsigned tag = in.u1();
    if (in.overran())
      return false;
    page.out << comma;
    if (tag < object_tag) {
      page.out << simple[tag];
    } else if (tag == object_tag) {
      page.constant(in.u2());
    } else if (tag == uninitialized_tag) {
      page.out << "uninitialized(" << in.u2() << ')';
    } else {
      page.out << "(unknown tag " << tag << ')';
      return false;
    }
  }
  page.out << ']';
  return true;
}

bool write_full_frame(Page &page, Cursor &in) {
  return write_types(page, in, "locals", in.u2()) && write_types(page, in, "stack", in.u2());
}

const char *frame_name(unsigned type) {
  return type < first_one_item       ? "same"
         : type < first_reserved     ? "same_locals_1_stack_item"
         : type == one_item_extended ? "same_locals_1_stack_item_extended"
         : type < same_extended      ? "chop"
         : type == same_extended     ? "same_extended"
         : type < full_frame         ? "append"
                                     : "full";
}

bool write_frame(Page &page, Cursor &in, int64_t &offset) {
  unsigned type = in.u1();
  if (type >= first_reserved && type < one_item_extended) {
    page.out << "(reserved frame type " << type << ')';
    return false;
  }
  offset += 1 + (type < first_reserved ? type % first_one_item : in.u2());
  page.out << "at " << offset << ": " << frame_name(type) << " (" << type << ')';
  if (type >= first_one_item && type <= one_item_extended)
    return write_types(page, in, "stack", 1);
  if (type == full_frame)
    return write_full_frame(page, in);
  if (type > same_extended)
    return write_types(page, in, "locals", type - same_extended);
  if (type > one_item_extended && type < same_extended)
    page.out << ", drops " << same_extended - type;
  return true;
}

} // namespace

void write_stack_map_table(Page &page, Cursor &in) {
  int64_t offset = -1;
  write_rows(page, in, in.u2(), [&] { return write_frame(page, in, offset); });
}

void write_full_stack_map(Page &page, Cursor &in) {
  write_rows(page, in, in.u2(), [&] {
    page.out << "at " << in.u2();
    return write_full_frame(page, in);
  });
}

} // namespace classlint::dump
