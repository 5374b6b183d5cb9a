#include "tools/fuzz/mutator/subject.h"

namespace classlint::fuzz {

Code *Subject::pick_code() {
  std::vector<Code *> bodies = all_code(model);
  std::erase_if(bodies, [](const Code *code) { return code->operations.empty(); });
  if (bodies.empty())
    return nullptr;
  if (random.percent(60))
    return bodies[favourite_method % bodies.size()];
  // Longer methods have the branches, handlers and frames.
  Code *first = random.pick(bodies), *second = random.pick(bodies);
  return first->operations.size() >= second->operations.size() ? first : second;
}

Member *Subject::pick_member() {
  std::vector<Member> &members = model.fields.empty() || random.percent(65) ? model.methods : model.fields;
  return members.empty() ? nullptr : &random.pick(members);
}

Index Subject::pick_constant(Tag tag) {
  PoolEntry *chosen = random.pick_if(pool.constants, [&](const PoolEntry &each) { return each.tag == tag; });
  return chosen ? chosen - pool.constants.data() : 0;
}

Index Subject::any_index() {
  if (random.percent(75))
    return random.below(pool.size());
  return random.one_of<size_t>({0, pool.size(), pool.size() - 1, UINT16_MAX, pick_constant(Tag::None)});
}

Place Subject::pick_place(const Code &code, unsigned skew_percent) {
  bool at_end = code.operations.empty() || random.percent(5);
  return {at_end ? end_of_code : random.pick(code.operations).label,
          random.percent(skew_percent) ? random.one_of({1, 1, -1, 2, -3, 1000, -1000, INT16_MAX}) : 0};
}

uint16_t Subject::nudge(uint16_t value) {
  if (random.percent(75))
    return value + random.one_of({-1, -1, 1, 1, -2, 2});
  return random.one_of({0, 0, 1, 127, 128, 254, 255, 256, 32767, 65534, 65535});
}

Attribute &Subject::ensure_attribute(std::vector<Attribute> &attributes, StringRef name,
                                     decltype(Attribute::body) empty) {
  for (Attribute &attribute : attributes)
    if (pool[attribute.name].text == name && attribute.body.index() == empty.index())
      return attribute;
  return attributes.emplace_back(Attribute{pool.utf8(name), std::move(empty)});
}

} // namespace classlint::fuzz
