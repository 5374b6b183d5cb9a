#include "verifier/classfile/parser.h"

#include "verifier/base/text.h"
#include "verifier/base/type.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

Status Parser::parse(Bytes bytes, const Release &release, Trust trust) {
  release_ = &release;
  trust_ = trust;
  reset(bytes);
  ByteReader in(bytes);
  TRY(parse_version(in));
  TRY(read_constants(in));
  if (!module_constant_) {
    TRY(check_constant_links());
    want_member_names(in);
    interner_.intern_all({requests_.data(), request_count_});
    TRY(check_constant_names());
  }
  TRY(parse_header(in));
  TRY(parse_interfaces(in));
  TRY(parse_fields(in));
  TRY(parse_methods(in));
  TRY(parse_attributes(in, OnClass, file_.attributes));
  TRY(finish_class_attributes());
  file_.has_odd_names = names_.was_lenient();
  position_ = in.position();
  if (in.has(1))
    return fail(Rule::TrailingBytes, "the file goes on for {0} after the class ends",
                count_of(in.remaining(), "byte"))
        .help("write only the first {0} bytes; a buffer's spare room or an older file's tail may have been "
              "kept",
              bytes.size() - in.remaining());
  if (file_.name == known::object && !file_.interfaces.empty())
    return fail(Rule::IllegalSupertype, "`Object` cannot implement an interface")
        .help("give the class another name");
  if (file_.is_interface() && file_.super && file_.super != known::object)
    return fail(Rule::IllegalSupertype, "this interface has `{0}` as its superclass", spell(file_.super))
        .help("set `super_class` to `java/lang/Object`, and list superinterfaces under `interfaces`");
  return {};
}

void Parser::reset(Bytes bytes) {
  file_.bytes = bytes;
  file_.minor = file_.major = file_.source_file = file_.initializer_of_interface = 0;
  file_.pool.file_ = position_ = bytes.data();
  file_.pool.constants_.clear();
  file_.flags = {};
  file_.name = file_.super = file_.nest_host = {};
  file_.field_table = file_.method_table = {};
  file_.attributes = {};
  file_.is_sealed = has_nest_members_ = false;
  auto clear = [](auto &...lists) { (lists.clear(), ...); };
  clear(file_.interfaces, file_.fields, file_.methods, file_.components, file_.nest_members,
        file_.permitted_subclasses, file_.bootstraps, file_.local_tables);
  depth_ = attribute_depth_ = module_constant_ = neediest_dynamic_ = 0;
  method_.reset();
  inner_classes_.reset();
  scratch_.reset();
}

Status Parser::parse_version(ByteReader &in) {
  constexpr uint16_t preview_minor = 0xFFFF;
  TRY(need(in, 8));
  if (uint32_t magic = in.u4(); magic != 0xCAFEBABE)
    return fail(Rule::BadMagic, "the file starts with {0:X8}, not with 0xCAFEBABE", magic)
        .help("copy the class as binary data: text filtering, re-encoding or encryption changes these bytes");
  position_ = in.position();
  uint16_t minor = file_.minor = in.u2(), major = file_.major = in.u2();
  names_ = NameRules(*release_, major);
  if (trust_ == Trust::Platform)
    return {};

  unsigned newest = release_->newest_class_version(), java = Release::of_class_version(major);
  if (major < since::first_version)
    return fail(Rule::UnsupportedVersion, "class version {0}.{1} is older than any Java", major, minor)
        .help("write the minor version first and then the major one, which is {0} for Java {1}", newest,
              release_->number());
  if (major > newest)
    return fail(Rule::UnsupportedVersion, "class version {0} needs Java {1}, but the target is Java {2}",
                major, java, release_->number())
        .help("compile with `--release {0}`, or run on Java {1} or later", release_->number(), java);
  if (minor == preview_minor && major >= since::preview_minor && major != newest)
    return fail(Rule::UnsupportedVersion,
                "the class uses preview features of Java {0}, which Java {1} does not run", java,
                release_->number())
        .help("compile it again with JDK {0}", release_->number());
  if (minor == preview_minor && major == newest && !has(Quirk::NewestMinorMustBeZero)) {
    if (release_->enables_preview())
      return {};
    return fail(Rule::UnsupportedVersion, "the class uses preview features, which are not enabled")
        .help("pass `--enable-preview` to `java` and to classlint, or compile without it");
  }
  bool must_be_zero = major >= since::preview_minor ||
                      (major == newest && has(Quirk::NewestMinorMustBeZero)) ||
                      (major > since::first_version && has(Quirk::OldMinorMustBeZero));
  if (minor != 0 && must_be_zero)
    return fail(Rule::UnsupportedVersion, "Java {0} does not run class version {1}.{2}", release_->number(),
                major, minor)
        .help("set the minor version to 0");
  return {};
}

