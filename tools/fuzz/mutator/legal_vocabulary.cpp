#include "tools/fuzz/mutator/vocabulary.h"

#include "tools/fuzz/model/big_endian.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::fuzz {
namespace {

// Few enough that two of them are often related.
constexpr const char *plain_classes[] = {"java/lang/Object",       "java/lang/Object",
                                         "java/lang/String",       "java/lang/Number",
                                         "java/lang/Integer",      "java/lang/Long",
                                         "java/lang/Throwable",    "java/lang/Exception",
                                         "java/lang/Error",        "java/io/IOException",
                                         "java/util/AbstractList", "java/util/ArrayList",
                                         "java/util/LinkedList",   "java/util/AbstractCollection"};
constexpr const char *plain_interfaces[] = {
    "java/io/Serializable", "java/lang/Cloneable",  "java/lang/Comparable",
    "java/lang/Runnable",   "java/util/List",       "java/util/Collection",
    "java/lang/Iterable",   "java/io/Serializable", "java/lang/Cloneable"};

Index some_handle(Subject &subject) {
  auto kind = static_cast<HandleKind>(subject.random.between(1, int(HandleKind::InvokeInterface)));
  Index member = 0;
  if (kind <= HandleKind::PutStatic)
    member = some_constant(subject, Tag::Fieldref);
  else if (kind == HandleKind::NewInvokeSpecial)
    member = subject.pool.reference(Tag::Methodref, some_class(subject), "<init>", "()V");
  else
    member = some_constant(subject,
                           kind == HandleKind::InvokeInterface ? Tag::InterfaceMethodref : Tag::Methodref);
  return subject.pool.add({Tag::MethodHandle, Index(kind), member});
}

/// Gives its number.
Index add_bootstrap_method(Subject &subject) {
  std::string row;
  put(row, 2, some_handle(subject));
  size_t arguments = subject.random.below(3);
  put(row, 2, arguments);
  while (arguments-- > 0)
    put(row, 2, some_constant(subject, some_loadable_tag(subject)));

  Attribute &table = subject.ensure_attribute(subject.model.attributes, "BootstrapMethods", std::string());
  std::string &body = std::get<std::string>(table.body);
  body.resize(std::max<size_t>(body.size(), 2));
  Index number = Cursor(body).take(2);
  put_at(body, 0, 2, number + 1);
  body += row;
  return number;
}

Index some_name_and_type(Subject &subject, bool of_method) {
  return subject.pool.name_and_type("member",
                                    of_method ? some_method_descriptor(subject) : some_type(subject));
}

} // namespace

std::string type_of_class(StringRef name) {
  return starts_with(name, "[") ? name.str() : ("L" + name + ";").str();
}

std::string class_of_type(StringRef type) {
  return (starts_with(type, "L") && ends_with(type, ";") ? type.drop_front().drop_back() : type).str();
}

std::vector<std::string> types_in(StringRef method_descriptor) {
  std::vector<std::string> types;
  auto [parameters, result] = method_descriptor.substr(1).split(')');
  for (StringRef type = take_type(parameters); !type.empty(); type = take_type(parameters))
    types.push_back(type.str());
  types.push_back(result.str());
  return types;
}

uint16_t interface_call_bytes(StringRef method_descriptor) {
  std::vector<std::string> types = types_in(method_descriptor);
  types.pop_back();
  return (1 + types.size() + llvm::count(types, "J") + llvm::count(types, "D")) << 8;
}

std::string some_interface(Subject &subject) {
  if (!subject.model.interfaces.empty() && subject.random.percent(25))
    return subject.pool.class_name(subject.random.pick(subject.model.interfaces));
  return subject.random.pick(plain_interfaces);
}

std::string some_class(Subject &subject) {
  size_t point = subject.random.below(100);
  if (point < 50)
    return subject.random.pick(plain_classes);
  if (point < 72)
    return some_interface(subject);
  if (point < 82)
    return subject.model.name();
  if (point < 87)
    return subject.model.super_name();
  if (point < 93)
    return subject.pool.class_name(subject.pick_constant(Tag::Class));
  return subject.random.one_of({"missing/One", "missing/One", "missing/Two", "java/lang/Missing"});
}

