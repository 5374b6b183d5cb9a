// Reads a class file and makes HotSpot's format checks (JVMS 4.1 to 4.8), in HotSpot's order.
// parser.cpp has the header and the members; constants, attributes and code have a file each.
#pragma once

#include "verifier/base/fault.h"
#include "verifier/base/symbol_table.h"
#include "verifier/classfile/class_file.h"
#include "verifier/classfile/names.h"

namespace classlint {

enum class Trust : uint8_t {
  None,
  /// A class of the JDK: its version, code and references are left unread, as the JVM does not check them.
  Platform,
};

/// One thread's parser. It reuses its memory from class to class.
class Parser {
public:
  explicit Parser(Interner &interner) : interner_(interner) {}

  Status parse(Bytes bytes, const Release &release, Trust trust = Trust::None);

  /// Valid until the next parse, and as long as the bytes are.
  const ClassFile &file() const { return file_; }
  /// Why the last parse failed.
  const Finding &fault() const { return *fault_; }

private:
  enum Place : uint8_t {
    OnClass = 1,
    OnInstanceField = 2,
    OnStaticField = 4,
    OnMethod = 8,
    OnCode = 16,
    OnComponent = 32,
    OnDeclaration = OnClass | OnInstanceField | OnStaticField | OnMethod,
  };
  struct AttributeRule;
  static ArrayRef<AttributeRule> attribute_rules();

  /// The way to what is being read, from which a fault's path is made.
  struct Step {
    const char *name;
    int32_t index;
  };
  void enter(const char *name, int32_t index = -1) { steps_[depth_++] = {name, index}; }
  void at_entry(uint32_t index, const uint8_t *position) {
    steps_[depth_ - 1].index = static_cast<int32_t>(index);
    position_ = position;
  }
  void leave() { --depth_; }

  // parser.cpp
  void reset(Bytes bytes);
  Status parse_version(ByteReader &in);
  Status parse_header(ByteReader &in);
  Status parse_interfaces(ByteReader &in);
  Checked<Symbol> supertype_at(uint16_t index, const char *role);
  Status parse_fields(ByteReader &in);
  Status parse_methods(ByteReader &in);
  Status parse_signature(ByteReader &in, Grammar name, Grammar descriptor, Signature &signature);
  Status parse_method(ByteReader &in, Method &method);
  Status check_initializer_flags(Method &method);
  template <class T>
  const Member *index_members(const std::vector<T> &members, MemberTable &table);
  Status check_class_flags_of(AccessFlags flags, const char *whose);
  Fault reject_flags(Rule rule, FlagsFault fault, FlagsOf owner, StringRef subject);

  // parse_constants.cpp
  Status read_constants(ByteReader &in);
  Status read_utf8(ByteReader &in, Constant &constant);
  Fault reject_tag(uint8_t tag);
  template <class Check>
  Status check_each(Family family, Check check);
  Status check_constant_links();
  Status check_handle_link(const Constant &handle);
  void want(uint16_t utf8);
  void want_member_names(ByteReader in);
  Symbol symbol_at(uint16_t utf8);
  Status check_constant_names();
  Status check_name_and_type(Signature signature);
  Status check_reference_names(uint16_t index);
  Status check_handle_name(const Constant &handle);
  Status check_initializer_descriptor(Signature signature);
  Status judge_text(uint16_t utf8, Grammar grammar);

  // parse_attributes.cpp
  Status parse_attributes(ByteReader &in, Place place, Attributes &attributes);
  AttributeKind attribute_named(uint16_t utf8);
  AttributeKind look_up_attribute(uint16_t utf8);
  Status parse_attribute(AttributeKind kind, ByteReader &in);
  Status parse_constant_value(ByteReader &in);
  Status parse_class_list(ByteReader &in, std::vector<Symbol> *names);
  Status parse_enclosing_method(ByteReader &in);
  Status parse_bootstrap_methods(ByteReader &in);
  Status parse_record(ByteReader &in);
  Status finish_class_attributes();

  // parse_inner_classes.cpp
  Status parse_inner_classes(Bytes attribute);
  Status check_repeated_inner_classes(Bytes entries);

  // parse_code.cpp
  Status parse_code(ByteReader &in);
  Status parse_handlers(ByteReader &in, Code &code);
  Status parse_line_numbers(ByteReader &in);
  Status parse_local_variables(ByteReader &in, bool generic);
  Status check_local_variable(const LocalVariable &variable, const Code &code, bool generic);
  Status match_local_variables(const Code &code);

  // The checks that all parts share.
  Status need(const ByteReader &in, size_t count) {
    return LLVM_LIKELY(in.has(count)) ? Status() : run_out(in, count);
  }
  /// Reads a table's length and makes sure that its entries are there.
  Checked<uint16_t> table_length(ByteReader &in, size_t entry_size) {
    TRY(need(in, 2));
    uint16_t count = in.u2();
    TRY(need(in, count * entry_size));
    return count;
  }
  Status expect(uint16_t index, Tag tag, const char *role) {
    return LLVM_LIKELY(file_.pool.tag(index) == tag) ? Status() : reject_index(index, name_of(tag), role);
  }
  Status expect_or_zero(uint16_t index, Tag tag, const char *role) {
    return index == 0 ? Status() : expect(index, tag, role);
  }
  Status expect_legal(Symbol symbol, Grammar grammar) {
    return LLVM_LIKELY(names_.allows(symbol, grammar)) ? Status() : reject_text(symbol.text(), grammar);
  }
  Status expect_legal(uint16_t utf8, Grammar grammar) {
    uint8_t &judged = file_.pool.constants_[utf8].grammars;
    uint8_t before = std::exchange(judged, judged | 1U << static_cast<unsigned>(grammar));
    return judged == before ? Status() : judge_text(utf8, grammar);
  }
  [[gnu::cold]] Fault run_out(ByteReader in, size_t count);
  [[gnu::cold]] Fault reject_overlong(ByteReader in, uint16_t name, uint32_t length);
  [[gnu::cold]] Fault reject_index(uint16_t index, StringRef wanted, const char *role);
  [[gnu::cold]] Fault reject_text(StringRef text, Grammar grammar);
  [[gnu::cold]] Fault fail(Rule rule, std::string message);
  template <class... Args>
  [[gnu::cold]] Fault fail(Rule rule, const char *pattern, const Args &...args) {
    return fail(rule, format(pattern, args...));
  }

  bool has(Quirk quirk) const { return release_->has(quirk); }

  Interner &interner_;
  ClassFile file_;
  std::optional<Finding> fault_;

  const Release *release_ = nullptr;
  Trust trust_ = Trust::None;
  NameRules names_;
  Step steps_[4];
  unsigned depth_ = 0;
  const uint8_t *position_ = nullptr;
  unsigned attribute_depth_ = 0;
  /// The method being read, if any.
  std::optional<Signature> method_;

  uint16_t module_constant_ = 0;  ///< A Module or Package, which is reported only after the class's flags.
  uint16_t neediest_dynamic_ = 0; ///< The constant with the highest bootstrap index.
  bool has_nest_members_ = false;
  std::optional<Bytes> inner_classes_;

  Arena scratch_;
  std::vector<Interner::Request> requests_;
  size_t request_count_ = 0;
  std::vector<Bytes> local_type_tables_;
  struct SeenVariable {
    uint64_t key;
    bool has_generic_type;
  };
  std::vector<SeenVariable> variables_;
};

} // namespace classlint
