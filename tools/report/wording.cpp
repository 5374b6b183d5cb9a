#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {

std::string enumerate_releases(ArrayRef<unsigned> releases) {
  std::vector<std::string> numbers;
  for (unsigned release : releases)
    numbers.push_back(std::to_string(release));
  return enumerate(numbers, numbers.size());
}

StringRef method_name(const Finding &finding) {
  StringRef method = finding.method;
  // A name may hold parentheses too. The descriptor starts at the first one from which it is well formed.
  for (size_t open = method.find('('), tries = 0; open != StringRef::npos && tries < 8;
       open = method.find('(', open + 1), ++tries) {
    StringRef rest = method.drop_front(open + 1);
    while (!take_type(rest).empty()) {
    }
    if (rest.consume_front(")") && !take_type(rest).empty() && rest.empty())
      return method.take_front(open);
  }
  return method.take_front(method.find('('));
}

std::string java_method(const Finding &finding) {
  StringRef name = method_name(finding);
  StringRef descriptor = StringRef(finding.method).drop_front(name.size());
  if (descriptor.empty())
    return name.str();
  StringRef simple_class = StringRef(finding.class_name).substr(finding.class_name.rfind('/') + 1);
  return short_member(name == "<init>" ? simple_class : "", name, descriptor);
}

std::string source_place(const Finding &finding) {
  if (!finding.line)
    return finding.source;
  return (finding.source.empty() ? "line " : finding.source + ":") + std::to_string(*finding.line);
}

std::string place_of(const Finding &finding) {
  std::string text = finding.file;
  if (std::string source = source_place(finding); !source.empty())
    text += " (" + source + ")";
  if (!finding.method.empty())
    text += " in " + java_method(finding);
  return text;
}

std::string short_place_of(const Finding &finding) {
  if (finding.method.empty())
    return finding.file;
  std::string source = source_place(finding);
  return format(source.empty() ? "{0}.{1}{2}" : "{0}.{1} ({2})", with_dots(finding.class_name),
                method_name(finding), source);
}

StringRef container_of(const Finding &finding) {
  StringRef file = finding.file;
  if (size_t mark = file.rfind("!/"); mark != StringRef::npos)
    return file.take_front(mark);
  if (!file.consume_back(".class"))
    return file;
  if (finding.class_name.empty() || !file.consume_back(finding.class_name) ||
      !(file.empty() || file.back() == '/'))
    file = StringRef(finding.file).take_front(finding.file.rfind('/') + 1);
  return file.empty() ? "." : file.size() == 1 ? file : file.drop_back();
}

std::string bare_instruction(const Finding &finding) {
  std::string text = finding.opcode.empty() ? "?" : finding.opcode.str();
  // The verifier's target can be a class that the instruction does not name.
  if (finding.target.empty() || finding.phase != Phase::Resolve)
    return text;
  auto [owner, member] = StringRef(finding.target).split('.');
  auto [name, descriptor] = member.split(':');
  return text + " " + (member.empty() ? java_class_name(owner) : short_member(owner, name, descriptor));
}

std::string describe(const Mismatch &mismatch) {
  return format("{0} {1} holds `{2}`; expected `{3}`",
                mismatch.place == Mismatch::Place::Local ? "local" : "stack slot", mismatch.slot,
                mismatch.found, mismatch.expected);
}

std::string describe(const Problem &trouble) {
  return trouble.file.empty() ? trouble.message : trouble.file + ": " + trouble.message;
}

std::vector<std::string> notes_of(const Finding &finding) {
  std::vector<std::string> notes;
  if (finding.byte_offset)
    notes.push_back(format("at byte {0} ({0:x}) of the file{1}", *finding.byte_offset,
                           finding.path.empty() ? "" : ", in `" + finding.path + "`"));
  else if (!finding.path.empty())
    notes.push_back("in `" + finding.path + "`");
  llvm::append_range(notes, finding.notes);
  if (!finding.chain.empty())
    notes.push_back("reached by " + llvm::join(finding.chain, " -> "));
  if (finding.takes_down)
    notes.push_back(format("{0} cannot link because of this", count_of(finding.takes_down, "other class")));
  return notes;
}

} // namespace classlint
