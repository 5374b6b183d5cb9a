// JVMS 4.4. The pool is read in three passes: its layout, the links between constants, and their names.
#include "verifier/classfile/parser.h"

#include "verifier/base/type.h"
#include "verifier/classfile/modified_utf8.h"

namespace classlint {

Status Parser::read_constants(ByteReader &whole) {
  using enum Family;
  static constexpr Family family_of[] = {Others,     Others,  Others,  Others,     Others,     Others,
                                         Others,     Classes, Strings, Members,    Members,    Members,
                                         Signatures, Others,  Others,  Invocables, Invocables, Invocables,
                                         Invocables, Others,  Others};
  ByteReader in = whole; // A copy stays in registers.
  enter("constant_pool");
  TRY_LET(count, table_length(in, 0));
  if (count == 0)
    return fail(Rule::ConstantIndex, "`constant_pool_count` is 0")
        .help("write the number of constants plus one");
  auto &constants = file_.pool.constants_;
  constants.resize_for_overwrite(count);
  auto &family_sizes = file_.pool.family_sizes_ = {};
  file_.pool.by_family_.resize_for_overwrite(count * family_sizes.size());
  uint16_t *by_family = file_.pool.by_family_.data();
  requests_.resize(std::max<size_t>(requests_.size(), count));
  request_count_ = 0;
  constants[0] = {};
  uint32_t index = 1;
  Status status = [&]() -> Status {
    for (; index < count; ++index) {
      at_entry(index, in.position());
      TRY(need(in, 4)); // The shortest constant, and the next byte.
      auto position = static_cast<uint32_t>(in.position() - file_.bytes.data());
      // At twice the pace, so that the methods have come from memory by the end of the pool.
      __builtin_prefetch(in.position() + position + 512, 0, 3);
      uint8_t tag = in.u1();
      Constant &constant =
          constants[index] = {position, u2_at(in.position()), 0, {}, 0, 0, false, static_cast<Tag>(tag)};
      if (constant.tag == Tag::Utf8) {
        TRY(read_utf8(in, constant));
        continue;
      }
      const TagInfo &kind = tag_info(tag);
      if (LLVM_UNLIKELY(!kind.name || file_.major < kind.since))
        return reject_tag(tag);
      TRY(need(in, std::max<size_t>(kind.size, 4)));
      const uint8_t *body = in.skip(kind.size);
      constant.second = u2_at(body + 2);
      auto family = static_cast<size_t>(family_of[tag]);
      by_family[family * count + family_sizes[family]++] = index;
      if (LLVM_LIKELY(kind.size != 8 && constant.tag < Tag::MethodHandle))
        continue;
      if (constant.tag == Tag::MethodHandle) {
        constant.first = body[0];
        constant.second = u2_at(body + 1);
      } else if (constant.tag >= Tag::Module && !module_constant_) {
        module_constant_ = index;
      } else if (kind.size == 8) {
        if (index + 1 == count)
          return fail(Rule::ConstantIndex, "the pool ends in the middle of a {0}", kind.name)
              .help("count a Long or Double as two constants in `constant_pool_count`");
        constants[++index] = {};
      }
    }
    return {};
  }();
  constants.truncate(index);

  whole = in;
  return status;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Status Parser::read_utf8(ByteReader &in, Constant &constant) {
  in.skip(2);
  TRY(need(in, constant.first));
  size_t readable = in.remaining();
  StringRef text = as_text(in.take(constant.first));
  if (trust_ == Trust::Platform || LLVM_LIKELY(is_ascii_without_nul(text, readable)))
    return {};
  std::optional<size_t> at = find_malformed_utf8(text, file_.major < since::shortest_utf8);
  if (!at)
    return {};
  position_ = text.bytes_begin() + *at;
  return fail(Rule::MalformedUtf8,
              "byte {0} of a Utf8 constant, {1:X2}, starts no character of modified UTF-8", *at,
              unsigned{*position_})
      .help("encode as `DataOutputStream.writeUTF` does: NUL as C0 80, and a character past U+FFFF as two "
            "surrogates");
}

Fault Parser::reject_tag(uint8_t tag) {
  const TagInfo &kind = tag_info(tag);
  if (!kind.name)
    return fail(Rule::ConstantTag, "{0} is not the tag of any constant", unsigned{tag})
        .help("check `constant_pool_count` and the size of the constant before; a Utf8's length counts "
              "bytes, not characters");
  return fail(Rule::ConstantTag, "a {0} constant needs class version {1}, and this class has {2}", kind.name,
              kind.since, file_.major)
      .help("raise the class version to {0}, or generate code that does without it", kind.since);
}

template <class Check>
LLVM_ATTRIBUTE_ALWAYS_INLINE Status Parser::check_each(Family family, Check check) {
  for (uint16_t index : file_.pool.indexes_of(family)) {
    at_entry(index, file_.pool.body(index) - 1);
    TRY(check(index, file_.pool.constants_[index]));
  }
  return {};
}

Status Parser::check_constant_links() {
  auto link_name = [&](uint16_t utf8, const char *role) -> Status {
    TRY(expect(utf8, Tag::Utf8, role));
    if (trust_ == Trust::None)
      want(utf8);
    return {};
  };
  TRY(check_each(Family::Classes,
                 [&](uint16_t, const Constant &constant) { return link_name(constant.first, "its name"); }));
  TRY(check_each(Family::Strings, [&](uint16_t, const Constant &constant) {
    return expect(constant.first, Tag::Utf8, "its text");
  }));
  auto link_signature = [&](uint16_t, const Constant &constant) -> Status {
    TRY(link_name(constant.first, "the name"));
    return link_name(constant.second, "the descriptor");
  };
  TRY(check_each(Family::Signatures, link_signature));
  auto link_member = [&](uint16_t, const Constant &constant) -> Status {
    TRY(expect(constant.first, Tag::Class, "the member's class"));
    return expect(constant.second, Tag::NameAndType, "the member's name and type");
  };
  TRY(check_each(Family::Members, link_member));
  return check_each(Family::Invocables, [&](uint16_t index, const Constant &constant) {
    if (constant.tag == Tag::MethodType)
      return link_name(constant.first, "its descriptor");
    if (constant.tag == Tag::MethodHandle)
      return check_handle_link(constant);
    if (!neediest_dynamic_ || constant.first > file_.pool[neediest_dynamic_].first)
      neediest_dynamic_ = index;
    return expect(constant.second, Tag::NameAndType, "its name and type");
  });
}

Status Parser::check_handle_link(const Constant &handle) {
  auto kind = static_cast<HandleKind>(handle.first);
  if (kind < HandleKind::GetField || kind > HandleKind::InvokeInterface)
    return fail(Rule::MalformedHandle, "{0} is not a kind of method handle", handle.first)
        .help("use a kind from 1 (REF_getField) to 9 (REF_invokeInterface), not an opcode");
  Tag found = file_.pool.tag(handle.second);
  Tag wanted = kind <= HandleKind::PutStatic         ? Tag::Fieldref
               : kind == HandleKind::InvokeInterface ? Tag::InterfaceMethodref
                                                     : Tag::Methodref;
  bool may_name_interface = kind == HandleKind::InvokeStatic || kind == HandleKind::InvokeSpecial;
  if (found == wanted ||
      (found == Tag::InterfaceMethodref && may_name_interface && file_.major >= since::interface_code))
    return {};
  Fault fault = fail(Rule::MalformedHandle, "a {0} handle needs a constant of kind {1}, but #{2} is {3}",
                     name_of(kind), name_of(wanted), handle.second, file_.pool.describe(handle.second));
  if (found == Tag::InterfaceMethodref && may_name_interface)
    return fault.help("raise the class version to 52");
  return fault.help("make the handle's kind and its constant agree; an interface's instance method takes "
                    "REF_invokeInterface");
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Parser::want(uint16_t utf8) {
  Constant &constant = file_.pool.constants_[utf8];
  requests_[request_count_] = {file_.pool.utf8(utf8), &constant.symbol};
  request_count_ += !std::exchange(constant.wanted, true);
}

/// Looks ahead, so that the members' names are interned in one batch with the pool's. Faults are left for
/// later.
void Parser::want_member_names(ByteReader in) {
  if (!in.has(8) || !in.has(8 + 2 * size_t{u2_at(in.position() + 6)}))
    return;
  in.skip(6);
  in.skip(2 * size_t{in.u2()});
  for (int table = 0; table < 2 && in.has(2); ++table) {
    for (uint16_t members = in.u2(); members > 0; --members) {
      if (!in.has(8))
        return;
      in.skip(2);
      for (uint16_t index : {in.u2(), in.u2()})
        if (file_.pool.tag(index) == Tag::Utf8)
          want(index);
      for (uint16_t attributes = in.u2(); attributes > 0; --attributes) {
        if (!in.has(6) || !in.has(6 + size_t{u4_at(in.position() + 2)}))
          return;
        in.skip(6 + size_t{u4_at(in.position() + 2)});
      }
    }
  }
}

Symbol Parser::symbol_at(uint16_t utf8) {
  Symbol &symbol = file_.pool.constants_[utf8].symbol;
  if (LLVM_UNLIKELY(!symbol))
    symbol = interner_.intern(file_.pool.utf8(utf8));
  return symbol;
}

Status Parser::check_constant_names() {
  const ConstantPool &pool = file_.pool;
  bool is_trusted = trust_ == Trust::Platform;
  TRY(check_each(Family::Classes, [&](uint16_t, Constant &constant) {
    constant.symbol = symbol_at(constant.first);
    return is_trusted ? Status() : expect_legal(constant.symbol, Grammar::ClassName);
  }));
  if (!is_trusted) {
    TRY(check_each(Family::Signatures, [&](uint16_t, const Constant &constant) {
      return check_name_and_type({pool.symbol(constant.first), pool.symbol(constant.second)});
    }));
    TRY(check_each(Family::Members,
                   [&](uint16_t index, const Constant &) { return check_reference_names(index); }));
    TRY(check_each(Family::Invocables, [&](uint16_t index, Constant &constant) {
      if (constant.tag != Tag::MethodType)
        return constant.tag == Tag::MethodHandle ? check_handle_name(constant) : check_reference_names(index);
      constant.symbol = pool.symbol(constant.first);
      return expect_legal(constant.symbol, Grammar::MethodDescriptor);
    }));
  }
  leave();
  return {};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Status Parser::check_name_and_type(Signature signature) {
  bool is_method = is_method_descriptor(signature.descriptor);
  if (!has(Quirk::UnusedNameAndTypeUnchecked))
    TRY(expect_legal(signature.name, is_method ? Grammar::MethodName : Grammar::FieldName));
  else if (file_.major < since::method_handles)
    return {};
  TRY(expect_legal(signature.descriptor, is_method ? Grammar::MethodDescriptor : Grammar::FieldDescriptor));
  if (has(Quirk::NameAndTypeChecksInitializers) && is_method && signature.name.starts_with('<'))
    return check_initializer_descriptor(signature);
  return {};
}

/// A Fieldref, Methodref, InterfaceMethodref, Dynamic or InvokeDynamic.
LLVM_ATTRIBUTE_ALWAYS_INLINE Status Parser::check_reference_names(uint16_t index) {
  Tag tag = file_.pool.tag(index);
  Signature signature = file_.pool.signature(index);
  bool is_method = tag != Tag::Fieldref && tag != Tag::Dynamic;
  if (LLVM_UNLIKELY(has(Quirk::UnusedNameAndTypeUnchecked))) {
    TRY(expect_legal(signature.name, is_method ? Grammar::MethodName : Grammar::FieldName));
    if (is_method && signature.name.starts_with('<'))
      TRY(check_initializer_descriptor(signature));
  }
  TRY(expect_legal(signature.descriptor, is_method ? Grammar::MethodDescriptor : Grammar::FieldDescriptor));
  if (tag == Tag::Methodref && signature.name == known::clinit)
    return fail(Rule::IllegalInitializer, "a Methodref names `<clinit>`, which only the JVM can call")
        .help("move the code to a static method, and call that");
  if (tag == Tag::Methodref && signature.name == known::init)
    return check_initializer_descriptor(signature);
  if (LLVM_UNLIKELY(signature.name == known::init || signature.name == known::clinit) &&
      tag == Tag::InterfaceMethodref)
    file_.initializer_of_interface = index;
  return {};
}

Status Parser::check_handle_name(const Constant &handle) {
  auto kind = static_cast<HandleKind>(handle.first);
  if (kind < HandleKind::InvokeVirtual || kind == HandleKind::InvokeInterface)
    return {};
  Symbol name = file_.pool.signature(handle.second).name;
  if ((name == known::init) == (kind == HandleKind::NewInvokeSpecial))
    return {};
  return fail(Rule::MalformedHandle, "a {0} handle names `{1}`", name_of(kind), name)
      .help("use REF_newInvokeSpecial for `<init>`, and for nothing else");
}

Status Parser::check_initializer_descriptor(Signature signature) {
  if (value_type(signature.descriptor) != Type::Void)
    return fail(Rule::IllegalInitializer, "`{0}{1}` does not return `void`", signature.name,
                signature.descriptor)
        .help("end the descriptor with `)V`; the new object comes from `new`, not from the call");
  if (signature.name == known::clinit && signature.descriptor != known::no_arguments &&
      file_.major >= since::static_initializer_flags && !has(Quirk::LaxInitializers))
    return fail(Rule::IllegalInitializer, "`<clinit>` cannot have parameters")
        .help("give it the descriptor `()V`");
  return {};
}

Status Parser::judge_text(uint16_t utf8, Grammar grammar) {
  StringRef text = file_.pool.utf8(utf8);
  if (grammar == Grammar::FieldName &&
      names_.is_plain_variable_name(text, file_.bytes.end() - text.bytes_begin()))
    return {};
  if (Symbol symbol = file_.pool.symbol(utf8))
    return expect_legal(symbol, grammar);
  return names_.objection(text, grammar) ? reject_text(text, grammar) : Status();
}

} // namespace classlint
