#include "tools/fuzz/model/attribute_layouts.h"
#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

Tag some_reference_tag(Random &random) {
  return random.one_of({Tag::Fieldref, Tag::Methodref, Tag::Methodref, Tag::InterfaceMethodref});
}

/// A NameAndType of which the name, the descriptor or their pairing is odd.
Index odd_name_and_type(Subject &subject, bool of_method) {
  Random &random = subject.random;
  bool odd_name = random.percent(50);
  std::string name = odd_name ? odd_member_name(subject) : "member";
  of_method ^= random.percent(10);
  if (odd_name)
    return subject.pool.name_and_type(name, of_method ? some_method_descriptor(subject) : some_type(subject));
  return subject.pool.name_and_type(name, of_method ? odd_method_descriptor(subject)
                                                    : odd_field_descriptor(subject));
}

bool add_sound_constant(Subject &subject) {
  return some_constant(subject, any_tag(subject.random)) != 0;
}

bool add_odd_constant(Subject &subject) {
  Pool &pool = subject.pool;
  Tag tag = subject.random.one_of({Tag::Class, Tag::Class, Tag::Class, Tag::NameAndType, Tag::NameAndType,
                                   Tag::MethodType, Tag::Utf8, Tag::Fieldref, Tag::Methodref,
                                   Tag::InterfaceMethodref, Tag::Dynamic, Tag::InvokeDynamic});
  if (tag == Tag::Class)
    return pool.class_named(odd_class_name(subject));
  if (tag == Tag::Utf8)
    return pool.utf8(misspell(subject.random, "text"));
  if (tag == Tag::MethodType)
    return pool.add({tag, pool.utf8(odd_method_descriptor(subject))});
  if (tag == Tag::NameAndType)
    return odd_name_and_type(subject, subject.random.percent(60));
  Index owner = pool[some_constant(subject, tag)].first;
  return pool.add({tag, owner, odd_name_and_type(subject, tag != Tag::Fieldref && tag != Tag::Dynamic)});
}

bool add_odd_handle(Subject &subject) {
  Random &random = subject.random;
  if (subject.model.major < since::method_handles)
    return false;
  Tag tag = some_reference_tag(random);
  StringRef name = random.one_of({"member", "member", "<init>", "<init>", "<clinit>"});
  StringRef descriptor = tag == Tag::Fieldref ? "I" : random.one_of({"()V", "()V", "(I)V", "()I"});
  Index member = subject.pool.reference(tag, some_class(subject), name, descriptor);
  int lowest = tag == Tag::Fieldref || random.percent(15) ? 0 : int(HandleKind::InvokeVirtual);
  return subject.pool.add({Tag::MethodHandle, Index(random.between(lowest, 10)), member});
}

bool misspell_text(Subject &subject) {
  Index index = subject.pick_constant(Tag::Utf8);
  if (index != 0)
    subject.pool.constants[index].text =
        misspell(subject.random, subject.pool.text(index)).substr(0, UINT16_MAX);
  return index != 0;
}

/// Every use of the class follows, so the code stays consistent while the hierarchy changes under it.
bool rename_class(Subject &subject) {
  Index index = subject.pick_constant(Tag::Class);
  if (index == 0 || index == subject.model.this_class)
    return false;
  std::string before = type_of_class(subject.pool.class_name(index));
  std::string after =
      subject.random.percent(85) ? related_type(subject, before) : type_of_class(odd_class_name(subject));
  Index name = subject.pool.utf8(class_of_type(after));
  subject.pool.constants[index].first = name;
  if (subject.random.percent(50))
    for (PoolEntry &constant : subject.pool.constants)
      if (size_t at = constant.text.find(before); at != std::string::npos && constant.text.size() < INT16_MAX)
        constant.text.replace(at, before.size(), after);
  return true;
}

/// Points a field of a constant at another constant, mostly of the same kind.
bool retarget_constant(Subject &subject) {
  Tag tag = any_tag(subject.random);
  Index index = subject.pick_constant(tag);
  ConstantShape shape = *shape_of(tag);
  if (index == 0 || shape.first == 0)
    return false;
  PoolEntry &constant = subject.pool.constants[index];
  bool second = shape.second != 0 && subject.random.percent(50);
  Index &field = second ? constant.second : constant.first;
  if (!second && !shape.first_is_index)
    field = subject.nudge(field);
  else
    field = subject.random.percent(70) ? subject.pick_constant(subject.pool[field].tag) : subject.any_index();
  return true;
}

bool change_tag(Subject &subject) {
  Random &random = subject.random;
  bool stays_reference = random.percent(50);
  Index index = subject.pick_constant(stays_reference ? some_reference_tag(random) : any_tag(random));
  if (index == 0)
    return false;
  Tag &tag = subject.pool.constants[index].tag;
  if (stays_reference)
    tag = tag == Tag::Methodref ? Tag::InterfaceMethodref : some_reference_tag(random);
  else
    tag = random.percent(85) ? any_tag(random) : static_cast<Tag>(random.one_of({2, 13, 14, 21, 100, 255}));
  return true;
}

/// Changes one of the pool indexes outside the pool, wherever it is.
bool retarget_index(Subject &subject) {
  size_t count = 0;
  for_each_index(subject.model, [&](Index &) { ++count; });
  size_t chosen = subject.random.below(count);
  for_each_index(subject.model, [&](Index &index) {
    if (chosen-- != 0)
      return;
    if (subject.random.percent(25))
      index = subject.pool.append(subject.pool[index]); // Equal in content, but not by index.
    else
      index =
          subject.random.percent(60) ? subject.pick_constant(subject.pool[index].tag) : subject.any_index();
  });
  return true;
}

/// A Long in the last slot has no room for its second half.
bool cut_pool(Subject &subject) {
  if (subject.random.percent(50))
    subject.pool.append({Tag::Long});
  if (subject.pool.size() > 1)
    subject.pool.constants.pop_back();
  return true;
}

constexpr Mutation constant_mutation_table[] = {
    {"add-constant", 10, add_sound_constant},
    {"add-odd-constant", 30, add_odd_constant},
    {"add-odd-handle", 10, add_odd_handle},
    {"misspell-text", 15, misspell_text},
    {"rename-class", 25, rename_class},
    {"retarget-constant", 25, retarget_constant},
    {"change-tag", 15, change_tag},
    {"retarget-index", 20, retarget_index},
    {"cut-pool", 1, cut_pool},
};

} // namespace

ArrayRef<Mutation> constant_mutations() {
  return constant_mutation_table;
}

} // namespace classlint::fuzz
