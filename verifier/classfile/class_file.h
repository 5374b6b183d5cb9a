// A class file that has been parsed. It points into the file's bytes and into its parser.
#pragma once

#include "verifier/base/finding.h"
#include "verifier/classfile/constant_pool.h"
#include "verifier/classfile/member_table.h"

namespace classlint {

enum class AttributeKind : uint8_t {
  NotLookedUp,
  Unknown,
#define ATTRIBUTE(name, first, places, repeats) name,
#include "verifier/classfile/attributes.def"
};

/// A table of attributes whose lengths have been checked, without its count.
class Attributes {
public:
  Attributes() = default;
  Attributes(Bytes table, uint32_t kinds) : start_(table.data()), size_(table.size()), kinds_(kinds) {}

  const uint8_t *position() const { return start_; }
  /// Of those that HotSpot reads in this place and class version.
  bool has(AttributeKind kind) const { return (kinds_ >> static_cast<unsigned>(kind) & 1) != 0; }
  /// The body of the first such attribute; empty if there is none.
  Bytes find(const ConstantPool &pool, AttributeKind kind) const {
    for (ByteReader in({start_, has(kind) ? size_ : 0}); in.has(6);) {
      uint16_t name = in.u2();
      Bytes body = in.take(in.u4());
      if (pool[name].attribute == static_cast<uint8_t>(kind))
        return body;
    }
    return {};
  }
  /// Visits the body of each attribute of that name.
  void for_each(const ConstantPool &pool, StringRef name, function_ref<void(Bytes)> visit) const;

private:
  const uint8_t *start_ = nullptr;
  uint32_t size_ = 0;
  uint32_t kinds_ = 0; ///< A bit for each `AttributeKind`.
};

struct Handler {
  static constexpr size_t size = 8;
  uint16_t start, end, target;
  uint16_t catch_type; ///< 0 catches everything.
};

/// An entry of a LocalVariableTable or LocalVariableTypeTable.
struct LocalVariable {
  static constexpr size_t size = 10;
  uint16_t start, length, name, descriptor, slot;

  static LocalVariable at(const uint8_t *entry) {
    return {u2_at(entry), u2_at(entry + 2), u2_at(entry + 4), u2_at(entry + 6), u2_at(entry + 8)};
  }
};

/// An entry of InnerClasses.
struct InnerClass {
  static constexpr size_t size = 8;
  uint16_t inner, outer, name;
  AccessFlags flags;

  static InnerClass at(Bytes entries, size_t index, uint16_t major) {
    constexpr uint16_t meaningless = acc::Volatile | acc::Transient | acc::Native | acc::Strict;
    const uint8_t *entry = entries.data() + size * index;
    return {u2_at(entry), u2_at(entry + 2), u2_at(entry + 4),
            effective_class_flags(u2_at(entry + 6) & ~meaningless, major)};
  }
};

struct Code {
  Bytes bytes; ///< Empty if the method has no code. At least four bytes follow it in the file.
  uint16_t max_stack = 0, max_locals = 0;
  uint16_t handler_count = 0;
  uint32_t first_local_table = 0, local_table_count = 0; ///< In `ClassFile::local_tables`.
  Bytes stack_map;
  Attributes attributes;

  Handler handler(size_t index) const {
    const uint8_t *entry = bytes.end() + 2 + Handler::size * index;
    return {u2_at(entry), u2_at(entry + 2), u2_at(entry + 4), u2_at(entry + 6)};
  }
};

struct Field : Member {
  uint16_t constant_value = 0;
  Attributes attributes;
};

struct Method : Member {
  Code code;
  Attributes attributes;

  bool has_code() const { return !code.bytes.empty(); }
};

/// An entry of BootstrapMethods.
class Bootstrap {
public:
  explicit Bootstrap(const uint8_t *entry) : entry_(entry) {}

  uint16_t handle() const { return u2_at(entry_); }
  uint16_t argument_count() const { return u2_at(entry_ + 2); }
  uint16_t argument(size_t index) const { return u2_at(entry_ + 4 + 2 * index); }

private:
  const uint8_t *entry_;
};

/// After a failed parse it has what was read before the fault.
struct ClassFile {
  Bytes bytes;
  uint16_t minor = 0, major = 0;
  ConstantPool pool;
  AccessFlags flags;
  Symbol name, super; ///< `Object` has no superclass.
  std::vector<Symbol> interfaces;
  std::vector<Field> fields;
  std::vector<Method> methods;
  std::vector<Field> components; ///< Of a record; they have no flags.
  MemberTable field_table, method_table;
  Attributes attributes;

  uint16_t source_file = 0;
  /// An InterfaceMethodref to `<init>` or `<clinit>`, which HotSpot lets pass; else 0.
  uint16_t initializer_of_interface = 0;
  Symbol nest_host;
  std::vector<Symbol> nest_members, permitted_subclasses;
  bool is_sealed = false;
  bool has_odd_names = false; ///< Some name or descriptor is legal on this release, but not on all.
  std::vector<Bootstrap> bootstraps;
  std::vector<Bytes> local_tables; ///< The entries of each LocalVariableTable.

  bool is_interface() const { return flags.has(acc::Interface); }
  ArrayRef<Bytes> local_tables_of(const Code &code) const {
    return ArrayRef(local_tables).slice(code.first_local_table, code.local_table_count);
  }
  /// The source line of an offset, where the class records it.
  std::optional<uint32_t> line_of(const Method &method, uint32_t offset) const;
  /// Fills in a finding's method, source and line, and the opcode at its offset.
  void locate(Finding &finding, const Method &method) const;
};

/// Whether `max_stack`, `max_locals` and `code_length` are read at half their usual size.
inline bool uses_short_code_header(const ClassFile &file, const Release &release) {
  return file.major == since::first_version && file.minor < 3 && release.has(Quirk::ShortCodeHeader);
}

/// `name(descriptor)`, as findings name a method.
std::string method_key(Signature signature);
/// `p/D.name:descriptor`, as findings name a target.
std::string target_key(MemberRef member);
/// In Java spelling.
std::string spell(MemberRef member);
std::string spell(Signature signature);
std::string spell(Symbol class_name);

} // namespace classlint
