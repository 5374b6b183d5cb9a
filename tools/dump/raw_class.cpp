#include "tools/dump/raw_class.h"

#include "verifier/base/text.h"

namespace classlint::dump {

void for_each_attribute(Cursor &in, function_ref<void(const RawAttribute &)> visit) {
  for (unsigned left = in.u2(); left > 0; --left) {
    RawAttribute attribute{in.u2(), in.u4(), {}};
    if (in.overran())
      return;
    attribute.body = in.take(attribute.length);
    visit(attribute);
  }
}

RawCode::RawCode(Cursor &in, bool has_short_header)
    : max_stack(in.number(has_short_header ? 1 : 2)), max_locals(in.number(has_short_header ? 1 : 2)),
      bytes(in.take(in.number(has_short_header ? 2 : 4))) {
  for (unsigned left = in.u2(); left > 0 && !in.overran(); --left)
    if (Handler handler{in.u2(), in.u2(), in.u2(), in.u2()}; !in.overran())
      handlers.push_back(handler);
}

static std::vector<RawMember> read_members(Cursor &in) {
  std::vector<RawMember> members;
  for (unsigned left = in.u2(); left > 0; --left) {
    RawMember member{in.u2(), in.u2(), in.u2(), in.rest()};
    if (in.overran())
      break;
    for_each_attribute(in, [](const RawAttribute &) {});
    member.attributes = member.attributes.drop_back(in.rest().size());
    members.push_back(member);
  }
  return members;
}

RawClass::RawClass(Bytes file)
    : bytes(file), minor(Cursor(file).number(6) & UINT16_MAX), pool(ClassOutline::read_partly(file)) {
  Cursor in(pool.body());
  flags = in.u2();
  name = in.u2();
  super = in.u2();
  has_header = pool.is_whole() && !in.overran();
  if (!has_header)
    return;
  interfaces = in.take(size_t{2} * in.u2());
  fields = read_members(in);
  methods = read_members(in);
  attributes = in.rest();
}

bool RawClass::is_selected(const RawMember &method, StringRef wanted) const {
  return wanted.empty() || wanted == to_utf8(pool.text(method.name)) || wanted == to_utf8(key_of(method));
}

std::string RawClass::key_of(const RawMember &method) const {
  return pool.text(method.name).str() + pool.text(method.descriptor).str();
}

} // namespace classlint::dump
