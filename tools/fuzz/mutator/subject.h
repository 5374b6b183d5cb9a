// What every mutation works on, and the tables of mutations.
#pragma once

#include "tools/fuzz/model/class_model.h"
#include "tools/fuzz/mutator/random.h"
#include "verifier/classfile/access_flags.h"

namespace classlint::fuzz {

constexpr const char *object_class = "java/lang/Object";

struct Subject {
  ClassModel &model;
  Random &random;
  uint16_t newest_version;
  Pool &pool = model.pool;
  /// Several mutations mostly meet in one method.
  size_t favourite_method = random.next();

  bool is_interface() const { return (model.flags & acc::Interface) != 0; }
  /// Code with at least one instruction, or null.
  Code *pick_code();
  /// A field or a method, or null.
  Member *pick_member();
  /// One of the pool's constants of that kind, or 0.
  Index pick_constant(Tag tag);
  /// Of any kind, or at or past the pool's ends.
  Index any_index();
  /// The start of an instruction, now and then the code's end, or with `skew_percent` neither.
  Place pick_place(const Code &code, unsigned skew_percent = 0);
  /// A value near `value`, or at a boundary.
  uint16_t nudge(uint16_t value);
  /// The attribute of that name, which is added with the body `empty` if it is not there.
  Attribute &ensure_attribute(std::vector<Attribute> &attributes, StringRef name,
                              decltype(Attribute::body) empty);
  /// Drops, repeats or swaps elements. False if there are none.
  template <class T>
  bool disturb(std::vector<T> &list);
};

template <class T>
bool Subject::disturb(std::vector<T> &list) {
  if (list.empty())
    return false;
  size_t at = random.below(list.size()), other = random.below(list.size());
  if (random.percent(40))
    list.erase(list.begin() + at);
  else if (at == other || random.percent(60))
    list.insert(list.begin() + other, T(list[at]));
  else
    std::swap(list[at], list[other]);
  return true;
}

struct Mutation {
  const char *name;
  unsigned weight;
  /// False if the class has nothing that it applies to.
  bool (*apply)(Subject &);
};

template <bool (*apply)(Subject &, Code &)>
bool on_code(Subject &subject) {
  Code *code = subject.pick_code();
  return code && apply(subject, *code);
}

ArrayRef<Mutation> attribute_mutations();
ArrayRef<Mutation> constant_mutations();
ArrayRef<Mutation> declaration_mutations();
ArrayRef<Mutation> instruction_mutations();
ArrayRef<Mutation> program_mutations();
ArrayRef<Mutation> subroutine_mutations();
ArrayRef<Mutation> table_mutations();
ArrayRef<Mutation> version_mutations();

} // namespace classlint::fuzz
