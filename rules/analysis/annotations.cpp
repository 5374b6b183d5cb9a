#include "rules/analysis/annotations.h"

#include "verifier/base/text.h"

namespace classlint {

/// JVMS table 4.7.16.1-A; `None` for a value that is no plain constant.
static Tag constant_kind_of(uint8_t tag) {
  switch (tag) {
  case 'B':
  case 'C':
  case 'I':
  case 'S':
  case 'Z': return Tag::Integer;
  case 'D': return Tag::Double;
  case 'F': return Tag::Float;
  case 'J': return Tag::Long;
  case 's':
  case 'c': return Tag::Utf8;
  default: return Tag::None;
  }
}

Status AnnotationReader::read(AttributeKind kind) {
  switch (kind) {
  case AttributeKind::AnnotationDefault: TRY(values(1, false, 0)); break;
  case AttributeKind::RuntimeVisibleParameterAnnotations:
  case AttributeKind::RuntimeInvisibleParameterAnnotations:
    TRY(skip(1));
    for (unsigned count = in_.position()[-1]; count > 0; --count)
      TRY(annotation_list(false));
    break;
  case AttributeKind::RuntimeVisibleTypeAnnotations:
  case AttributeKind::RuntimeInvisibleTypeAnnotations: TRY(annotation_list(true)); break;
  default: TRY(annotation_list(false));
  }
  return in_.has(1) ? object("it is {0} longer than its contents", count_of(in_.remaining(), "byte"))
                    : Status();
}

Status AnnotationReader::annotation_list(bool has_targets) {
  TRY_LET(count, u2());
  SmallVector<StringRef, 8> types;
  for (unsigned i = 0; i < count; ++i) {
    if (has_targets)
      TRY(type_target());
    TRY_LET(type, annotation());
    if (count > 1 && !has_targets)
      types.push_back(pool_.utf8(type));
  }
  if (!types.empty()) {
    llvm::sort(types);
    if (auto *twice = std::adjacent_find(types.begin(), types.end()); twice != types.end())
      repeated_ = *twice;
  }
  return {};
}

/// JVMS 4.7.20.1 and 4.7.20.2.
Status AnnotationReader::type_target() {
  TRY(skip(1));
  uint8_t target = in_.position()[-1];
  if (target == 0x40 || target == 0x41) {
    TRY_LET(ranges, u2());
    TRY(skip(size_t{6} * ranges));
  } else if (target <= 0x01 || target == 0x16) {
    TRY(skip(1));
  } else if ((target >= 0x10 && target <= 0x12) || target == 0x17 || (target >= 0x42 && target <= 0x46)) {
    TRY(skip(2));
  } else if (target >= 0x47 && target <= 0x4B) {
    TRY(skip(3));
  } else if (target < 0x13 || target > 0x15) {
    return object("{0:X2} is no kind of target", unsigned{target});
  }
  TRY(skip(1));
  return skip(size_t{2} * in_.position()[-1]);
}

/// Gives the index of its type.
Checked<uint16_t> AnnotationReader::annotation() {
  TRY_LET(type, class_descriptor("an annotation's type"));
  TRY_LET(count, u2());
  if (count > 0)
    TRY(values(count, true, type));
  return type;
}

/// Values nest without limit, so those that are open are kept in a list.
Status AnnotationReader::values(uint16_t count, bool are_named, uint16_t annotation_type) {
  struct Open {
    uint16_t left;
    bool are_named;
  };
  SmallVector<Open, 8> open{{count, are_named}};
  while (!open.empty()) {
    if (open.back().left-- == 0) {
      open.pop_back();
      continue;
    }
    TRY_LET(name, open.back().are_named ? constant(Tag::Utf8, "an element's name") : Checked<uint16_t>(0));
    TRY(skip(1));
    uint8_t tag = in_.position()[-1];
    if (Tag kind = constant_kind_of(tag); kind != Tag::None) {
      TRY_LET(value, constant(kind, "a value"));
      if (visit_ && open.size() == 1 && annotation_type)
        visit_(pool_.utf8(annotation_type), pool_.utf8(name), value);
    } else if (tag == 'e') {
      TRY(class_descriptor("an enum's type"));
      TRY(constant(Tag::Utf8, "an enum constant's name"));
    } else if (tag == '@' || tag == '[') {
      if (tag == '@')
        TRY(class_descriptor("an annotation's type"));
      TRY_LET(inner, u2());
      open.push_back({inner, tag == '@'});
    } else {
      return object("{0:X2} is no kind of value", unsigned{tag});
    }
  }
  return {};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Checked<uint16_t> AnnotationReader::constant(Tag tag, const char *role) {
  TRY_LET(index, u2());
  if (LLVM_UNLIKELY(pool_.tag(index) != tag))
    return object_to_constant(index, tag, role);
  return index;
}

Checked<uint16_t> AnnotationReader::class_descriptor(const char *role) {
  TRY_LET(index, constant(Tag::Utf8, role));
  StringRef text = pool_.utf8(index);
  if (LLVM_UNLIKELY(text.size() < 3 || text.front() != 'L' || text.back() != ';'))
    return object("{0} is `{1}`, which is not the descriptor of a class", role, text);
  return index;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Checked<uint16_t> AnnotationReader::u2() {
  TRY(skip(2));
  return u2_at(in_.position() - 2);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Status AnnotationReader::skip(size_t count) {
  if (LLVM_UNLIKELY(!in_.has(count)))
    return object("it ends too soon");
  in_.skip(count);
  return {};
}

tl::unexpected<Failed> AnnotationReader::object_to_constant(uint16_t index, Tag wanted, const char *role) {
  return object("{0} must be a constant of kind {1}, but is {2}", role, name_of(wanted),
                pool_.describe(index));
}

} // namespace classlint
