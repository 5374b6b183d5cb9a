#include "verifier/flow/method_context.h"

#include "verifier/base/hash.h"

namespace classlint {

void MethodContext::start_class(const ClassFile &class_file, const Release &target, Hierarchy *others) {
  file = &class_file;
  release = &target;
  hierarchy = others;
  decoder.start_class(file->pool);
  findings.clear();
  questions.clear();
}

void MethodContext::start_method(const Method &next) {
  method = &next;
  spent_ = 0;
  unloadable_.clear();
  offset = nowhere;
  decoder.start_method(next);
}

Status MethodContext::decode() {
  return LLVM_LIKELY(decoder.decode() == code().bytes.size()) ? Status() : reject_bytes();
}

Fault MethodContext::reject_bytes() {
  offset = decoder.decode();
  Bytes bytes = code().bytes;
  auto opcode = static_cast<Opcode>(bytes[offset]);
  const char *misaligned =
      "check the operand sizes of the instruction before; the code may be read out of step";
  switch (operands_of(opcode)) {
  case Operands::Illegal:
    return fail(Rule::IllegalOpcode, "{0:X2} is not an opcode", unsigned{bytes[offset]}).help(misaligned);
  case Operands::TableSwitch:
  case Operands::LookupSwitch:
    return fail(Rule::MalformedSwitch,
                "the table of this `{0}` has no valid size, or does not fit in the code", name_of(opcode))
        .help("pad with 0 to 3 bytes so that the table starts at a multiple of 4, and check its bounds or "
              "count");
  case Operands::Wide:
    if (offset + 1 < bytes.size())
      if (Operands widened = operands_of(static_cast<Opcode>(bytes[offset + 1]));
          widened != Operands::Local && widened != Operands::Increment)
        return fail(Rule::IllegalOpcode, "`wide` cannot stand before opcode {0:X2}",
                    unsigned{bytes[offset + 1]})
            .help("use `wide` only before a load, a store, `ret` or `iinc`");
    [[fallthrough]];
  default:
    return fail(Rule::TruncatedInstruction, "the code ends in the middle of `{0}`", name_of(opcode))
        .help("write all of the instruction's operands, and count them in `code_length`");
  }
}

Status MethodContext::index_handlers() {
  TRY(spend(handlers.plan(code())));
  handlers.fill(code());
  return {};
}

bool MethodContext::is_name_assignable(Symbol value, Symbol target) {
  if (target.starts_with('[')) {
    drop_shared_dimensions(value, target, interner);
    if (value == target || target == known::object)
      return true;
    if (target.starts_with('[')) // Arrays of one primitive would have been equal.
      return value == known::int_array && has(Quirk::IntArrayFitsNarrower) &&
             component_of(Type(target), interner) == Type::Int;
  }
  if (value == file->name && target == file->super)
    return true;
  return ask(
      {value.starts_with('[') ? Question::Kind::ArrayFits : Question::Kind::ClassFits, value, target, {}});
}

void MethodContext::record(const Question &question) {
  uint32_t hash = hash_key(Signature{question.subject, question.target}.key() + question.member.key());
  uint32_t &recent = recent_[hash % recent_.size()];
  if (recent >= questions.size() || questions[recent] != question) {
    recent = questions.size();
    questions.push_back(question);
  }
}

bool MethodContext::ask(const Question &question) {
  record(question);
  if (!hierarchy)
    return true;
  Answer reply = answer(question, *hierarchy, *release);
  if (!reply.unloadable)
    return reply.yes;
  if (question.kind == Question::Kind::ClassFits || question.kind == Question::Kind::ArrayFits)
    report_unloadable(reply.unloadable, format("to check that `{0}` is assignable to `{1}`",
                                               spell(question.subject), spell(question.target)));
  else if (question.kind == Question::Kind::ReceiverFits)
    report_unloadable(reply.unloadable,
                      format("to check the use of the protected `{0}`", spell(question.member)));
  else
    report_unloadable(reply.unloadable, "to check that `invokespecial` names a superclass");
  return true;
}

void MethodContext::report_unloadable(Symbol name, const std::string &purpose) {
  auto place = llvm::lower_bound(unloadable_, name);
  if (place != unloadable_.end() && *place == name)
    return;
  unloadable_.insert(place, name);
  // The package is spelled once.
  std::string full = spell(name), package = "`" + full.substr(0, full.rfind('.') + 1), brief = purpose;
  for (size_t at = 0; package.size() > 1 && (at = brief.find(package, at)) != std::string::npos; ++at)
    if (size_t end = brief.find_first_of(".`", at + package.size());
        end != std::string::npos && brief[end] == '`')
      brief.erase(at + 1, package.size() - 1);
  fail(Rule::VerifierNeedsClass, "the verifier must load `{0}` {1}", full, brief).finding().target =
      name.str();
}

Fault MethodContext::fail(Rule rule, std::string message) {
  Finding &finding = findings.emplace_back(rule, std::move(message));
  if (offset != nowhere)
    finding.offset = offset;
  file->locate(finding, *method);
  return Fault(finding);
}

Fault MethodContext::in_table(Fault fault, StringRef table, size_t index, const uint8_t *position) const {
  fault.finding().path =
      format("methods[{0}].Code.{1}[{2}]",
             file->method_table.find(method->signature) - file->method_table.all().data(), table, index);
  fault.finding().byte_offset = position - file->bytes.data();
  return fault;
}

} // namespace classlint
