#include "tools/driver/selection.h"

#include "tools/driver/suggestion.h"

namespace classlint {

template <class Enum>
static std::vector<StringRef> names_through(Enum last) {
  std::vector<StringRef> names;
  for (size_t value = 0; value <= static_cast<size_t>(last); ++value)
    names.push_back(name_of(static_cast<Enum>(value)));
  return names;
}

std::vector<StringRef> phase_names() {
  return names_through(Phase::Lint);
}

std::vector<StringRef> severity_names() {
  return names_through(Severity::Error);
}

/// From the widest to the narrowest.
static std::array<StringRef, 3> selectors_of(Rule rule) {
  return {"all", name_of(info(rule).phase), name_of(rule)};
}

bool selects(StringRef name, Rule rule) {
  return llvm::is_contained(selectors_of(rule), name);
}

void RuleSelection::apply_to(RuleSet &rules) const {
  if (!select && extend_select.empty() && ignore.empty())
    return;
  if (select)
    rules = {};
  for (const RuleInfo &row : all_rules())
    for (StringRef name : selectors_of(row.rule))
      if (llvm::is_contained(ignore, name))
        rules.set(row.rule, false);
      else if (llvm::is_contained(extend_select, name) || (select && llvm::is_contained(*select, name)))
        rules.set(row.rule);
}

Result<void> check_selector(StringRef name) {
  std::vector<StringRef> names = phase_names();
  names.emplace_back("all");
  for (const RuleInfo &row : all_rules())
    names.push_back(row.name);
  if (llvm::is_contained(names, name))
    return {};
  std::string hint = suggestion_for(name, names);
  return problem("", classlint::format("there is no rule `{0}`{1}", name,
                                       hint.empty() ? "; `classlint explain` lists them" : hint));
}

} // namespace classlint
