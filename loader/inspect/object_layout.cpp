#include "loader/inspect/object_layout.h"

#include "loader/inspect/instance_fields.h"

#include <llvm/Support/MathExtras.h>

namespace classlint::inspect {
namespace {

constexpr uint32_t reference_size = 4, contention_padding = 128;

using FieldList = std::vector<PlacedField *>;

uint32_t size_of(char descriptor_start) {
  switch (descriptor_start) {
  case 'Z':
  case 'B': return 1;
  case 'C':
  case 'S': return 2;
  case 'J':
  case 'D': return 8;
  default: return 4;
  }
}

uint32_t header_size(bool is_compact) {
  constexpr uint32_t class_pointer_size = 4;
  return ObjectLayout::mark_size + (is_compact ? 0 : class_pointer_size);
}

FieldList references_among(FieldList fields) {
  llvm::erase_if(fields, [](const PlacedField *field) { return !field->is_reference(); });
  return fields;
}

/// The largest first, and otherwise in file order.
FieldList primitives_among(FieldList fields) {
  llvm::erase_if(fields, [](const PlacedField *field) { return field->is_reference(); });
  llvm::stable_sort(fields, [](const PlacedField *a, const PlacedField *b) { return a->size() > b->size(); });
  return fields;
}

/// The JDK classes whose offsets HotSpot had built in before 15. They have references first, and no gap
/// filled.
bool has_fixed_offsets(const Class &owner) {
  static constexpr llvm::StringLiteral names[] = {"AssertionStatusDirectives",
                                                  "Class",
                                                  "ClassLoader",
                                                  "ref/Reference",
                                                  "ref/SoftReference",
                                                  "StackTraceElement",
                                                  "String",
                                                  "Throwable",
                                                  "Boolean",
                                                  "Character",
                                                  "Float",
                                                  "Double",
                                                  "Byte",
                                                  "Short",
                                                  "Integer",
                                                  "Long"};
  StringRef name = owner.name.text();
  return owner.is_platform && name.consume_front("java/lang/") && llvm::is_contained(names, name);
}

/// Places the fields of a chain of classes, from `Object` down.
class FieldPlacer {
public:
  FieldPlacer(const Release &release, uint32_t header)
      : release_(release), end_(header), fields_end_(header) {}

  void add_class(const Class &owner, InstanceFields &own) {
    FieldList plain;
    std::vector<FieldList> groups;
    for (PlacedField &field : own.fields)
      (field.contention_group ? group_of(field, groups) : plain).push_back(&field);
    if (release_.has(Quirk::FieldsLeaveGaps))
      add_after_superclass(plain, has_fixed_offsets(owner), own.is_contended);
    else
      add_among_superclasses(plain, own.is_contended);
    for (const FieldList &group : groups)
      add_contended(group);
    // Before 15, a class that is contended and has such fields is padded for both.
    if (own.is_contended && !groups.empty() && release_.has(Quirk::FieldsLeaveGaps))
      end_ += contention_padding;
    if (own.is_contended || !groups.empty()) {
      end_ += contention_padding;
      has_contention_ = true;
    }
  }

  uint64_t instance_size() const { return llvm::alignTo(end_, ObjectLayout::alignment); }

private:
  struct Gap {
    uint32_t start, end;

    uint32_t size() const { return end - start; }
    bool fits(uint32_t wanted) const { return llvm::alignTo(start, wanted) + wanted <= end; }
  };

  static FieldList &group_of(const PlacedField &field, std::vector<FieldList> &groups) {
    for (FieldList &group : groups)
      if (field.contention_group != "" && group.front()->contention_group == field.contention_group)
        return group;
    return groups.emplace_back();
  }