std::string some_reference_type(Subject &subject) {
  if (subject.random.percent(70))
    return type_of_class(some_class(subject));
  std::string dimensions(subject.random.one_of({1, 1, 1, 2, 2, 3}), '[');
  if (subject.random.percent(40))
    return dimensions + subject.random.pick(StringRef("IIIBBZZCSJFD"));
  return dimensions + type_of_class(some_class(subject));
}

std::string some_type(Subject &subject) {
  if (subject.random.percent(40))
    return {subject.random.pick(StringRef("IIIIJJJFFDDZBCS"))};
  return some_reference_type(subject);
}

std::string related_type(Subject &subject, StringRef type) {
  Random &random = subject.random;
  if (!is_reference_type(type))
    return some_type(subject);
  std::string dimensions = type.take_while([](char c) { return c == '['; }).str();
  if (ends_with(type, "[B") || ends_with(type, "[Z"))
    if (random.percent(30))
      return dimensions + random.one_of({'B', 'Z'});
  if (random.percent(15))
    return some_reference_type(subject);
  dimensions.resize(random.percent(50) ? dimensions.size() : random.below(dimensions.size() + 1));
  if (random.percent(25))
    return dimensions + type_of_class(object_class);
  return dimensions + type_of_class(random.percent(50) ? some_interface(subject) : some_class(subject));
}

std::string related_descriptor(Subject &subject, StringRef descriptor) {
  if (!starts_with(descriptor, "("))
    return related_type(subject, descriptor);
  std::vector<std::string> types = types_in(descriptor);
  size_t at = subject.random.below(types.size());
  if (subject.random.percent(80))
    types[at] = related_type(subject, types[at]);
  else if (subject.random.percent(50))
    types.insert(types.begin() + at, some_type(subject));
  else
    types[at] = at + 1 == types.size() ? "V" : "";
  return "(" + llvm::join(types.begin(), types.end() - 1, "") + ")" + types.back();
}

std::string some_method_descriptor(Subject &subject) {
  std::string descriptor{'('};
  for (size_t count = subject.random.below(4); count > 0; --count)
    descriptor += some_type(subject);
  return descriptor + ")" + (subject.random.percent(45) ? "V" : some_type(subject));
}

Tag some_loadable_tag(Subject &subject) {
  while (true) {
    Tag tag = any_tag(subject.random);
    if (is_loadable(tag) && (tag <= Tag::String || tag_info(uint8_t(tag)).since <= subject.model.major))
      return tag;
  }
}

Tag any_tag(Random &random) {
  while (true)
    if (auto tag = static_cast<Tag>(random.between(1, int(Tag::Package))); shape_of(tag))
      return tag;
}

Index some_constant(Subject &subject, Tag tag) {
  Pool &pool = subject.pool;
  switch (tag) {
  case Tag::Utf8: return pool.utf8("text");
  case Tag::Class: return pool.class_named(class_of_type(some_reference_type(subject)));
  case Tag::String:
  case Tag::Module:
  case Tag::Package: return pool.add({tag, pool.utf8("text")});
  case Tag::NameAndType: return some_name_and_type(subject, subject.random.percent(50));
  case Tag::Fieldref:
  case Tag::Methodref:
  case Tag::InterfaceMethodref:
    return pool.add(
        {tag, pool.class_named(some_class(subject)), some_name_and_type(subject, tag != Tag::Fieldref)});
  case Tag::MethodHandle: return some_handle(subject);
  case Tag::MethodType: return pool.add({tag, pool.utf8(some_method_descriptor(subject))});
  case Tag::Dynamic:
  case Tag::InvokeDynamic:
    return pool.add({tag, add_bootstrap_method(subject), some_name_and_type(subject, tag != Tag::Dynamic)});
  default: return pool.add({.tag = tag, .bits = subject.random.below(4)});
  }
}

} // namespace classlint::fuzz
