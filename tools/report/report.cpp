#include "tools/report/report.h"

#include "tools/report/formats.h"
#include "verifier/base/text.h"

namespace classlint {
namespace {

Plan plan_nothing(const Results &, const ReportOptions &) {
  return {};
}

void write_verdicts(llvm::raw_ostream &out, const Results &results, const Plan &) {
  results.for_each_verdict([&](StringRef file, JvmError error, Rule rule) {
    out << printable(file) << '\t' << name_of(error) << '\t' << (error == JvmError::None ? "" : name_of(rule))
        << '\n';
  });
}

struct FormatRow {
  llvm::StringLiteral name;
  Plan (*plan)(const Results &, const ReportOptions &);
  void (*write)(llvm::raw_ostream &, const Results &, const Plan &);
};

/// In the order of `OutputFormat`.
constexpr FormatRow format_rows[] = {
    {"full", plan_full, write_full},        {"concise", plan_concise, write_concise},
    {"json", plan_json, write_json},        {"verdicts", plan_nothing, write_verdicts},
    {"html", plan_html, write_html},        {"sarif", plan_json, write_sarif},
    {"junit", plan_json, write_junit},      {"github", plan_json, write_github},
    {"gitlab", plan_nothing, write_gitlab},
};

} // namespace

std::vector<StringRef> output_format_names() {
  std::vector<StringRef> names;
  for (const FormatRow &row : format_rows)
    names.push_back(row.name);
  return names;
}

bool is_for_terminal(OutputFormat output_format) {
  return output_format == OutputFormat::Full || output_format == OutputFormat::Concise;
}

bool is_for_ci(OutputFormat output_format) {
  return output_format >= OutputFormat::Sarif;
}

std::vector<Group> requested_findings(const Results &results, const ReportOptions &options) {
  std::vector<Group> groups;
  for (Finding &finding : results.findings)
    if (llvm::any_of(options.show, [&](StringRef name) { return has_cause(finding, name); }))
      groups.push_back({&finding, {&finding}});
  return groups;
}

Plan plan_report(const Results &results, const ReportOptions &options) {
  return format_rows[static_cast<size_t>(options.format)].plan(results, options);
}

void write_report(llvm::raw_ostream &out, const Results &results, const Plan &plan,
                  OutputFormat output_format) {
  format_rows[static_cast<size_t>(output_format)].write(out, results, plan);
}

} // namespace classlint
