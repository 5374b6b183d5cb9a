#include "tools/report/causes.h"

#include "tools/report/wording.h"

#include <llvm/ADT/DenseMap.h>

namespace classlint {
namespace {

/// Classes of the unnamed package have nothing in common, so each stands for itself.
StringRef missing_package(const Finding &finding) {
  StringRef package = package_of(finding.missing_class);
  return package.empty() ? StringRef(finding.missing_class) : package;
}

bool says_more(const Finding &finding, const Finding &than) {
  return finding.takes_down != than.takes_down ? finding.takes_down > than.takes_down
                                               : finding.phase < than.phase;
}

class Grouper {
public:
  void add(Finding &finding) {
    unsigned index = cause_of(finding);
    Cause &cause = causes_[index];
    ++cause.findings;
    cause.takes_down += finding.takes_down;
    size_t place = group_of(finding, index);
    if (place == cause.groups.size())
      cause.groups.push_back({&finding, {}});
    Group &group = cause.groups[place];
    group.findings.push_back(&finding);
    if (says_more(finding, *group.lead))
      group.lead = &finding;
  }

  std::vector<Cause> take() { return std::move(causes_); }

private:
  unsigned cause_of(const Finding &finding) {
    bool is_missing = !finding.missing_class.empty();
    StringRef name = is_missing ? missing_package(finding) : name_of(finding.rule);
    unsigned kind = 2 * static_cast<unsigned>(finding.severity) + is_missing;
    auto [found, is_new] = cause_index_.try_emplace({kind, name, finding.releases}, causes_.size());
    if (is_new)
      causes_.push_back({name.str(), finding.severity});
    return found->second;
  }

  size_t group_of(const Finding &finding, unsigned cause) {
    size_t next = causes_[cause].groups.size();
    if (!finding.missing_class.empty())
      return 0;
    // The same words from the verifier in two methods are two faults, each with its own listing.
    if (finding.phase == Phase::Verify)
      return next;
    return group_index_.try_emplace({cause, finding.message, finding.target}, next).first->second;
  }

  std::vector<Cause> causes_;
  llvm::DenseMap<std::tuple<unsigned, StringRef, ArrayRef<unsigned>>, unsigned> cause_index_;
  llvm::DenseMap<std::tuple<unsigned, StringRef, StringRef>, size_t> group_index_;
};

std::string missing_name(const Group &group) {
  StringRef first = group.lead->missing_class;
  bool is_alone =
      llvm::all_of(group.findings, [&](const Finding *use) { return use->missing_class == first; });
  return is_alone ? with_dots(first) : with_dots(missing_package(*group.lead)) + ".*";
}

} // namespace

std::vector<Cause> group_by_cause(llvm::MutableArrayRef<Finding> findings) {
  Grouper grouper;
  for (Finding &finding : findings)
    grouper.add(finding);
  std::vector<Cause> causes = grouper.take();
  for (Cause &cause : causes) {
    if (cause.is_missing_package())
      cause.name = missing_name(cause.groups.front());
    llvm::stable_sort(cause.groups, [](const Group &a, const Group &b) {
      return a.findings.size() + a.lead->takes_down > b.findings.size() + b.lead->takes_down;
    });
  }
  llvm::stable_sort(causes, [](const Cause &a, const Cause &b) {
    return std::tie(a.severity, a.findings, a.takes_down) > std::tie(b.severity, b.findings, b.takes_down);
  });
  return causes;
}

bool has_cause(const Finding &finding, StringRef name) {
  if (name == "all" || name == name_of(finding.rule))
    return true;
  if (finding.missing_class.empty())
    return false;
  std::string missing = printable(with_dots(finding.missing_class));
  return ends_with(name, ".*") ? starts_with(missing, name.drop_back()) : missing == name;
}

std::vector<Tally> tally(ArrayRef<const Finding *> findings,
                         function_ref<StringRef(const Finding &)> name_for) {
  std::vector<Tally> tallies;
  llvm::DenseMap<StringRef, size_t> index;
  for (const Finding *finding : findings) {
    auto [found, is_new] = index.try_emplace(name_for(*finding), tallies.size());
    if (is_new)
      tallies.push_back({found->first, 0});
    ++tallies[found->second].count;
  }
  llvm::stable_sort(tallies, [](const Tally &a, const Tally &b) { return a.count > b.count; });
  return tallies;
}

std::vector<Tally> missing_classes_of(const Group &group) {
  return tally(group.findings, [](const Finding &finding) { return StringRef(finding.missing_class); });
}

} // namespace classlint
