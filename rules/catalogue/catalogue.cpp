#include "rules/catalogue/catalogue.h"

#include <llvm/ADT/StringSwitch.h>

namespace classlint {

static StringRef page_source(Rule rule) {
  std::string file = name_of(rule).str() + ".md";
  return llvm::StringSwitch<StringRef>(file)
#include "rule_pages.inc"
      .Default("");
}

StringRef summary_of(Rule rule) {
  return page_source(rule).split('\n').first;
}

std::string page_of(Rule rule) {
  const RuleInfo &row = info(rule);
  auto [summary, body] = page_source(rule).split('\n');
  std::string thrown = row.error == JvmError::None ? "" : format(" JVM error: `{0}`.", name_of(row.error));
  if (!row.is_default)
    thrown += " Off unless it is selected.";
  return format("{0}\n\nPhase: {1}. Severity: {2}.{3}\n{4}", summary, name_of(row.phase),
                name_of(row.severity), thrown, body);
}

} // namespace classlint
