// JUnit's XML, as Surefire writes it: one suite, with a test case for each finding.
#include "tools/report/annotation.h"
#include "tools/report/formats.h"
#include "tools/report/wording.h"

namespace classlint {
namespace {

// Printable text has only characters that XML 1.0 allows.
constexpr Escapes xml_text{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};

void write_attribute(llvm::raw_ostream &out, StringRef name, StringRef value) {
  xml_text.write(out << ' ' << name << "=\"", value);
  out << '"';
}

/// Readers keep one test case of a name, and follow it from run to run.
void open_test_case(llvm::raw_ostream &out, StringRef class_name, StringRef name, uint64_t fingerprint,
                    const FilePlace &place) {
  write_attribute(out << "  <testcase", "classname", printable(class_name));
  write_attribute(out, "name", printable(name) + " [" + spell_fingerprint(fingerprint) + "]");
  if (!place.path.empty())
    write_attribute(out, "file", printable(place.path));
  if (place.line)
    out << " line=\"" << place.line << '"';
  out << " time=\"0\">\n";
}

/// `type` is empty for an element that has no such attribute.
void close_test_case(llvm::raw_ostream &out, StringRef element, StringRef type, StringRef text,
                     const FilePlace &place) {
  write_attribute(out << "    <" << element, "message", text.split('\n').first);
  if (!type.empty())
    write_attribute(out, "type", type);
  xml_text.write(out << '>', text);
  if (place.line) { // Jenkins shows neither attribute.
    xml_text.write(out << "\nsource: ", printable(place.path));
    out << ':' << place.line;
  }
  out << "</" << element << ">\n  </testcase>\n";
}

void write_finding_case(llvm::raw_ostream &out, const Finding &finding, bool fails, const FilePlace &place,
                        uint64_t fingerprint) {
  std::string name = name_of(finding.rule).str();
  if (!finding.method.empty())
    name.append(" in ").append(method_name(finding));
  open_test_case(out, finding.class_name.empty() ? "classlint" : with_dots(finding.class_name), name,
                 fingerprint, place);
  close_test_case(out, fails ? "failure" : "skipped", fails ? name_of(finding.rule) : "",
                  annotation_of(finding), place);
}

} // namespace

void write_junit(llvm::raw_ostream &out, const Results &results, const Plan &) {
  auto fails = [&](const Finding &finding) { return finding.severity >= results.fail_on; };
  size_t failures = llvm::count_if(results.findings, fails), errors = results.problems.size();
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << format(
             R"(<testsuite name="classlint" tests="{0}" failures="{1}" errors="{2}" skipped="{3}" time="0">)",
             results.findings.size() + std::max<size_t>(errors, 1), failures, errors,
             results.findings.size() - failures)
      << '\n';
  // Jenkins fails a build whose report has no test.
  if (errors == 0)
    out << R"(  <testcase classname="classlint" name="every input was checked" time="0"/>)" << '\n';
  for (auto [trouble, place, fingerprint] :
       llvm::zip(results.problems, results.problem_places, results.problem_fingerprints)) {
    open_test_case(out, "classlint", incomplete_check, fingerprint, place);
    close_test_case(out, "error", incomplete_check, printable(describe(trouble)), place);
  }
  for (auto [finding, place, fingerprint] : llvm::zip(results.findings, results.places, results.fingerprints))
    write_finding_case(out, finding, fails(finding), place, fingerprint);
  out << "</testsuite>\n";
}

} // namespace classlint
