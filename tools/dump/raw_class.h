// A class file cut into its parts, as far as its counts and lengths allow. Unlike the parser, which stops at
// the first fault as the JVM does, nothing here judges what it reads.
#pragma once

#include "loader/source/class_outline.h"
#include "verifier/classfile/class_file.h"

namespace classlint::dump {

using Cursor = OutlineCursor;

struct RawAttribute {
  uint16_t name;
  uint32_t length; ///< As declared.
  Bytes body;      ///< As much of it as there is.
};

/// Reads a table of attributes, with its count.
void for_each_attribute(Cursor &in, function_ref<void(const RawAttribute &)> visit);

struct RawMember {
  uint16_t flags, name, descriptor;
  Bytes attributes; ///< From their count on.
};

/// The start of a Code attribute, up to its own attributes.
struct RawCode {
  /// The oldest class versions may have a header of half the size.
  RawCode(Cursor &in, bool has_short_header);

  uint16_t max_stack, max_locals;
  Bytes bytes;
  std::vector<Handler> handlers;
};

struct RawClass {
  explicit RawClass(Bytes file);

  /// Whether a method is the one that `name` or `name(descriptor)` asks for. Any is, if that is empty.
  bool is_selected(const RawMember &method, StringRef wanted) const;
  /// As `method_key`.
  std::string key_of(const RawMember &method) const;

  Bytes bytes;
  uint16_t minor;
  ClassOutline pool;
  bool has_header = false;
  uint16_t flags = 0, name = 0, super = 0;
  Bytes interfaces;
  std::vector<RawMember> fields, methods;
  Bytes attributes; ///< From their count to the end of the file.
};

} // namespace classlint::dump
