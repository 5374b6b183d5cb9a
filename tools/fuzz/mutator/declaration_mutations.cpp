// Flags, members, names and supertypes.
#include "tools/fuzz/model/big_endian.h"
#include "tools/fuzz/mutator/vocabulary.h"

namespace classlint::fuzz {
namespace {

// Final, sealed, inaccessible, unexported, absent from some releases, or special to the JVM.
constexpr const char *awkward_classes[] = {"java/lang/String",
                                           "java/lang/AbstractStringBuilder",
                                           "java/lang/Enum",
                                           "java/lang/Record",
                                           "java/lang/Thread",
                                           "java/lang/ClassLoader",
                                           "java/lang/reflect/Executable",
                                           "java/lang/invoke/MethodHandle",
                                           "java/lang/invoke/VarHandle",
                                           "java/lang/ref/Reference",
                                           "java/lang/ref/WeakReference",
                                           "java/lang/ref/FinalReference",
                                           "java/nio/ByteBuffer",
                                           "java/util/HashMap$Node",
                                           "java/sql/Date",
                                           "sun/misc/Unsafe",
                                           "sun/nio/cs/UTF_8",
                                           "sun/net/www/URLConnection",
                                           "sun/reflect/MagicAccessorImpl",
                                           "jdk/internal/reflect/MagicAccessorImpl",
                                           "jdk/internal/loader/Resource",
                                           "javax/xml/bind/JAXBException",
                                           "jdk/incubator/vector/Vector",
                                           "[I",
                                           "[Ljava/lang/Object;"};
constexpr const char *awkward_interfaces[] = {"java/lang/constant/ConstantDesc",
                                              "java/lang/constant/ClassDesc",
                                              "java/util/stream/Sink",
                                              "sun/nio/ch/DirectBuffer",
                                              "jdk/internal/access/JavaLangAccess",
                                              "java/lang/annotation/Annotation",
                                              "java/util/SequencedCollection",
                                              "java/sql/Wrapper",
                                              "com/sun/source/tree/Tree"};

struct Declaration {
  const char *name, *descriptor;
};
// Initialisers, and methods that are final in Object, Thread, Enum or Throwable.
constexpr Declaration special_methods[] = {{"<init>", "()V"},
                                           {"<init>", "(F)V"},
                                           {"<init>", "()I"},
                                           {"<clinit>", "()V"},
                                           {"<clinit>", "()V"},
                                           {"<clinit>", "(I)V"},
                                           {"<clinit>", "()I"},
                                           {"notify", "()V"},
                                           {"wait", "(J)V"},
                                           {"wait0", "(J)V"},
                                           {"getClass", "()Ljava/lang/Class;"},
                                           {"finalize", "()V"},
                                           {"join", "()V"},
                                           {"ordinal", "()I"},
                                           {"clone", "()Ljava/lang/Object;"},
                                           {"addSuppressed", "(Ljava/lang/Throwable;)V"}};

uint16_t flip_flags(Random &random, uint16_t flags) {
  if (random.percent(4))
    return random.next();
  if (random.percent(12))
    return (flags & ~acc::Visibility) | random.below(acc::Visibility + 1);
  do
    flags ^= 1 << random.below(16);
  while (random.percent(25));
  return flags;
}

/// Gives the method code exactly if its flags call for it.
void match_code_to_flags(Subject &subject, Member &method) {
  if ((method.flags & (acc::Abstract | acc::Native)) != 0) {
    std::erase_if(method.attributes,
                  [](const Attribute &each) { return std::holds_alternative<Code>(each.body); });
  } else if (!code_of(method)) {
    Code code{.max_locals = 300};
    make_stub(code);
    method.attributes.push_back({subject.pool.utf8("Code"), std::move(code)});
  }
}

bool change_class_flags(Subject &subject) {
  subject.model.flags = flip_flags(subject.random, subject.model.flags);
  return true;
}

bool change_field_flags(Subject &subject) {
  if (subject.model.fields.empty())
    return false;
  Member &field = subject.random.pick(subject.model.fields);
  field.flags = flip_flags(subject.random, field.flags);
  return true;
}

bool change_method_flags(Subject &subject) {
  if (subject.model.methods.empty())
    return false;
  Member &method = subject.random.pick(subject.model.methods);
  method.flags = flip_flags(subject.random, method.flags);
  if (subject.random.percent(75))
    match_code_to_flags(subject, method);
  return true;
}

/// Leaves a sound, empty interface for a new method.
void turn_into_interface(Subject &subject) {
  subject.model.flags = acc::Public | acc::Interface | acc::Abstract;
  subject.model.super_class = subject.pool.class_named(object_class);
  subject.model.fields.clear();
  subject.model.methods.clear();
}

bool add_method(Subject &subject) {
  Random &random = subject.random;
  if (random.percent(15))
    turn_into_interface(subject);
  Member method{acc::Public};
  if (random.percent(55)) {
    const Declaration &special = random.pick(special_methods);
    method.name = subject.pool.utf8(special.name);
    method.descriptor = subject.pool.utf8(special.descriptor);
  } else {
    bool odd_name = random.percent(30), odd_descriptor = !odd_name && random.percent(50);
    method.name = subject.pool.utf8(odd_name ? odd_member_name(subject) : "added");
    method.descriptor = subject.pool.utf8(odd_descriptor ? odd_method_descriptor(subject) : "()V");
  }
  if (random.percent(subject.pool.text(method.name) == "<clinit>" ? 60 : 20))
    method.flags |= acc::Static;
  else if (random.percent(subject.is_interface() ? 70 : 15))
    method.flags |= acc::Abstract;
  if (random.percent(50))
    method.flags = flip_flags(random, method.flags);
  if (random.percent(94))
    match_code_to_flags(subject, method);
  subject.model.methods.push_back(std::move(method));
  return true;
}

bool add_field(Subject &subject) {
  Random &random = subject.random;
  Member field{acc::Public | acc::Static | acc::Final};
  field.name = subject.pool.utf8(random.percent(25) ? odd_member_name(subject) : "added");
  std::string type = random.percent(25) ? "Ljava/lang/String;" : some_type(subject);
  field.descriptor = subject.pool.utf8(random.percent(25) ? odd_field_descriptor(subject) : type);
  if (random.percent(30))
    field.flags = flip_flags(random, field.flags ^ (random.percent(40) ? acc::Static : 0));
  if (random.percent(50)) {
    std::string value;
    put(value, 2, some_constant(subject, random.percent(40) ? Tag::Integer : some_loadable_tag(subject)));
    field.attributes.push_back({subject.pool.utf8("ConstantValue"), value});
  }
  subject.model.fields.push_back(std::move(field));
  return true;
}

bool disturb_members(Subject &subject) {
  return subject.disturb(subject.random.percent(50) ? subject.model.methods : subject.model.fields);
}

bool rename_member(Subject &subject) {
  Member *member = subject.pick_member(), *other = subject.pick_member();
  if (member)
    member->name =
        other && subject.random.percent(25) ? other->name : subject.pool.utf8(odd_member_name(subject));
  return member;
}

bool retype_member(Subject &subject) {
  Member *member = subject.pick_member();
  if (!member)
    return false;
  std::string descriptor = subject.pool.text(member->descriptor);
  if (subject.random.percent(25))
    descriptor =
        starts_with(descriptor, "(") ? odd_method_descriptor(subject) : odd_field_descriptor(subject);
  else
    descriptor = related_descriptor(subject, descriptor);
  member->descriptor = subject.pool.utf8(descriptor);
  return true;
}

/// Renames the class in place, so that references to it follow.
void rename_in_place(Subject &subject, Index class_index, StringRef name) {
  Index text = subject.pool.utf8(name);
  if (class_index != 0 && class_index < subject.pool.size())
    subject.pool.constants[class_index].first = text;
}

bool rename_this_class(Subject &subject) {
  rename_in_place(subject, subject.model.this_class,
                  subject.random.percent(70) ? odd_class_name(subject) : some_class(subject));
  return true;
}

bool change_superclass(Subject &subject) {
  Random &random = subject.random;
  std::string name = random.percent(50) ? random.pick(awkward_classes) : some_class(subject);
  if (random.percent(5))
    subject.model.super_class = random.percent(50) ? 0 : subject.any_index();
  else if (random.percent(60))
    rename_in_place(subject, subject.model.super_class, name);
  else
    subject.model.super_class = subject.pool.class_named(name);
  return true;
}

bool add_interface(Subject &subject) {
  Random &random = subject.random;
  std::vector<Index> &interfaces = subject.model.interfaces;
  do {
    std::string name = random.percent(30)   ? random.pick(awkward_interfaces)
                       : random.percent(60) ? some_interface(subject)
                       : random.percent(85) ? some_class(subject)
                                            : random.pick(awkward_classes);
    Index index = subject.pool.append({Tag::Class, subject.pool.utf8(name)});
    interfaces.insert(interfaces.begin() + random.below(interfaces.size() + 1), index);
  } while (random.percent(25));
  return true;
}

bool disturb_interfaces(Subject &subject) {
  return subject.disturb(subject.model.interfaces);
}

constexpr Mutation declaration_mutation_table[] = {
    {"class-flags", 15, change_class_flags},
    {"field-flags", 10, change_field_flags},
    {"method-flags", 25, change_method_flags},
    {"add-method", 30, add_method},
    {"add-field", 15, add_field},
    {"disturb-members", 8, disturb_members},
    {"rename-member", 10, rename_member},
    {"retype-member", 20, retype_member},
    {"rename-this-class", 6, rename_this_class},
    {"change-superclass", 22, change_superclass},
    {"add-interface", 16, add_interface},
    {"disturb-interfaces", 5, disturb_interfaces},
};

} // namespace

ArrayRef<Mutation> declaration_mutations() {
  return declaration_mutation_table;
}

} // namespace classlint::fuzz
