#include "verifier/classfile/class_file.h"

#include "verifier/base/text.h"
#include "verifier/bytecode/instruction.h"

namespace classlint {

void Attributes::for_each(const ConstantPool &pool, StringRef name, function_ref<void(Bytes)> visit) const {
  for (ByteReader in({start_, size_}); in.has(6);) {
    uint16_t name_index = in.u2();
    uint32_t length = in.u4(); // Java 8 does not check that of EnclosingMethod.
    Bytes body = in.take(std::min<size_t>(length, in.remaining()));
    if (pool.tag(name_index) == Tag::Utf8 && pool.utf8(name_index) == name)
      visit(body);
  }
}

std::optional<uint32_t> ClassFile::line_of(const Method &method, uint32_t offset) const {
  std::optional<uint32_t> line;
  uint32_t nearest = 0;
  method.code.attributes.for_each(pool, "LineNumberTable", [&](Bytes table) {
    for (ByteReader in(table.drop_front(2)); in.has(4);) {
      uint16_t start = in.u2(), number = in.u2();
      // Of several entries for one offset, a stack trace shows the first on a direct hit and the last
      // otherwise.
      if (start <= offset && start >= nearest && !(line && nearest == offset))
        nearest = start, line = number;
    }
  });
  return line;
}

void ClassFile::locate(Finding &finding, const Method &method) const {
  finding.method = method_key(method.signature);
  if (source_file)
    finding.source = pool.utf8(source_file).str();
  finding.line = line_of(method, finding.offset.value_or(0));
  Bytes code = method.code.bytes;
  if (finding.offset && *finding.offset < code.size()) {
    Instruction instruction(code.data(), *finding.offset);
    finding.opcode =
        name_of(instruction_length(code, *finding.offset) ? instruction.opcode() : instruction.prefix());
  }
}

std::string method_key(Signature signature) {
  return signature.name.str() + signature.descriptor.str();
}

std::string target_key(MemberRef member) {
  return member.owner.str() + "." + member.signature.name.str() + ":" + member.signature.descriptor.str();
}

std::string spell(MemberRef member) {
  return short_member(member.owner.text(), member.signature.name.text(), member.signature.descriptor.text());
}

std::string spell(Signature signature) {
  return short_member("", signature.name.text(), signature.descriptor.text());
}

std::string spell(Symbol class_name) {
  return java_class_name(class_name.text());
}

} // namespace classlint