Status Parser::parse_header(ByteReader &in) {
  position_ = in.position();
  TRY(need(in, 8));
  enter("access_flags");
  file_.flags = effective_class_flags(in.u2(), file_.major);
  TRY(check_class_flags_of(file_.flags, "the class"));
  leave();
  if (module_constant_) {
    enter("constant_pool");
    at_entry(module_constant_, file_.pool.body(module_constant_) - 1);
    return fail(Rule::ConstantTag, "only `module-info` may have a {0} constant",
                name_of(file_.pool.tag(module_constant_)))
        .help("remove constant #{0}", module_constant_);
  }

  enter("this_class");
  position_ = in.position();
  uint16_t own = in.u2();
  TRY(expect(own, Tag::Class, "`this_class`"));
  if (Symbol name = file_.pool.symbol(own); name.starts_with('['))
    return fail(Rule::IllegalName, "the class calls itself `{0}`, which is an array type", name)
        .help("give `this_class` a plain class name, such as `p/C`");
  file_.name = file_.pool.symbol(own);
  leave();

  enter("super_class");
  position_ = in.position();
  if (uint16_t super = in.u2()) {
    TRY_LET(name, supertype_at(super, "the superclass"));
    file_.super = name;
  } else if (file_.name != known::object) {
    return fail(Rule::IllegalSupertype, "the class has no superclass")
        .help("set `super_class` to `java/lang/Object`");
  }
  leave();
  return {};
}

Checked<Symbol> Parser::supertype_at(uint16_t index, const char *role) {
  TRY(expect(index, Tag::Class, role));
  Symbol name = file_.pool.symbol(index);
  if (name.starts_with('['))
    return fail(Rule::IllegalSupertype, "{0} is the array type `{1}`", role, spell(name))
        .help("name a class or interface here; nothing can extend an array");
  return name;
}

Status Parser::parse_interfaces(ByteReader &in) {
  uint16_t count = in.u2();
  enter("interfaces");

  const uint8_t *table = in.position();
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(need(in, 2));
    TRY_LET(name, supertype_at(in.u2(), "a superinterface"));
    file_.interfaces.push_back(name);
  }
  if (count > 1) {
    std::vector<Member> as_members;
    for (Symbol name : file_.interfaces)
      as_members.push_back({{name, {}}, {}});
    const Member *repeated = nullptr;
    MemberTable index(as_members, scratch_, repeated);
    if (repeated) {
      at_entry(repeated - index.all().data(), table + 2 * (repeated - index.all().data()));
      return fail(Rule::DuplicateInterface, "the interface `{0}` is listed twice",
                  spell(repeated->signature.name))
          .help("add an interface only if the class does not list it yet");
    }
  }
  leave();
  return {};
}

Status Parser::parse_signature(ByteReader &in, Grammar name, Grammar descriptor, Signature &signature) {
  uint16_t name_index = in.u2(), descriptor_index = in.u2();
  TRY(expect(name_index, Tag::Utf8, "the name"));
  TRY(expect(descriptor_index, Tag::Utf8, "the descriptor"));
  signature = {symbol_at(name_index), symbol_at(descriptor_index)};
  if (name == Grammar::MethodName)
    method_ = signature;
  if (trust_ == Trust::None) {
    TRY(expect_legal(signature.name, name));
    TRY(expect_legal(signature.descriptor, descriptor));
  }
  return {};
}

/// Returns the first repeated member, and makes it the place of the next fault.
template <class T>
const Member *Parser::index_members(const std::vector<T> &members, MemberTable &table) {
  const Member *repeated = nullptr;
  table = MemberTable(members, scratch_, repeated);
  if (size_t index = repeated ? repeated - table.all().data() : 0; repeated)
    at_entry(index, members[index].attributes.position() - 8);
  return repeated;
}

