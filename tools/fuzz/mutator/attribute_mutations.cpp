#include "tools/fuzz/model/attribute_layouts.h"
#include "tools/fuzz/model/big_endian.h"
#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

using AttributeList = std::vector<Attribute>;

uint16_t sound_field(Subject &subject, char letter) {
  Random &random = subject.random;
  if (std::islower(letter) && random.percent(30))
    return 0;
  switch (std::toupper(letter)) {
  case layout::class_index:
    // From a small set, so that rows repeat and form cycles.
    return random.percent(70)
               ? subject.pool.class_named(random.one_of<std::string>({subject.model.name(), "p/A", "p/B"}))
               : some_constant(subject, Tag::Class);
  case layout::utf8: return subject.pool.utf8(random.percent(85) ? "name" : odd_member_name(subject));
  case layout::descriptor:
    return subject.pool.utf8(random.percent(85) ? some_type(subject) : odd_field_descriptor(subject));
  case layout::name_and_type: return some_constant(subject, Tag::NameAndType);
  case layout::handle: return some_constant(subject, Tag::MethodHandle);
  case layout::loadable: return some_constant(subject, some_loadable_tag(subject));
  case layout::flags:
    return random.one_of<uint16_t>(
               {0, acc::Public | acc::Static, acc::Interface | acc::Abstract, acc::Interface}) ^
           (random.percent(30) ? 1 << random.below(16) : 0);
  default: return random.below(3);
  }
}

void write_layout(Subject &subject, StringRef letters, std::string &out);

void write_component_attribute(Subject &subject, std::string &out) {
  bool is_signature = subject.random.percent(40);
  StringRef name = is_signature
                       ? "Signature"
                       : subject.random.one_of({"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations",
                                                "RuntimeVisibleTypeAnnotations",
                                                "RuntimeInvisibleTypeAnnotations", "Synthetic", "Code"});
  std::string body;
  write_layout(subject, is_signature && subject.random.percent(85) ? "D" : "?", body);
  put(out, 2, subject.pool.utf8(name));
  put(out, 4, body.size());
  out += body;
}

void write_layout(Subject &subject, StringRef letters, std::string &out) {
  Random &random = subject.random;
  for (; !letters.empty(); letters = letters.drop_front()) {
    char letter = letters.front();
    if (letter == layout::repeat || letter == layout::short_repeat) {
      size_t count = random.below(4);
      put(out, letter == layout::repeat ? 2 : 1, count);
      while (count-- > 0)
        write_layout(subject, letters.drop_front(), out);
      return;
    }
    if (letter == layout::attribute)
      write_component_attribute(subject, out);
    else if (letter != layout::opaque)
      put(out, 2, random.percent(96) ? sound_field(subject, letter) : subject.any_index());
    else
      for (size_t size = random.one_of({0, 1, 2, 2, 3, 6, 12}); size > 0; --size)
        put(out, 1, random.percent(50) ? 0 : random.one_of<uint64_t>({1, 2, '[', '@', random.next()}));
  }
}

/// The list of something of one of those kinds; the class's own if there is none.
AttributeList &pick_list(Subject &subject, uint8_t sites) {
  ClassModel &model = subject.model;
  SmallVector<AttributeList *, 4> lists;
  if ((sites & OnField) != 0 && !model.fields.empty())
    lists.push_back(&subject.random.pick(model.fields).attributes);
  if ((sites & OnMethod) != 0 && !model.methods.empty())
    lists.push_back(&subject.random.pick(model.methods).attributes);
  if (Code *code = (sites & OnCode) != 0 ? subject.pick_code() : nullptr)
    lists.push_back(&code->attributes);
  if ((sites & OnClass) != 0 || lists.empty())
    lists.push_back(&model.attributes);
  return *subject.random.pick(lists);
}

AttributeList &pick_any_list(Subject &subject) {
  return pick_list(subject, OnClass | OnField | OnMethod | OnCode);
}

Attribute *pick_attribute(Subject &subject) {
  AttributeList &list = pick_any_list(subject);
  return list.empty() ? nullptr : &subject.random.pick(list);
}

void add_known(Subject &subject, const KnownAttribute &known) {
  Random &random = subject.random;
  AttributeList &list = random.percent(80) ? pick_list(subject, known.sites) : pick_any_list(subject);
  if (random.percent(60))
    std::erase_if(list, [&](const Attribute &each) { return subject.pool[each.name].text == known.name; });
  for (int copies = random.percent(20) ? 2 : 1; copies > 0; --copies) {
    std::string body;
    write_layout(subject, known.layout, body);
    Attribute attribute{subject.pool.utf8(known.name), std::move(body)};
    if (random.percent(12))
      attribute.size_change = random.one_of({-2, -1, 1, 2});
    list.insert(list.begin() + random.below(list.size() + 1), std::move(attribute));
  }
}

