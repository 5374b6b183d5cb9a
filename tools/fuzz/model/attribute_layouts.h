// What is in the attributes that the model keeps as bytes.
#pragma once

#include "tools/fuzz/model/class_model.h"

namespace classlint::fuzz {

enum Site : uint8_t { OnClass = 1, OnField = 2, OnMethod = 4, OnCode = 8 };

/// A layout has a letter for each field.
namespace layout {
constexpr char repeat = '*';       ///< A two-byte count of how often the rest of the layout follows.
constexpr char short_repeat = '#'; ///< The same with a one-byte count.
constexpr char opaque = '?';       ///< Any bytes, up to the end.
constexpr char attribute = 'A';    ///< A whole attribute.
constexpr char number = '2';
constexpr char flags = 'F';
// The rest are pool indexes. In lower case, they may be 0.
constexpr char class_index = 'C';
constexpr char utf8 = 'U';
constexpr char descriptor = 'D';
constexpr char name_and_type = 'N';
constexpr char handle = 'H';
constexpr char loadable = 'L';
} // namespace layout

struct KnownAttribute {
  llvm::StringLiteral name;
  uint8_t sites;
  llvm::StringLiteral layout;
};

ArrayRef<KnownAttribute> known_attributes();

/// A field of an attribute's body.
struct BodyField {
  char letter;
  size_t offset;
  uint8_t width;

  bool is_index() const;
};
/// The numeric fields, as far as the body follows its layout. None if the attribute is unknown.
std::vector<BodyField> fields_of(StringRef attribute_name, StringRef body);

/// Visits every pool index outside the pool, except those in annotations and unknown attributes.
void for_each_index(ClassModel &model, function_ref<void(Index &)> visit);
/// Drops the constants in that range which `for_each_index` does not lead to, and renumbers the rest.
void drop_unused_constants(ClassModel &model, size_t begin = 0, size_t end = SIZE_MAX);

} // namespace classlint::fuzz
