// The report for people: a diagnostic for each fault while those are few, and a table of the rest.
#include "tools/report/diagnostic.h"
#include "tools/report/formats.h"
#include "tools/report/json_string.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace classlint {
namespace {

constexpr size_t most_diagnostics = 10, most_lines = 15, widest_aligned_cause = 56;

/// How many groups of each cause get a diagnostic. Within a severity, each rule gets one before any gets two,
/// and then each cause, so that a rare fault is not crowded out by a common one.
std::vector<size_t> share_diagnostics(ArrayRef<Cause> causes) {
  struct Claim {
    Severity severity;
    size_t round, cause;
  };
  std::vector<Claim> claims;
  std::map<std::pair<Severity, Rule>, size_t> causes_of_rule;
  for (size_t i = 0; i < causes.size(); ++i) {
    const Cause &cause = causes[i];
    bool is_first = causes_of_rule[{cause.severity, cause.groups.front().lead->rule}]++ == 0;
    for (size_t group = 0; group < std::min(cause.groups.size(), most_diagnostics); ++group)
      claims.push_back({cause.severity, group == 0 && is_first ? 0 : group + 1, i});
  }
  llvm::stable_sort(claims, [](const Claim &a, const Claim &b) {
    return a.severity != b.severity ? a.severity > b.severity : a.round < b.round;
  });
  std::vector<size_t> shares(causes.size());
  for (const Claim &claim : ArrayRef<Claim>(claims).take_front(most_diagnostics))
    ++shares[claim.cause];
  return shares;
}

/// Moves the groups that get a diagnostic out of their causes.
Plan plan_by_cause(std::vector<Cause> causes) {
  Plan plan;
  std::vector<size_t> shares = share_diagnostics(causes);
  for (size_t i = 0; i < causes.size(); ++i) {
    Cause &cause = causes[i];
    auto first_left = std::next(cause.groups.begin(), static_cast<ptrdiff_t>(shares[i]));
    for (Group &group : llvm::make_range(cause.groups.begin(), first_left)) {
      cause.findings -= group.findings.size();
      plan.shown.push_back(std::move(group));
    }
    cause.groups.erase(cause.groups.begin(), first_left);
    if (!cause.groups.empty())
      plan.causes.push_back(std::move(cause));
  }
  llvm::stable_sort(plan.shown, [](const Group &a, const Group &b) {
    return std::pair(a.lead->severity, a.findings.size()) > std::pair(b.lead->severity, b.findings.size());
  });
  llvm::stable_sort(plan.causes, [](const Cause &a, const Cause &b) {
    return std::tie(a.severity, a.findings) > std::tie(b.severity, b.findings);
  });
  return plan;
}

size_t findings_in(ArrayRef<Cause> causes) {
  size_t count = 0;
  for (const Cause &cause : causes)
    count += cause.findings;
  return count;
}

/// `missing; used in a.jar and 2 more`
std::string whereabouts(const Cause &cause) {
  std::vector<const Finding *> findings;
  for (const Group &group : cause.groups)
    llvm::append_range(findings, group.findings);
  std::vector<Tally> containers = tally(findings, container_of);
  StringRef largest = containers.front().name;
  return (cause.is_missing_package() ? "missing; used in " : "in ") +
         enumerate({largest.substr(largest.rfind('/') + 1).str()}, containers.size());
}

void write_table(llvm::raw_ostream &out, ArrayRef<Cause> causes) {
  ArrayRef<Cause> listed = causes.take_front(most_lines);
  size_t name_width = 0;
  for (const Cause &cause : listed)
    name_width = std::max(name_width, std::min(columns_of(printable(cause.name)), widest_aligned_cause));
  for (const Cause &cause : listed) {
    std::string name = printable(cause.name);
    StringRef severity = name_of(cause.severity);
    out << format("{0,7}  ", cause.findings) << Painted{tone_of(cause.severity), severity};
    out.indent(StringRef("warning ").size() - severity.size()) << name;
    out.indent(name_width - std::min(name_width, columns_of(name)) + 2)
        << printable(whereabouts(cause)) << '\n';
  }
  if (ArrayRef<Cause> left = causes.drop_front(listed.size()); !left.empty())
    out << format("{0,7}  of {1}\n", findings_in(left), count_of(left.size(), "other cause"));
}

void write_rest(llvm::raw_ostream &out, ArrayRef<Cause> causes) {
  out << Painted{Tone::Strong, count_of(findings_in(causes), "more finding") + ":"} << '\n';
  size_t groups = 0;
  for (const Cause &cause : causes)
    groups += cause.groups.size();
  if (groups > most_lines)
    write_table(out, causes);
  else
    for (const Cause &cause : causes)
      for (const Group &group : cause.groups)
        write_line(out, group);
  out << '\n';
}

/// The cause's name if it is safe between a shell's single quotes, and else that of its rule.
StringRef name_to_paste(const Cause &cause) {
  auto is_safe = [](char c) { return llvm::isAlnum(c) || StringRef("._$*-").contains(c); };
  return llvm::all_of(cause.name, is_safe) ? StringRef(cause.name) : name_of(cause.groups.front().lead->rule);
}

void write_hints(llvm::raw_ostream &out, const Plan &plan) {
  if (!plan.causes.empty())
    out << "To see every finding of a cause, add `--show '" << name_to_paste(plan.causes.front())
        << "'` or `--show all`.\nTo browse them, add `--output-format html -o report.html`.\n";
  else if (llvm::any_of(plan.shown, [](const Group &group) { return group.findings.size() > 1; }))
    out << "To see each finding by itself, add `--show all`.\n";
  if (!plan.shown.empty())
    out << "To read about a rule, run `classlint explain " << name_of(plan.shown.front().lead->rule)
        << "`.\n";
}

void write_allowance(llvm::raw_ostream &out, ArrayRef<std::string> patterns) {
  constexpr size_t widest_line = 100;
  out << "\n# If the missing packages are optional, put this at the top of classlint.toml:\nallow-missing = "
         "[";
  size_t column = widest_line;
  for (const std::string &pattern : patterns) {
    size_t width = pattern.size() + StringRef(R"( "",)").size();
    if (column + width > widest_line) {
      out << "\n ";
      column = 1;
    }
    out << ' ' << JsonString{printable(pattern)} << ',';
    column += width;
  }
  out << "\n]\n";
}

} // namespace

Plan plan_full(const Results &results, const ReportOptions &options) {
  Plan plan = options.show.empty() ? plan_by_cause(group_by_cause(results.findings))
                                   : Plan{.shown = requested_findings(results, options)};
  for (const Group &group : plan.shown)
    plan.detailed.push_back(group.lead);
  plan.listed = Listings::Excerpts;
  return plan;
}

void write_full(llvm::raw_ostream &out, const Results &results, const Plan &plan) {
  for (const Group &group : plan.shown) {
    write_diagnostic(out, group);
    out << '\n';
  }
  if (!plan.causes.empty())
    write_rest(out, plan.causes);
  write_hints(out, plan);
  write_summary(out, results, plan);
  if (!results.patterns_to_allow.empty())
    write_allowance(out, results.patterns_to_allow);
}

} // namespace classlint
