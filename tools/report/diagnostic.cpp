#include "tools/report/diagnostic.h"

#include "tools/report/excerpt.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"

namespace classlint {
namespace {

constexpr size_t most_other_places = 2, most_named_classes = 5;

void write_heading(llvm::raw_ostream &out, const Finding &finding) {
  out << Painted{tone_of(finding.severity),
                 format("{0}[{1}]", name_of(finding.severity), name_of(finding.rule))}
      << Painted{Tone::Strong, ": " + printable(finding.message)};
  if (finding.error != JvmError::None)
    out << " (" << name_of(finding.error) << ')';
  out << '\n';
}

/// Writes `= note: `, and gives the column that follows.
size_t write_label(llvm::raw_ostream &out, size_t margin, StringRef label) {
  out.indent(margin + 1) << Painted{Tone::Margin, "="} << ' ' << Painted{Tone::Strong, label} << ": ";
  return margin + label.size() + StringRef(" = : ").size();
}

void write_remark(llvm::raw_ostream &out, size_t margin, StringRef label, StringRef text) {
  write_wrapped(out, printable(text), write_label(out, margin, label));
}

void write_missing_classes(llvm::raw_ostream &out, size_t margin, const Group &group) {
  std::vector<Tally> classes = missing_classes_of(group);
  if (classes.size() < 2)
    return;
  std::vector<std::string> names;
  for (const Tally &missing : ArrayRef<Tally>(classes).take_front(most_named_classes))
    names.push_back(("`" + missing.name.substr(missing.name.rfind('/') + 1) + "`").str());
  write_remark(out, margin, "note",
               format("{0} classes of package `{1}` are missing: {2}", classes.size(),
                      with_dots(package_of(group.lead->missing_class)), enumerate(names, classes.size())));
}

void write_other_places(llvm::raw_ostream &out, size_t margin, const Group &group) {
  SmallVector<StringRef> named_files{group.lead->file};
  for (const Finding *finding : group.findings) {
    if (named_files.size() > most_other_places || llvm::is_contained(named_files, finding->file))
      continue;
    write_label(out, margin, "also");
    out << printable(short_place_of(*finding)) << '\n';
    named_files.push_back(finding->file);
  }
  size_t left = group.findings.size() - named_files.size();
  if (left == 0)
    return;
  size_t files = tally(group.findings, [](const Finding &finding) { return StringRef(finding.file); }).size();
  write_remark(out, margin, "also",
               format("{0}; {1} in all, in {2}", count_of(left, "more place"), group.findings.size(),
                      count_of(files, "class")));
}

} // namespace

void write_diagnostic(llvm::raw_ostream &out, const Group &group) {
  const Finding &finding = *group.lead;
  Excerpt excerpt(finding);
  size_t margin = excerpt.margin();
  write_heading(out, finding);
  out.indent(margin) << Painted{Tone::Margin, "-->"} << ' ' << printable(place_of(finding)) << '\n';
  excerpt.write(out);
  for (const std::string &note : excerpt.notes())
    write_remark(out, margin, "note", note);
  for (const std::string &note : notes_of(finding))
    write_remark(out, margin, "note", note);
  if (group.findings.size() > 1) {
    write_missing_classes(out, margin, group);
    write_other_places(out, margin, group);
  }
  if (!finding.help.empty())
    write_remark(out, margin, "help", finding.help);
}

} // namespace classlint
