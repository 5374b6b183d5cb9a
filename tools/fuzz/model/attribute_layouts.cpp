#include "tools/fuzz/model/attribute_layouts.h"

#include "tools/fuzz/model/big_endian.h"

namespace classlint::fuzz {
namespace {

constexpr uint8_t on_declaration = OnClass | OnField | OnMethod;

// JVMS 4.7.
constexpr KnownAttribute attribute_table[] = {
    {"ConstantValue", OnField, "L"},
    {"Code", OnMethod, "?"},
    {"StackMapTable", OnCode, "?"},
    {"Exceptions", OnMethod, "*C"},
    {"InnerClasses", OnClass, "*CcuF"},
    {"EnclosingMethod", OnClass, "Cn"},
    {"Synthetic", on_declaration, ""},
    {"Signature", on_declaration, "D"},
    {"SourceFile", OnClass, "U"},
    {"SourceDebugExtension", OnClass, "?"},
    {"LineNumberTable", OnCode, "*22"},
    {"LocalVariableTable", OnCode, "*22UD2"},
    {"LocalVariableTypeTable", OnCode, "*22UD2"},
    {"Deprecated", on_declaration, ""},
    {"RuntimeVisibleAnnotations", on_declaration, "?"},
    {"RuntimeInvisibleAnnotations", on_declaration, "?"},
    {"RuntimeVisibleParameterAnnotations", OnMethod, "?"},
    {"RuntimeInvisibleParameterAnnotations", OnMethod, "?"},
    {"RuntimeVisibleTypeAnnotations", on_declaration | OnCode, "?"},
    {"RuntimeInvisibleTypeAnnotations", on_declaration | OnCode, "?"},
    {"AnnotationDefault", OnMethod, "?"},
    {"BootstrapMethods", OnClass, "*H*L"},
    {"MethodParameters", OnMethod, "#uF"},
    {"Module", OnClass, "?"},
    {"ModulePackages", OnClass, "*2"},
    {"ModuleMainClass", OnClass, "C"},
    {"NestHost", OnClass, "C"},
    {"NestMembers", OnClass, "*C"},
    {"Record", OnClass, "*UD*A"},
    {"PermittedSubclasses", OnClass, "*C"},
};

void walk_layout(StringRef letters, Cursor &in, std::vector<BodyField> &fields) {
  auto take = [&](char letter, uint8_t width) {
    size_t offset = in.offset();
    uint64_t value = in.take(width);
    if (!in.overran())
      fields.push_back({letter, offset, width});
    return value;
  };
  for (; !letters.empty() && letters.front() != layout::opaque; letters = letters.drop_front()) {
    char letter = letters.front();
    if (letter == layout::repeat || letter == layout::short_repeat) {
      for (uint64_t count = take(letter, letter == layout::repeat ? 2 : 1); count > 0 && !in.overran();
           --count)
        walk_layout(letters.drop_front(), in, fields);
      return;
    }
    take(letter == layout::attribute ? layout::utf8 : letter, 2);
    if (letter == layout::attribute) {
      // Of a record component's attributes, only Signature has two bytes and matters.
      if (uint64_t length = take(layout::number, 4); length == 2)
        take(layout::descriptor, 2);
      else
        in.take_bytes(length);
    }
  }
}

void visit_indexes(StringRef name, std::string &body, function_ref<void(Index &)> visit) {
  for (const BodyField &field : fields_of(name, body)) {
    if (!field.is_index())
      continue;
    Index index = Cursor(StringRef(body).substr(field.offset)).take(2);
    visit(index);
    put_at(body, field.offset, 2, index);
  }
}

void visit_indexes(Attribute &attribute, const Pool &pool, function_ref<void(Index &)> visit) {
  if (auto *body = std::get_if<std::string>(&attribute.body)) {
    visit_indexes(pool[attribute.name].text, *body, visit);
  } else if (auto *code = std::get_if<Code>(&attribute.body)) {
    for (Operation &operation : code->operations)
      if (shape_of(operation).kind == OperandShape::PoolIndex)
        visit(operation.operand);
    for (Handler &handler : code->handlers)
      visit(handler.type);
  } else if (auto *frames = std::get_if<StackMap>(&attribute.body)) {
    for (MapFrame &frame : *frames)
      for (FrameItem &item : llvm::concat<FrameItem>(frame.locals, frame.stack))
        visit(item.type);
  } else if (auto *variables = std::get_if<VariableRows>(&attribute.body)) {
    for (VariableRow &row : *variables) {
      visit(row.name);
      visit(row.descriptor);
    }
  }
  visit(attribute.name);
}

void visit_indexes(PoolEntry &constant, function_ref<void(Index &)> visit) {
  ConstantShape shape = shape_of(constant.tag).value_or(ConstantShape{});
  if (shape.first_is_index)
    visit(constant.first);
  if (shape.second != 0)
    visit(constant.second);
}

std::vector<bool> used_constants(ClassModel &model) {
  std::vector<bool> used(model.pool.size());
  std::vector<Index> pending;
  auto use = [&](Index &index) {
    if (index < used.size() && !used[index]) {
      used[index] = true;
      pending.push_back(index);
    }
  };
  for_each_index(model, use);
  while (!pending.empty()) {
    Index index = pending.back();
    pending.pop_back();
    visit_indexes(model.pool.constants[index], use);
  }
  return used;
}

} // namespace

ArrayRef<KnownAttribute> known_attributes() {
  return attribute_table;
}

bool BodyField::is_index() const {
  return !llvm::is_contained(std::array{layout::repeat, layout::short_repeat, layout::number, layout::flags},
                             letter);
}

std::vector<BodyField> fields_of(StringRef attribute_name, StringRef body) {
  std::vector<BodyField> fields;
  Cursor in(body);
  for (const KnownAttribute &known : attribute_table)
    if (known.name == attribute_name)
      walk_layout(known.layout, in, fields);
  return fields;
}

void for_each_index(ClassModel &model, function_ref<void(Index &)> visit) {
  visit(model.this_class);
  visit(model.super_class);
  llvm::for_each(model.interfaces, visit);
  for (Member &member : llvm::concat<Member>(model.fields, model.methods)) {
    visit(member.name);
    visit(member.descriptor);
  }
  for (std::vector<Attribute> *list : attribute_lists(model))
    for (Attribute &attribute : *list)
      visit_indexes(attribute, model.pool, visit);
}

void drop_unused_constants(ClassModel &model, size_t begin, size_t end) {
  std::vector<bool> used = used_constants(model);
  std::vector<Index> moved_to(used.size());
  Pool kept;
  for (size_t i = 1; i < used.size(); ++i) {
    if (model.pool[i].tag == Tag::None)
      moved_to[i] = moved_to[i - 1] + 1;
    else if (used[i] || i < begin || i >= end)
      moved_to[i] = kept.append(model.pool[i]);
  }
  auto renumber = [&](Index &index) { index = index < moved_to.size() ? moved_to[index] : index; };
  for_each_index(model, renumber);
  for (PoolEntry &constant : kept.constants)
    visit_indexes(constant, renumber);
  model.pool = std::move(kept);
}

} // namespace classlint::fuzz
