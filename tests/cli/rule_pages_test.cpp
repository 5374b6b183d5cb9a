// docs/rules.md and docs/rules/ are generated from rules/pages. BLESS=1 rewrites them.
#include "rules/catalogue/catalogue.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cstdlib>
#include <map>

namespace classlint::testing {

/// From a path below docs/ to its text.
static std::map<std::string, std::string> generated_rule_docs() {
  const std::string notice = "<!-- Generated from rules/pages by `BLESS=1 tools/test -R cli`. -->\n";
  std::map<Phase, std::string> tables, pages;
  for (const RuleInfo &rule : all_rules()) {
    StringRef name = rule.name;
    tables[rule.phase] += format("| [`{0}`](rules/{1}.md#{0}) | {2} | {3} |\n", name, name_of(rule.phase),
                                 name_of(rule.severity), summary_of(rule.rule));
    pages[rule.phase] += format("\n## {0}\n\n{1}", name, page_of(rule.rule));
  }
  std::map<std::string, std::string> docs;
  std::string &index = docs["rules.md"];
  index = notice +
          "# Rules\n\n`classlint explain RULE` prints the same pages. They give a rule's usual severity and "
          "JVM error;\na finding has its own, since some depend on the release or on the place.\n";
  for (const auto &[phase, table] : tables) {
    index += format("\n## Phase `{0}`\n\n| Rule | Severity | Finds |\n| --- | --- | --- |\n{1}",
                    name_of(phase), table);
    docs[format("rules/{0}.md", name_of(phase))] =
        format("{0}# Rules of phase `{1}`\n{2}", notice, name_of(phase), pages[phase]);
  }
  return docs;
}

TEST_CASE("Every rule has a whole page") {
  for (const RuleInfo &rule : all_rules()) {
    INFO("rules/pages/" << rule.name.str() << ".md");
    std::string page = page_of(rule.rule);
    CHECK(ends_with(summary_of(rule.rule), "."));
    for (const char *part : {"\nUsual causes:\n", "\nExample:\n", "\nRepair: "})
      CHECK(StringRef(page).contains(part));
    CHECK((rule.error == JvmError::None || StringRef(page).contains("(JVMS ")));
  }
}

TEST_CASE("Every page has a rule") {
  std::error_code error;
  for (llvm::sys::fs::directory_iterator page(PROJECT_FOLDER "/rules/pages", error), end;
       page != end && !error; page.increment(error)) {
    INFO(page->path());
    CHECK(find_rule(llvm::sys::path::stem(page->path())).has_value());
  }
  CHECK_FALSE(error);
}

TEST_CASE("The rule pages in docs are up to date") {
  for (const auto &[name, text] : generated_rule_docs()) {
    std::string path = PROJECT_FOLDER "/docs/" + name;
    INFO(path << " is stale: run `BLESS=1 tools/test -R cli`");
    if (std::getenv("BLESS")) {
      std::error_code error;
      llvm::raw_fd_ostream out(path, error);
      REQUIRE_FALSE(error);
      out << text;
    }
    CHECK((read_file(path) == text));
  }
}

} // namespace classlint::testing
