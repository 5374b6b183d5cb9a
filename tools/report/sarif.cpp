// SARIF 2.1.0, with what GitHub's code scanning needs. Section numbers are those of the OASIS standard.
#include "rules/catalogue/catalogue.h"
#include "tools/report/annotation.h"
#include "tools/report/formats.h"
#include "tools/report/json_string.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace classlint {
namespace {

constexpr llvm::StringLiteral sarif_schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Braces would mark a placeholder (3.11.5), and `](` a link (3.11.6).
void write_message(llvm::raw_ostream &out, StringRef text) {
  std::string literal;
  if (text.contains('{') || text.contains('}') || text.contains("](")) {
    for (char character : text) {
      if (character == '(' && ends_with(literal, "]"))
        literal += ' ';
      literal.append(character == '{' || character == '}' ? 2 : 1, character);
    }
    text = literal;
  }
  out << R"("message": {"text": )" << JsonString{text} << '}';
}

/// RFC 3986, 2.1.
void write_uri_path(llvm::raw_ostream &out, StringRef path) {
  for (char c : path)
    if (llvm::isAlnum(c) || c == '/' || c == '.' || c == '-' || c == '_' || c == '~')
      out << c;
    else
      out << '%' << llvm::hexdigit(static_cast<uint8_t>(c) / 16)
          << llvm::hexdigit(static_cast<uint8_t>(c) % 16);
}

/// GitHub needs a file and a line in each result.
void write_physical_location(llvm::raw_ostream &out, const FilePlace &place) {
  bool is_absolute = starts_with(place.path, "/");
  out << R"("physicalLocation": {"artifactLocation": {"uri": ")" << (is_absolute ? "file://" : "");
  write_uri_path(out, place.path.empty() ? "." : StringRef(place.path));
  out << (is_absolute ? "\"" : R"(", "uriBaseId": "%SRCROOT%")") << R"(}, "region": {"startLine": )"
      << std::max(place.line, 1U) << "}}";
}

void write_logical_location(llvm::raw_ostream &out, const Finding &finding) {
  std::string name = with_dots(finding.class_name);
  if (!finding.method.empty())
    name.append(".").append(method_name(finding));
  out << R"("logicalLocations": [{"fullyQualifiedName": )" << JsonString{printable(name)} << R"(, "kind": ")"
      << (finding.method.empty() ? "type" : "function") << "\"}]";
}

void write_descriptor(llvm::raw_ostream &out, StringRef name, Severity severity, StringRef tag,
                      StringRef summary, StringRef page) {
  out << "\n  "
      << R"({"id": ")" << name << R"(", "shortDescription": {"text": )" << JsonString{summary}
      << R"(}, "fullDescription": {"text": )" << JsonString{summary} << R"(}, "help": {"text": )"
      << JsonString{page} << R"(, "markdown": )" << JsonString{page}
      << R"(}, "defaultConfiguration": {"level": ")" << name_of(severity)
      << R"("}, "properties": {"tags": [")" << tag << R"("], "problem.severity": ")"
      << (severity == Severity::Note ? "recommendation" : name_of(severity)) << "\"}}";
}

class SarifRun {
public:
  SarifRun(llvm::raw_ostream &out, const Results &results) : out_(out), results_(results) {
    for (const Finding &finding : results.findings)
      rule_index_.try_emplace(finding.rule);
    size_t next = 0;
    for (auto &[rule, index] : rule_index_)
      index = next++;
  }

  void write() {
    out_ << R"({"tool": {"driver": {"name": "classlint", "semanticVersion": ")" CLASSLINT_VERSION
            R"(", "version": ")" CLASSLINT_VERSION R"(", "rules": [)";
    write_rules();
    out_ << "]}},\n";
    write_invocation();
    out_ << ",\n\"results\": [";
    write_results();
    out_ << "]}";
  }

private:
  void write_rules() {
    llvm::ListSeparator comma(",");
    for (const auto &[rule, index] : rule_index_)
      write_descriptor(out_ << comma, name_of(rule), info(rule).severity, name_of(info(rule).phase),
                       summary_of(rule), page_of(rule));
    if (!results_.problems.empty())
      write_descriptor(out_ << comma, incomplete_check, Severity::Error, "setup",
                       "classlint could not do its job in full.",
                       "Faults may be missing from this report. Mend the cause, and run classlint again.");
  }

  void write_invocation() {
    out_ << R"("invocations": [{"executionSuccessful": )" << (results_.problems.empty() ? "true" : "false")
         << R"(, "toolExecutionNotifications": [)";
    llvm::interleaveComma(results_.problems, out_, [&](const Problem &trouble) {
      write_message(out_ << R"({"level": "error", )", printable(describe(trouble)));
      out_ << '}';
    });
    out_ << "]}]";
  }

  void write_results() {
    llvm::ListSeparator comma(",");
    for (auto [trouble, place, fingerprint] :
         llvm::zip(results_.problems, results_.problem_places, results_.problem_fingerprints)) {
      out_ << comma;
      open_result(incomplete_check, rule_index_.size(), Severity::Error, printable(describe(trouble)), place);
      close_result(fingerprint);
    }
    for (auto [finding, place, fingerprint] :
         llvm::zip(results_.findings, results_.places, results_.fingerprints)) {
      out_ << comma;
      open_result(name_of(finding.rule), rule_index_[finding.rule], finding.severity, annotation_of(finding),
                  place);
      if (!finding.class_name.empty())
        write_logical_location(out_ << ", ", finding);
      close_result(fingerprint);
    }
  }

  /// Leaves the location open.
  void open_result(StringRef rule, size_t index, Severity severity, StringRef text, const FilePlace &place) {
    out_ << "\n  "
         << R"({"ruleId": ")" << rule << R"(", "ruleIndex": )" << index << R"(, "level": ")"
         << name_of(severity) << "\", ";
    write_message(out_, text);
    write_physical_location(out_ << R"(, "locations": [{)", place);
  }

  /// GitHub reads no other fingerprint than `primaryLocationLineHash`.
  void close_result(uint64_t fingerprint) {
    std::string digits = spell_fingerprint(fingerprint);
    out_ << R"(}], "partialFingerprints": {"classlint/v1": ")" << digits
         << R"(", "primaryLocationLineHash": ")" << digits << R"(:1"}})";
  }

  llvm::raw_ostream &out_;
  const Results &results_;
  std::map<Rule, size_t> rule_index_;
};

} // namespace

void write_sarif(llvm::raw_ostream &out, const Results &results, const Plan &) {
  out << R"({"$schema": ")" << sarif_schema << R"(", "version": "2.1.0", "runs": [)" << '\n';
  SarifRun(out, results).write();
  out << "\n]}\n";
}

} // namespace classlint
