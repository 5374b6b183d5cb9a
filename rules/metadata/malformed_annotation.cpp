#include "rules/analysis/annotations.h"
#include "rules/analysis/declarations.h"

namespace classlint {
namespace {

struct AnnotationAttribute {
  AttributeKind kind;
  const char *name;
  bool is_visible; ///< Reflection reads it, and not only compilers and tools.
};

constexpr AnnotationAttribute annotation_attributes[] = {
    {AttributeKind::AnnotationDefault, "AnnotationDefault", true},
    {AttributeKind::RuntimeVisibleAnnotations, "RuntimeVisibleAnnotations", true},
    {AttributeKind::RuntimeInvisibleAnnotations, "RuntimeInvisibleAnnotations", false},
    {AttributeKind::RuntimeVisibleParameterAnnotations, "RuntimeVisibleParameterAnnotations", true},
    {AttributeKind::RuntimeInvisibleParameterAnnotations, "RuntimeInvisibleParameterAnnotations", false},
    {AttributeKind::RuntimeVisibleTypeAnnotations, "RuntimeVisibleTypeAnnotations", true},
    {AttributeKind::RuntimeInvisibleTypeAnnotations, "RuntimeInvisibleTypeAnnotations", false}};

/// A clause, or nothing if the attribute is sound.
std::string annotation_objection(const AnnotationAttribute &attribute, const Declaration &declaration,
                                 const ConstantPool &pool) {
  Bytes body = declaration.attributes.find(pool, attribute.kind);
  AnnotationReader reader(pool, body);
  if (!reader.read(attribute.kind))
    return reader.objection();
  if (attribute.is_visible && !reader.repeated().empty())
    return format("`@{0}` stands twice", java_type(reader.repeated()));
  // A constructor's may leave out the parameters that the compiler has added.
  if (attribute.kind == AttributeKind::RuntimeVisibleParameterAnnotations &&
      !declaration.member->is_initializer())
    if (size_t count = parameter_count(declaration.member->signature.descriptor); body.front() != count)
      return format("it covers {0}, but the method has {1}", count_of(body.front(), "parameter"), count);
  return "";
}

void check_annotations(FileView &view) {
  for_each_declaration(view.file, [&](const Declaration &declaration) {
    auto is_there = [&](const AnnotationAttribute &attribute) {
      return declaration.attributes.has(attribute.kind);
    };
    if (llvm::none_of(annotation_attributes, is_there))
      return;
    for (const AnnotationAttribute &attribute : annotation_attributes) {
      if (!is_there(attribute))
        continue;
      if (std::string objection = annotation_objection(attribute, declaration, view.file.pool);
          !objection.empty())
        place(view.report("`{0}` of {1} is malformed: {2}", attribute.name, describe(declaration), objection),
              view.file, declaration)
            .help("a tool that changes the constant pool or a method's parameters must rewrite annotations "
                  "too");
    }
  });
}

} // namespace

template <>
Lint lint<Rule::MalformedAnnotation>() {
  return {.check_file = check_annotations};
}

} // namespace classlint