bool add_attribute(Subject &subject) {
  add_known(subject, subject.random.pick(known_attributes()));
  return true;
}

/// These have the most rules, and rules about each other.
bool add_class_relations(Subject &subject) {
  do {
    StringRef name =
        subject.random.one_of({"InnerClasses", "InnerClasses", "InnerClasses", "NestHost", "NestMembers",
                               "Record", "Record", "PermittedSubclasses", "EnclosingMethod"});
    add_known(subject,
              *llvm::find_if(known_attributes(), [&](const auto &known) { return known.name == name; }));
  } while (subject.random.percent(25));
  return true;
}

bool disturb_attributes(Subject &subject) {
  return subject.disturb(pick_any_list(subject));
}

bool move_attribute(Subject &subject) {
  AttributeList &from = pick_any_list(subject);
  if (from.empty())
    return false;
  size_t at = subject.random.below(from.size());
  Attribute moved = from[at];
  if (subject.random.percent(50))
    from.erase(from.begin() + at);
  pick_any_list(subject).push_back(std::move(moved));
  return true;
}

bool rename_attribute(Subject &subject) {
  Attribute *attribute = pick_attribute(subject);
  if (attribute)
    attribute->name = subject.random.percent(75)
                          ? subject.pool.utf8(subject.random.pick(known_attributes()).name)
                          : subject.any_index();
  return attribute;
}

bool resize_attribute(Subject &subject) {
  Random &random = subject.random;
  Attribute *attribute = pick_attribute(subject);
  if (!attribute)
    return false;
  if (random.percent(70))
    attribute->size_change = random.one_of({-1, -2, -4, 1, 2, 8, INT16_MIN});
  else
    attribute->length_error = random.one_of({-1, -2, 1, 2, 6, INT32_MAX, INT32_MIN});
  return true;
}

/// Changes a field of an attribute that is kept as bytes, or any byte if its layout is unknown.
bool edit_attribute(Subject &subject) {
  Random &random = subject.random;
  Attribute *attribute = pick_attribute(subject);
  auto *body = attribute ? std::get_if<std::string>(&attribute->body) : nullptr;
  if (!body || body->empty())
    return false;
  std::vector<BodyField> fields = fields_of(subject.pool[attribute->name].text, *body);
  if (fields.empty()) {
    random.pick(*body) = static_cast<char>(random.next());
    return true;
  }
  auto value_of = [&](const BodyField &each) {
    return Cursor(StringRef(*body).substr(each.offset)).take(each.width);
  };
  BodyField field = random.pick(fields);
  uint16_t value = value_of(field);
  if (random.percent(35))
    value = value_of(*random.pick_if(fields, [&](const BodyField &other) {
      return std::toupper(other.letter) == std::toupper(field.letter);
    }));
  else if (field.letter == layout::flags)
    value ^= 1 << random.below(16);
  else if (!field.is_index())
    value = subject.nudge(value);
  else
    value = random.percent(50) ? subject.pick_constant(subject.pool[value].tag) : subject.any_index();
  put_at(*body, field.offset, field.width, value);
  return true;
}

bool repeat_inner_class(Subject &subject) {
  constexpr size_t row_size = 8;
  for (Attribute &attribute : subject.model.attributes) {
    auto *body = std::get_if<std::string>(&attribute.body);
    if (!body || body->size() < 2 + row_size || subject.pool[attribute.name].text != "InnerClasses")
      continue;
    size_t rows = (body->size() - 2) / row_size;
    std::string row = body->substr(2 + row_size * subject.random.below(rows), row_size);
    if (subject.random.percent(30))
      std::swap_ranges(row.begin(), row.begin() + 2, row.begin() + 2); // Makes a cycle.
    else if (subject.random.percent(30))
      row.back() ^= acc::Static;
    body->insert(2 + row_size * subject.random.below(rows + 1), row);
    put_at(*body, 0, 2, rows + 1);
    return true;
  }
  return false;
}

constexpr Mutation attribute_mutation_table[] = {
    {"add-attribute", 45, add_attribute},           {"add-class-relations", 20, add_class_relations},
    {"disturb-attributes", 20, disturb_attributes}, {"move-attribute", 10, move_attribute},
    {"rename-attribute", 8, rename_attribute},      {"resize-attribute", 18, resize_attribute},
    {"edit-attribute", 35, edit_attribute},         {"repeat-inner-class", 8, repeat_inner_class},
};

} // namespace

ArrayRef<Mutation> attribute_mutations() {
  return attribute_mutation_table;
}

} // namespace classlint::fuzz