  /// Before 15, a class's fields follow its superclass's. Only the gap before its first `long` or `double` is
  /// filled.
  void add_after_superclass(const FieldList &fields, bool has_fixed_order, bool is_contended) {
    end_ = llvm::alignTo(end_, reference_size) + (is_contended ? contention_padding : 0);
    gaps_.clear();
    FieldList primitives = primitives_among(fields), references = references_among(fields);
    if (has_fixed_order) {
      append_all(references);
      return append_all(primitives);
    }
    for (PlacedField *field : primitives)
      fill_or_append(*field);
    for (PlacedField *field : references)
      fill_or_append(*field);
  }

  /// From 15, a field goes in the smallest gap that fits it, unless the class or a superclass is contended.
  void add_among_superclasses(const FieldList &fields, bool is_contended) {
    if (has_contention_)
      end_ = fields_end_ + contention_padding;
    if (is_contended)
      end_ += contention_padding;
    FieldList lists[] = {primitives_among(fields), references_among(fields)};
    if (!release_.has(Quirk::ReferencesAlwaysLast) && ends_with_reference_)
      std::swap(lists[0], lists[1]);
    for (const FieldList &list : lists)
      for (PlacedField *field : list)
        has_contention_ || is_contended ? append(*field) : fill_or_append(*field);
  }

  void add_contended(const FieldList &group) {
    end_ += contention_padding;
    if (release_.has(Quirk::FieldsLeaveGaps))
      return append_all(group);
    append_all(primitives_among(group));
    append_all(references_among(group));
  }

  void fill_or_append(PlacedField &field) {
    auto best = gaps_.end();
    for (auto gap = gaps_.begin(); gap != gaps_.end(); ++gap)
      if (gap->fits(field.size()) && (best == gaps_.end() || gap->size() <= best->size()))
        best = gap;
    if (best == gaps_.end())
      return append(field);
    field.offset = llvm::alignTo(best->start, field.size());
    Gap before{best->start, field.offset}, after{field.offset + field.size(), best->end};
    best = gaps_.erase(best);
    for (Gap rest : {after, before})
      if (rest.size() > 0)
        best = gaps_.insert(best, rest);
  }

  void append(PlacedField &field) {
    field.offset = llvm::alignTo(end_, field.size());
    if (field.offset > end_)
      gaps_.push_back({end_, field.offset});
    fields_end_ = end_ = field.offset + field.size();
    ends_with_reference_ = field.is_reference();
  }

  void append_all(const FieldList &fields) {
    for (PlacedField *field : fields)
      append(*field);
  }

  const Release &release_;
  uint32_t end_, fields_end_; ///< With and without padding.
  std::vector<Gap> gaps_;     ///< By offset.
  bool has_contention_ = false, ends_with_reference_ = false;
};

} // namespace

uint32_t PlacedField::size() const {
  return size_of(signature.descriptor.text().front());
}

bool PlacedField::is_reference() const {
  return value_type(signature.descriptor).is_reference();
}

Result<ObjectLayout> lay_out_instance(Program &program, const Class &laid_out, bool has_compact_header) {
  std::vector<const Class *> chain;
  for (const Class *owner = &laid_out; owner; owner = owner->super())
    chain.push_back(owner);
  ObjectLayout layout{header_size(has_compact_header)};
  FieldPlacer placer(program.release, layout.header_size);
  for (const Class *owner : llvm::reverse(chain)) {
    TRY_LET(own, instance_fields_of(program, *owner));
    placer.add_class(*owner, own);
    llvm::append_range(layout.fields, own.fields);
    if (own.is_unknown)
      layout.unknown.push_back(owner);
  }
  llvm::sort(layout.fields, [](const PlacedField &a, const PlacedField &b) { return a.offset < b.offset; });
  layout.instance_size = placer.instance_size();
  return layout;
}

ObjectLayout lay_out_array(StringRef component_descriptor, bool has_compact_header) {
  ObjectLayout layout{header_size(has_compact_header)};
  layout.element_size = size_of(component_descriptor.front());
  layout.element_offset = llvm::alignTo(layout.header_size + ObjectLayout::length_size, layout.element_size);
  layout.instance_size = llvm::alignTo(layout.element_offset, ObjectLayout::alignment);
  return layout;
}

} // namespace classlint::inspect