Status Parser::parse_fields(ByteReader &in) {
  enter("fields");
  TRY_LET(count, table_length(in, 0));
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(need(in, 8));
    Field &field = file_.fields.emplace_back();
    field.flags = {in.u2()};
    TRY(parse_signature(in, Grammar::FieldName, Grammar::FieldDescriptor, field.signature));
    if (FlagsFault fault = check_field_flags(field.flags, file_.is_interface(), file_.major))
      return reject_flags(Rule::FieldFlags, fault, FlagsOf::Field, "`" + spell(field.signature) + "`");
    TRY(parse_attributes(in, field.flags.has(acc::Static) ? OnStaticField : OnInstanceField,
                         field.attributes));
    field.is_deprecated = field.attributes.has(AttributeKind::Deprecated);
  }
  if (const Member *repeated = index_members(file_.fields, file_.field_table))
    return fail(Rule::DuplicateField, "the field `{0}` is declared twice", spell(repeated->signature))
        .help("drop or rename one of the two; a transformation may have run twice on this class");
  leave();
  return {};
}

Status Parser::parse_methods(ByteReader &in) {
  enter("methods");
  TRY_LET(count, table_length(in, 0));
  for (uint16_t i = 0; i < count; ++i) {
    at_entry(i, in.position());
    TRY(parse_method(in, file_.methods.emplace_back()));
    method_.reset();
  }
  if (const Member *repeated = index_members(file_.methods, file_.method_table)) {
    method_ = repeated->signature;
    return fail(Rule::DuplicateMethod, "the method `{0}` is declared twice", spell(repeated->signature))
        .help(repeated->flags.has(acc::Bridge)
                  ? "add a bridge only if the class has no method of that name and descriptor"
                  : "drop or rename one of the two; a transformation may have run twice on this class");
  }
  leave();
  return {};
}

Status Parser::parse_method(ByteReader &in, Method &method) {
  constexpr size_t max_parameter_slots = 255;
  const uint8_t *start = in.position();
  TRY(need(in, 8));
  method.flags = {in.u2()};
  TRY(parse_signature(in, Grammar::MethodName, Grammar::MethodDescriptor, method.signature));
  const Signature &signature = method.signature;
  if (method.is_initializer()) {
    TRY(check_initializer_flags(method));
    TRY(check_initializer_descriptor(signature));
  }
  if (signature.name != known::clinit && trust_ == Trust::None)
    if (FlagsFault fault = check_method_flags(method.flags, file_.is_interface(),
                                              signature.name == known::init, file_.major, *release_))
      return reject_flags(Rule::MethodFlags, fault, FlagsOf::Method, "`" + spell(signature) + "`");
  size_t slots = parameter_slots(signature.descriptor).size() + !method.flags.has(acc::Static);
  if (slots > max_parameter_slots)
    return fail(Rule::TooManyParameters, "the parameters take {0} slots, and at most 255 are allowed", slots)
        .help("pass some of them in an array or object; `this` takes one slot, and a `long` or `double` two");

  TRY(parse_attributes(in, OnMethod, method.attributes));
  method.is_deprecated = method.attributes.has(AttributeKind::Deprecated);
  position_ = start;
  if (!method.has_code() && !method.flags.has(acc::Abstract | acc::Native) && trust_ == Trust::None)
    return fail(Rule::MissingCode, "`{0}` has no code, and is neither abstract nor native", spell(signature))
        .help("give it a body; if this class is from a jar of API stubs, run with the real implementation "
              "instead");
  return {};
}

Status Parser::check_initializer_flags(Method &method) {
  bool lax = has(Quirk::LaxInitializers);
  if (method.signature.name == known::init) {
    if (file_.is_interface() && !lax)
      return fail(Rule::IllegalInitializer, "an interface cannot have a constructor").help("remove `<init>`");
  } else if (file_.major < since::static_initializer_flags || method.flags.has(acc::Static)) {
    method.flags = {acc::Static};
  } else if (!lax) {
    return fail(Rule::IllegalInitializer, "`<clinit>` is not static").help("set ACC_STATIC on it");
  }
  return {};
}

Status Parser::check_class_flags_of(AccessFlags flags, const char *whose) {
  if (flags.has(acc::Module))
    return fail(Rule::ModuleAsClass, "{0} has ACC_MODULE, so the JVM does not take it for a class", whose)
        .help("clear ACC_MODULE (0x8000); only `module-info.class` may have it");
  if (FlagsFault fault = check_class_flags(flags, file_.major))
    return reject_flags(Rule::ClassFlags, fault, FlagsOf::Class, whose);
  return {};
}

} // namespace classlint
