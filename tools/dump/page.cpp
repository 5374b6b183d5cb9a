#include "tools/dump/page.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace classlint::dump {

/// JVMS 4.7.24 and 4.7.25.
static std::vector<StringRef> names_of_flags(uint16_t bits, FlagOwner owner) {
  if (owner <= FlagOwner::Method)
    return flag_names(bits, static_cast<FlagsOf>(owner));
  std::vector<StringRef> names;
  auto add = [&](bool applies, uint16_t mask, const char *name) {
    if (applies && (bits & mask))
      names.emplace_back(name);
  };
  add(owner == FlagOwner::Parameter, acc::Final, "ACC_FINAL");
  add(owner == FlagOwner::Module, 0x20, "ACC_OPEN");
  add(owner == FlagOwner::Requires, 0x20, "ACC_TRANSITIVE");
  add(owner == FlagOwner::Requires, 0x40, "ACC_STATIC_PHASE");
  add(true, acc::Synthetic, "ACC_SYNTHETIC");
  add(true, 0x8000, "ACC_MANDATED");
  return names;
}

Page::Page(llvm::raw_ostream &stream, const RawClass &listed, ArrayRef<Finding> findings)
    : out(stream), file(listed), constants(listed.pool) {
  for (const Finding &finding : findings)
    (finding.byte_offset ? placed_ : by_method_[finding.method]).push_back(&finding);
  llvm::stable_sort(placed_,
                    [](const Finding *a, const Finding *b) { return a->byte_offset > b->byte_offset; });
}

void Page::end_line(const uint8_t *end) {
  out << '\n';
  for (; !placed_.empty() && end - file.bytes.data() > *placed_.back()->byte_offset; placed_.pop_back())
    mark(*placed_.back());
}

void Page::finish() {
  for (; !placed_.empty(); placed_.pop_back())
    mark(*placed_.back());
}

void Page::constant(size_t index) {
  if (index == 0)
    out << "none";
  else
    out << '#' << index << ' ' << constants.text(index);
}

void Page::flags(uint16_t bits, FlagOwner owner) {
  out << llvm::format_hex(bits, 6);
  if (std::vector<StringRef> names = names_of_flags(bits, owner); !names.empty())
    out << " (" << llvm::join(names, ", ") << ')';
}

void Page::raw_bytes(Bytes bytes) {
  constexpr size_t bytes_per_line = 16;
  while (!bytes.empty()) {
    Bytes row = bytes.take_front(bytes_per_line);
    start_line();
    for (uint8_t byte : row)
      out << llvm::hexdigit(byte >> 4, true) << llvm::hexdigit(byte & 15, true) << ' ';
    out.indent(3 * (bytes_per_line - row.size()) + 1) << '|';
    for (char character : as_text(row))
      out << (llvm::isPrint(character) ? character : '.');
    out << '|';
    end_line(row.end());
    bytes = bytes.drop_front(row.size());
  }
}

void Page::remark(StringRef text) {
  start_line() << Painted{Tone::Warning, text} << '\n';
}

std::vector<const Finding *> Page::take_findings(StringRef method_key) {
  auto found = by_method_.find(method_key);
  if (found == by_method_.end())
    return {};
  llvm::stable_sort(found->second, [](const Finding *a, const Finding *b) { return a->offset < b->offset; });
  return std::exchange(found->second, {});
}

void Page::mark(const Finding &finding) {
  has_marked_error_ |= finding.severity == Severity::Error;
  std::string heading = classlint::format("^^^ {0}[{1}]", name_of(finding.severity), name_of(finding.rule));
  start_line() << Painted{tone_of(finding.severity), heading} << ": " << printable(finding.message);
  if (finding.error != JvmError::None)
    out << " (" << name_of(finding.error) << ')';
  out << '\n';
  auto add = [&](const char *label, StringRef text) {
    start_line() << "    " << label << printable(text) << '\n';
  };
  if (finding.byte_offset)
    add("at: ",
        format("byte {0}{1}{2}", *finding.byte_offset, finding.path.empty() ? "" : ", ", finding.path));
  for (const std::string &note : finding.notes)
    add("note: ", note);
  if (!finding.help.empty())
    add("help: ", finding.help);
}

void write_padded(llvm::raw_ostream &out, StringRef text, size_t width) {
  bool is_narrow = llvm::all_of(text.bytes(), [](uint8_t byte) { return byte < 0x80; });
  size_t columns = is_narrow ? text.size() : columns_of(text);
  (out << text).indent(width - std::min(width, columns));
}

void write_aligned(llvm::raw_ostream &out, int64_t number, size_t width) {
  std::string digits = std::to_string(number);
  out.indent(width - std::min(width, digits.size())) << digits;
}

} // namespace classlint::dump
