#include "tools/fuzz/model/class_model.h"

#include "tools/fuzz/model/code_format.h"
#include "verifier/base/release.h"
#include "verifier/classfile/access_flags.h"

namespace classlint::fuzz {
namespace {

bool read_pool(Cursor &in, Pool &pool) {
  size_t count = in.take(2);
  pool.constants.reserve(std::min(count, in.rest().size()) + 32);
  while (pool.size() < count) {
    auto tag = static_cast<Tag>(in.take(1));
    std::optional<ConstantShape> shape = shape_of(tag);
    if (!shape)
      return false;
    PoolEntry constant{tag, Index(in.take(shape->first)), Index(in.take(shape->second)),
                       in.take(shape->bits)};
    if (tag == Tag::Utf8)
      constant.text = in.take_bytes(in.take(2));
    if (!pool.append(std::move(constant)))
      return false;
  }
  return pool.size() == count;
}

void write_pool(std::string &out, const Pool &pool) {
  put(out, 2, pool.size());
  for (const PoolEntry &constant : pool.constants) {
    if (constant.tag == Tag::None)
      continue;
    ConstantShape shape = shape_of(constant.tag).value_or(ConstantShape{});
    put(out, 1, static_cast<uint8_t>(constant.tag));
    put(out, shape.first, constant.first);
    put(out, shape.second, constant.second);
    put(out, shape.bits, constant.bits);
    if (constant.tag == Tag::Utf8) {
      put(out, 2, constant.text.size());
      out += constant.text;
    }
  }
}

std::vector<Member> read_members(Cursor &in) {
  std::vector<Member> members;
  in.repeat([&] {
    members.push_back({uint16_t(in.take(2)), Index(in.take(2)), Index(in.take(2)), read_attributes(in)});
  });
  return members;
}

void write_members(std::string &out, ArrayRef<Member> members) {
  put(out, 2, members.size());
  for (const Member &member : members) {
    for (uint16_t field : {member.flags, member.name, member.descriptor})
      put(out, 2, field);
    write_attributes(out, member.attributes);
  }
}

void decode_code(Member &method, const Pool &pool) {
  for (Attribute &attribute : method.attributes)
    if (pool[attribute.name].text == "Code")
      if (std::optional<Code> code = read_code(std::get<std::string>(attribute.body), pool))
        attribute.body = std::move(*code);
}

} // namespace

std::optional<ClassModel> read_class(Bytes bytes) {
  Cursor in(as_text(bytes));
  ClassModel model{
      .magic = uint32_t(in.take(4)), .minor = uint16_t(in.take(2)), .major = uint16_t(in.take(2))};
  if (!read_pool(in, model.pool))
    return std::nullopt;
  for (uint16_t *field : {&model.flags, &model.this_class, &model.super_class})
    *field = in.take(2);
  in.repeat([&] { model.interfaces.push_back(in.take(2)); });
  model.fields = read_members(in);
  model.methods = read_members(in);
  model.attributes = read_attributes(in);
  if (in.overran())
    return std::nullopt;
  model.trailer = in.rest();
  for (Member &method : model.methods)
    decode_code(method, model.pool);
  return model;
}

std::string write_class(const ClassModel &model) {
  std::string out;
  put(out, 4, model.magic);
  put(out, 2, model.minor);
  put(out, 2, model.major);
  write_pool(out, model.pool);
  for (uint16_t field : {model.flags, model.this_class, model.super_class, uint16_t(model.interfaces.size())})
    put(out, 2, field);
  for (Index interface : model.interfaces)
    put(out, 2, interface);
  write_members(out, model.fields);
  write_members(out, model.methods);
  write_attributes(out, model.attributes);
  out += model.trailer;
  return out;
}

ClassModel empty_class(StringRef name) {
  ClassModel model{.major = uint16_t(Release(Release::oldest).newest_class_version()),
                   .flags = acc::Public | acc::Super};
  model.this_class = model.pool.class_named(name);
  model.super_class = model.pool.class_named("java/lang/Object");
  return model;
}

std::vector<Code *> all_code(ClassModel &model) {
  std::vector<Code *> bodies;
  for (Member &method : model.methods)
    if (Code *code = code_of(method))
      bodies.push_back(code);
  return bodies;
}

std::vector<std::vector<Attribute> *> attribute_lists(ClassModel &model) {
  std::vector<std::vector<Attribute> *> lists{&model.attributes};
  for (Member &member : llvm::concat<Member>(model.fields, model.methods))
    lists.push_back(&member.attributes);
  for (Code *code : all_code(model))
    lists.push_back(&code->attributes);
  return lists;
}

} // namespace classlint::fuzz
