// The report for programs, one finding a line. docs/output.md lists the keys.
#include "tools/report/json.h"

#include "tools/report/formats.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint {
namespace {

void write_key(llvm::raw_ostream &out, StringRef key) {
  out << ", \"" << key << "\": ";
}

void write_text(llvm::raw_ostream &out, StringRef key, StringRef text) {
  write_key(out, key);
  if (text.empty())
    out << "null";
  else
    out << JsonString{text};
}

void write_number(llvm::raw_ostream &out, StringRef key, std::optional<uint64_t> number) {
  write_key(out, key);
  if (number)
    out << *number;
  else
    out << "null";
}

void write_texts(llvm::raw_ostream &out, StringRef key, ArrayRef<std::string> texts) {
  write_key(out, key);
  out << '[';
  llvm::interleaveComma(texts, out, [&](StringRef text) { out << JsonString{text}; });
  out << ']';
}

void write_releases(llvm::raw_ostream &out, ArrayRef<unsigned> releases, unsigned only_release) {
  out << R"(, "releases": [)";
  llvm::interleaveComma(releases.empty() ? ArrayRef<unsigned>(only_release) : releases, out);
  out << ']';
}

void write_json_omissions(llvm::raw_ostream &out, const Omissions &omitted) {
  write_number(out, "ignored", omitted.ignored);
  write_number(out, "suppressed", omitted.suppressed);
  write_number(out, "unreachable", omitted.unreachable);
  write_number(out, "baselined", omitted.baselined);
  write_number(out, "stale", omitted.stale);
  write_texts(out, "assumed", omitted.assumed);
}

void write_json_summary(llvm::raw_ostream &out, const Results &results) {
  const Summary &summary = results.summary;
  out << R"({"release": )" << summary.release;
  write_releases(out, summary.releases, summary.release);
  write_number(out, "classes", summary.classes);
  write_number(out, "failing_classes", summary.failing_classes);
  write_number(out, "errors", summary.errors);
  write_number(out, "warnings", summary.warnings);
  write_number(out, "notes", summary.notes);
  write_json_omissions(out, summary.omitted);
  out << R"(, "problems": [)";
  llvm::ListSeparator comma;
  for (const Problem &trouble : results.problems) {
    out << comma << R"({"message": )" << JsonString{trouble.message};
    write_text(out, "file", trouble.file);
    out << '}';
  }
  out << "]}";
}

} // namespace

void write_json_finding(llvm::raw_ostream &out, const Finding &finding, unsigned release) {
  out << R"({"rule": )" << JsonString{name_of(finding.rule)};
  write_text(out, "severity", name_of(finding.severity));
  write_text(out, "phase", name_of(finding.phase));
  write_text(out, "message", finding.message);
  write_text(out, "error", finding.error == JvmError::None ? "" : name_of(finding.error));
  write_text(out, "file", finding.file);
  write_text(out, "class", finding.class_name);
  write_text(out, "method", finding.method);
  write_number(out, "offset", finding.offset);
  write_text(out, "opcode", finding.opcode);
  write_text(out, "source", finding.source);
  write_number(out, "line", finding.line);
  write_text(out, "target", finding.target);
  out << R"(, "related": [)";
  llvm::ListSeparator comma;
  for (const Related &place : finding.related)
    out << comma << R"({"offset": )" << place.offset << R"(, "label": )" << JsonString{place.label} << '}';
  out << ']';
  write_text(out, "help", finding.help);
  write_releases(out, finding.releases, release);
  if (!finding.chain.empty())
    write_texts(out, "chain", finding.chain);
  out << '}';
}

Plan plan_json(const Results &results, const ReportOptions &) {
  Plan plan;
  for (Finding &finding : results.findings)
    plan.detailed.push_back(&finding);
  return plan;
}

void write_json(llvm::raw_ostream &out, const Results &results, const Plan &) {
  out << R"({"version": 1, "summary": )";
  write_json_summary(out, results);
  out << R"(, "findings": [)";
  llvm::ListSeparator comma(",");
  for (const Finding &finding : results.findings)
    write_json_finding(out << comma << "\n  ", finding, results.summary.release);
  out << (results.findings.empty() ? "" : "\n") << "]}\n";
}

} // namespace classlint
