// JVMS 4.7, as far as HotSpot reads it.
#include "verifier/classfile/parser.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringSwitch.h>

namespace classlint {

struct Parser::AttributeRule {
  enum Repeats : uint8_t { Once, OnceUnlessLax, Often };
  const char *name;
  uint16_t since;
  uint8_t places;
  Repeats repeats;
};

/// Indexed by `AttributeKind`.
ArrayRef<Parser::AttributeRule> Parser::attribute_rules() {
  static constexpr AttributeRule rules[] = {
      {},
      {},
#define ATTRIBUTE(name, first, places, repeats) {#name, since::first, places, AttributeRule::repeats},
#include "verifier/classfile/attributes.def"
  };
  return rules;
}

LLVM_ATTRIBUTE_NOINLINE AttributeKind Parser::look_up_attribute(uint16_t utf8) {
  AttributeKind kind = llvm::StringSwitch<AttributeKind>(file_.pool.utf8(utf8))
#define ATTRIBUTE(name, first, places, repeats) .Case(#name, AttributeKind::name)
#include "verifier/classfile/attributes.def"
                           .Default(AttributeKind::Unknown);
  bool too_new = file_.major < attribute_rules()[static_cast<size_t>(kind)].since;
  bool unread =
      trust_ == Trust::Platform && (kind == AttributeKind::Code || kind == AttributeKind::InnerClasses);
  return too_new || unread ? AttributeKind::Unknown : kind;
}

AttributeKind Parser::attribute_named(uint16_t utf8) {
  uint8_t &memo = file_.pool.constants_[utf8].attribute;
  if (memo == static_cast<uint8_t>(AttributeKind::NotLookedUp))
    memo = static_cast<uint8_t>(look_up_attribute(utf8));
  return static_cast<AttributeKind>(memo);
}

Status Parser::parse_attributes(ByteReader &whole, Place place, Attributes &attributes) {
  ByteReader in = whole; // A copy stays in registers.
  TRY_LET(count, table_length(in, 0));
  const uint8_t *start = in.position();
  uint32_t seen = 0;
  for (; count > 0; --count) {
    position_ = in.position();
    TRY(need(in, 6));
    uint16_t name = in.u2();
    uint32_t length = in.u4();
    TRY(expect(name, Tag::Utf8, "an attribute's name"));
    AttributeKind kind = attribute_named(name);
    const AttributeRule &rule = attribute_rules()[static_cast<size_t>(kind)];
    if (LLVM_UNLIKELY(kind == AttributeKind::EnclosingMethod) && place == OnClass &&
        has(Quirk::LaxAttributes))
      length = 4;
    if (LLVM_UNLIKELY(!in.has(length)))
      return reject_overlong(in, name, length);
    ByteReader body(in.take(length));
    if (!(rule.places & place))
      continue;

    enter(rule.name);
    uint32_t bit = 1U << static_cast<unsigned>(kind);
    if (LLVM_UNLIKELY(seen & bit) && rule.repeats != AttributeRule::Often &&
        (rule.repeats == AttributeRule::Once || !has(Quirk::LaxAttributes)))
      return fail(Rule::DuplicateAttribute, "there are two `{0}` attributes here", rule.name)
          .help("merge them into one; a transformation should replace the attribute that is there, not add "
                "another");
    seen |= bit;
    ++attribute_depth_;
    TRY(parse_attribute(kind, body));
    --attribute_depth_;
    if (LLVM_UNLIKELY(body.has(1))) {
      position_ = body.position();
      return fail(Rule::AttributeLength, "`{0}` has the length {1}, but its contents take {2}", rule.name,
                  length, count_of(length - body.remaining(), "byte"))
          .help("write the attribute's length and its counts after its contents are final");
    }
    leave();
  }
  attributes = Attributes({start, in.position()}, seen);
  whole = in;
  return {};
}

/// Reads as much of the body as the attribute should have.
Status Parser::parse_attribute(AttributeKind kind, ByteReader &in) {
  auto read_index = [&](Tag tag, const char *role) -> Checked<uint16_t> {
    TRY(need(in, 2));
    uint16_t index = in.u2();
    TRY(expect(index, tag, role));
    return index;
  };
  switch (kind) {
  case AttributeKind::Code: return parse_code(in);
  case AttributeKind::LineNumberTable: return parse_line_numbers(in);
  case AttributeKind::LocalVariableTable: return parse_local_variables(in, false);
  case AttributeKind::LocalVariableTypeTable: return parse_local_variables(in, true);
  case AttributeKind::StackMapTable: file_.methods.back().code.stack_map = in.take(in.remaining()); return {};
  case AttributeKind::ConstantValue: return parse_constant_value(in);
  case AttributeKind::Exceptions: return parse_class_list(in, nullptr);
  case AttributeKind::MethodParameters: {
    TRY(need(in, 1));
    size_t size = 4 * size_t{in.u1()};
    TRY(need(in, size));
    in.skip(size);
    return {};
  }
  case AttributeKind::Signature: TRY(read_index(Tag::Utf8, "the generic signature")); return {};
  case AttributeKind::Synthetic:
  case AttributeKind::Deprecated: return {};
  case AttributeKind::SourceFile: {
    TRY_LET(name, read_index(Tag::Utf8, "the source file's name"));
    file_.source_file = name;
    return {};
  }
  case AttributeKind::InnerClasses: inner_classes_ = in.take(in.remaining()); return {};
  case AttributeKind::EnclosingMethod: return parse_enclosing_method(in);
  case AttributeKind::BootstrapMethods: return parse_bootstrap_methods(in);
  case AttributeKind::NestHost: {
    TRY_LET(host, read_index(Tag::Class, "the nest host"));
    file_.nest_host = file_.pool.symbol(host);
    return {};
  }
  case AttributeKind::NestMembers: has_nest_members_ = true; return parse_class_list(in, &file_.nest_members);
  case AttributeKind::Record: return parse_record(in);
  case AttributeKind::PermittedSubclasses:
    if (file_.flags.has(acc::Final))
      return fail(Rule::FinalSealedClass, "a final class cannot list permitted subclasses")
          .help("clear ACC_FINAL, or drop the `PermittedSubclasses` attribute");
    file_.is_sealed = true;
    return parse_class_list(in, &file_.permitted_subclasses);
  default: in.skip(in.remaining()); return {};
  }
}

Status Parser::parse_constant_value(ByteReader &in) {
  TRY(need(in, 2));
  Field &field = file_.fields.back();
  uint16_t index = field.constant_value = in.u2();
  Tag wanted = Tag::None;
  switch (Type type = value_type(field.signature.descriptor); type.bits()) {
  case Type::Int: wanted = Tag::Integer; break;
  case Type::Float: wanted = Tag::Float; break;
  case Type::Long: wanted = Tag::Long; break;
  case Type::Double: wanted = Tag::Double; break;
  default:
    if (type != Type(known::string))
      return fail(Rule::ConstantValue, "`{0}` cannot have a constant value: only primitives and `String` can",
                  spell(field.signature))
          .help("assign the field in `<clinit>` instead");
    wanted = Tag::String;
  }
  if (file_.pool.tag(index) != wanted)
    return fail(Rule::ConstantValue, "the value of `{0}` must be a constant of kind {1}, but #{2} is {3}",
                spell(field.signature), name_of(wanted), index, file_.pool.describe(index))
        .help("convert the value to the field's type before you add it to the pool");
  return {};
}

Status Parser::parse_class_list(ByteReader &in, std::vector<Symbol> *names) {
  TRY_LET(count, table_length(in, 2));
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    uint16_t index = in.u2();
    TRY(expect(index, Tag::Class, "the listed class"));
    if (names)
      names->push_back(file_.pool.symbol(index));
  }
  return {};
}

