// Workflow commands, which GitHub Actions shows as annotations.
#include "tools/report/annotation.h"
#include "tools/report/formats.h"
#include "tools/report/wording.h"

namespace classlint {
namespace {

// Printable text has no carriage return, and only the line breaks that we put there.
constexpr Escapes command_data{{'%', "%25"}, {'\n', "%0A"}};
constexpr Escapes command_property{{'%', "%25"}, {':', "%3A"}, {',', "%2C"}};

void write_command(llvm::raw_ostream &out, Severity severity, StringRef rule, const FilePlace &place,
                   StringRef text) {
  out << "::" << (severity == Severity::Note ? "notice" : name_of(severity)) << ' ';
  if (!place.path.empty()) {
    command_property.write(out << "file=", printable(place.path));
    if (place.line)
      out << ",line=" << place.line;
    out << ',';
  }
  command_data.write(out << "title=classlint (" << rule << ")::", text);
  out << '\n';
}

} // namespace

void write_github(llvm::raw_ostream &out, const Results &results, const Plan &) {
  // First, since a step shows only its first few annotations.
  for (auto [trouble, place] : llvm::zip(results.problems, results.problem_places))
    write_command(out, Severity::Error, incomplete_check, place, printable(describe(trouble)));
  for (auto [finding, place] : llvm::zip(results.findings, results.places))
    write_command(out, finding.severity, name_of(finding.rule), place, annotation_of(finding));
  out << printable(describe(results)) << '\n';
}

} // namespace classlint
