// Where HotSpot puts an object's fields: on a 64-bit machine with default flags, so with compressed pointers.
#pragma once

#include "loader/pipeline/program.h"

namespace classlint::inspect {

struct PlacedField {
  const Class *owner;
  Signature signature;
  bool is_injected = false; ///< The JVM adds it, and no class file has it.
  /// The group of `@Contended`; an empty one is the field's own.
  std::optional<std::string> contention_group;
  uint32_t offset = 0;

  uint32_t size() const;
  bool is_reference() const;
};

struct ObjectLayout {
  static constexpr uint32_t mark_size = 8, length_size = 4, alignment = 8;

  uint32_t header_size = 0;
  std::vector<PlacedField> fields; ///< By offset, inherited ones too.
  uint64_t instance_size = 0;      ///< Of an array: when it is empty.
  /// For an array, whose length follows the header.
  uint32_t element_offset = 0, element_size = 0;
  /// The classes whose fields in the target release are not all known, so that offsets may be off.
  std::vector<const Class *> unknown;
};

/// The first release that has compact object headers as a product option.
constexpr unsigned compact_headers_release = 25;

/// `laid_out` is loaded, and no interface.
Result<ObjectLayout> lay_out_instance(Program &program, const Class &laid_out, bool has_compact_header);
ObjectLayout lay_out_array(StringRef component_descriptor, bool has_compact_header);

} // namespace classlint::inspect