Status Parser::parse_enclosing_method(ByteReader &in) {
  TRY(need(in, 4));
  TRY(expect(in.u2(), Tag::Class, "the enclosing class"));
  return expect_or_zero(in.u2(), Tag::NameAndType, "the enclosing method");
}

Status Parser::parse_bootstrap_methods(ByteReader &in) {
  TRY_LET(count, table_length(in, 4));
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(need(in, 4));
    file_.bootstraps.emplace_back(in.position());
    TRY(expect(in.u2(), Tag::MethodHandle, "the bootstrap method"));
    TRY_LET(arguments, table_length(in, 2));
    for (; arguments > 0; --arguments)
      if (uint16_t index = in.u2(); !is_loadable(file_.pool.tag(index)))
        return fail(Rule::ConstantIndex, "a bootstrap argument must be a loadable constant, but #{0} is {1}",
                    index, file_.pool.describe(index))
            .help("pass a number, String, Class, MethodType, MethodHandle or Dynamic constant");
  }
  return {};
}

Status Parser::parse_record(ByteReader &in) {
  TRY_LET(count, table_length(in, 6));
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(need(in, 6));
    Field component;
    TRY(parse_signature(in, Grammar::FieldName, Grammar::FieldDescriptor, component.signature));
    TRY(parse_attributes(in, OnComponent, component.attributes));
    file_.components.push_back(component);
  }
  return {};
}

/// The checks that wait until all of the class's attributes are known.
Status Parser::finish_class_attributes() {
  if (file_.nest_host && has_nest_members_)
    return fail(Rule::ConflictingNest, "the class has both `NestHost` and `NestMembers`")
        .help("list all members on the outermost class, and give each of the others only `NestHost`");
  if (uint16_t index = neediest_dynamic_; index && file_.pool[index].first >= file_.bootstraps.size()) {
    enter("constant_pool");
    at_entry(index, file_.pool.body(index) - 1);
    return fail(Rule::MissingBootstrapMethod,
                "constant #{0} uses bootstrap method {1}, but the class has {2}", index,
                file_.pool[index].first, file_.bootstraps.size())
        .help("copy the `BootstrapMethods` entry along with the constant; its index counts from 0");
  }
  return inner_classes_ ? parse_inner_classes(*inner_classes_) : Status();
}

} // namespace classlint
