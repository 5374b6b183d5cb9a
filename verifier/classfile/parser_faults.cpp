// The wording of the faults that any part of a class file can have.
#include "verifier/classfile/parser.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

Fault Parser::fail(Rule rule, std::string message) {
  Finding &finding = fault_.emplace(rule, std::move(message));
  finding.byte_offset = position_ - file_.bytes.data();
  for (Step step : ArrayRef(steps_, depth_)) {
    finding.path += (finding.path.empty() ? "" : ".") + std::string(step.name);
    if (step.index >= 0)
      finding.path += format("[{0}]", step.index);
  }
  if (method_)
    finding.method = method_key(*method_);
  return Fault(finding);
}

Fault Parser::run_out(ByteReader in, size_t count) {
  position_ = in.position();
  std::string lacking = count_of(count - in.remaining(), "byte");
  if (attribute_depth_ > 0)
    return fail(Rule::AttributeLength, "`{0}` is at least {1} too short for what it says that it holds",
                steps_[depth_ - 1].name, lacking)
        .help("write the attribute's length and its counts after its contents are final");
  if (file_.bytes.empty())
    return fail(Rule::TruncatedClass, "the file is empty")
        .help("build it again; the tool that wrote it may have been stopped");
  return fail(Rule::TruncatedClass, "the file ends after {0}, at least {1} too early",
              count_of(file_.bytes.size(), "byte"), lacking)
      .help("flush and close the output, and copy the whole file; if it is whole, a count or length before "
            "this place is too large");
}

Fault Parser::reject_overlong(ByteReader in, uint16_t name, uint32_t length) {
  return run_out(in, length)
      .note("`{0}` has the length {1}, but only {2} follow", file_.pool.utf8(name), length, in.remaining());
}

Fault Parser::reject_index(uint16_t index, StringRef wanted, const char *role) {
  return fail(Rule::ConstantIndex, "{0} must be a constant of kind {1}, but #{2} is {3}", role, wanted, index,
              file_.pool.describe(index))
      .help("point it at a constant of kind {0}; indexes start at 1, and a Long or Double takes two", wanted);
}

Fault Parser::reject_text(StringRef text, Grammar grammar) {
  static constexpr const char *kinds[] = {"field name", "method name", "class name", "field descriptor",
                                          "method descriptor"};
  bool is_descriptor = grammar == Grammar::FieldDescriptor || grammar == Grammar::MethodDescriptor;
  Fault fault =
      fail(is_descriptor ? Rule::IllegalDescriptor : Rule::IllegalName, "`{0}` is not a legal {1}: {2}", text,
           kinds[static_cast<size_t>(grammar)], names_.objection(text, grammar));
  std::string slashed = text.str();
  std::replace(slashed.begin(), slashed.end(), '.', '/');
  if (grammar >= Grammar::ClassName && !names_.objection(slashed, grammar))
    return fault.help("separate packages with `/`: `{0}`", slashed);
  if (StringRef inner = text;
      grammar == Grammar::ClassName && inner.consume_front("L") && inner.consume_back(";"))
    return fault.help("this is a descriptor; a Class constant holds the bare name, `{0}`", inner);
  if (grammar == Grammar::FieldDescriptor && text.contains('/') &&
      !names_.objection(text, Grammar::ClassName))
    return fault.help("this is a class name; its descriptor is `L{0};`", text);
  if (file_.major < since::java5 && !NameRules(*release_, since::java5).objection(text, grammar))
    return fault.help("raise the class version to 49 or more, or use only letters, digits, `_` and `$`");
  if (is_descriptor)
    return fault.help("write it like `{0}`, with no generic arguments",
                      grammar == Grammar::FieldDescriptor ? "[Ljava/lang/String;" : "(ILjava/lang/String;)V");
  return fault.help("escape or replace the character when you make the name, for instance with `$`");
}

Fault Parser::reject_flags(Rule rule, FlagsFault fault, FlagsOf owner, StringRef subject) {
  std::string missing = llvm::join(flag_names(fault.missing, owner), " and ");
  std::string forbidden = llvm::join(flag_names(fault.forbidden, owner), " and ");
  Fault made = fault.missing
                   ? fail(rule, "{0} lacks {1}, which {2} must have", subject, missing, fault.reason)
                   : fail(rule, "{0} has {1}, which {2} cannot have", subject, forbidden, fault.reason);
  if (owner == FlagsOf::Method && file_.is_interface() && file_.major < since::interface_code &&
      !check_method_flags(file_.methods.back().flags, true, false, since::interface_code, *release_))
    return made.help("raise the class version to 52, or move the method's body out of the interface and make "
                     "it `public abstract`");
  if (fault.missing && fault.forbidden)
    return made.help("set {0}, and clear {1}", missing, forbidden);
  return fault.missing ? made.help("set {0}", missing) : made.help("clear {0}", forbidden);
}

} // namespace classlint
