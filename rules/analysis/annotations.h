// The attributes that hold annotations (JVMS 4.7.16 to 4.7.22). The JVM does not look into them.
#pragma once

#include "verifier/classfile/class_file.h"

namespace classlint {

class AnnotationReader {
public:
  /// An element of an outermost annotation whose value is a constant.
  using ElementVisitor = function_ref<void(StringRef annotation, StringRef element, uint16_t constant)>;

  AnnotationReader(const ConstantPool &pool, Bytes body, ElementVisitor visit = nullptr)
      : pool_(pool), in_(body), visit_(visit) {}

  /// Reads the whole attribute. If it is malformed, `objection` says why.
  Status read(AttributeKind kind);
  /// A clause, such as `it ends too soon`.
  const std::string &objection() const { return objection_; }
  /// The descriptor of an annotation that stands twice on one declaration or parameter; else empty.
  StringRef repeated() const { return repeated_; }

private:
  Status annotation_list(bool has_targets);
  Status type_target();
  Checked<uint16_t> annotation();
  Status values(uint16_t count, bool are_named, uint16_t annotation_type);
  Checked<uint16_t> constant(Tag tag, const char *role);
  Checked<uint16_t> class_descriptor(const char *role);
  Checked<uint16_t> u2();
  Status skip(size_t count);
  [[gnu::cold]] tl::unexpected<Failed> object_to_constant(uint16_t index, Tag wanted, const char *role);
  template <class... Args>
  [[gnu::cold, gnu::noinline]] tl::unexpected<Failed> object(const char *pattern, const Args &...args) {
    objection_ = format(pattern, args...);
    return tl::unexpected(Failed{});
  }

  const ConstantPool &pool_;
  ByteReader in_;
  ElementVisitor visit_;
  std::string objection_;
  StringRef repeated_;
};

} // namespace classlint
