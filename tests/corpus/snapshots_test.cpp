#include "programs.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace classlint::corpus {

/// Messages name the release and quote its classes, so the snapshots are of one.
constexpr unsigned snapshot_release = 17;

/// Of the choices of one row, the first that fails stands for all.
static std::vector<Case> snapshot_cases() {
  std::vector<Case> cases;
  std::set<std::string> rows;
  for (Case &one : cases_for(snapshot_release))
    if (!one.findings.empty() && rows.insert(one.where).second)
      cases.push_back(std::move(one));
  return cases;
}

static std::string snapshot_path(const Case &one) {
  return StringRef(one.where).rsplit(".cases:").first.str() + ".snapshot";
}

static void bless(const std::string &path, StringRef contents) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  REQUIRE(!error);
  out << contents;
}

/// The text of the case in which `text` first differs from `other`.
static std::string first_changed_case(StringRef text, StringRef other) {
  size_t same = std::mismatch(text.begin(), text.end(), other.begin(), other.end()).first - text.begin();
  size_t heading = text.take_front(same).rfind("\n=== ");
  return text.slice(heading == StringRef::npos ? 0 : heading, text.find("\n=== ", same)).str();
}

static void compare_with_snapshot(const std::string &path, const std::string &current) {
  std::string blessed = llvm::sys::fs::exists(path) ? testing::read_file(path) : "";
  bool unchanged = blessed == current;
  INFO(path << " has\n"
            << first_changed_case(blessed, current) << "\nbut classlint prints\n"
            << first_changed_case(current, blessed) << "\nIf that is right, run the test with BLESS=1.");
  CHECK(unchanged);
}

TEST_CASE("the full output of each failing case is as blessed", "[.][snapshots]") {
  std::vector<Jdk> jdks = jdks_under_test();
  auto jdk = llvm::find_if(jdks, [](const Jdk &one) { return one.release == snapshot_release; });
  if (jdk == jdks.end()) {
    WARN("Snapshots not compared: put a JDK " << snapshot_release << " into CLASSLINT_TEST_JDKS.");
    return;
  }
  std::vector<Case> cases = snapshot_cases();
  std::vector<Output> outputs = run_classlint(cases, *jdk, {"--output-format", "full", "--color", "never"});
  std::map<std::string, std::string> snapshots;
  for (size_t i = 0; i < cases.size(); i++)
    snapshots[snapshot_path(cases[i])] += "=== " + cases[i].name + "\n" + outputs[i].out + "\n";

  const char *blessing = std::getenv("BLESS");
  for (const auto &[path, current] : snapshots) {
    if (blessing && StringRef(blessing) == "1")
      bless(path, current);
    else
      compare_with_snapshot(path, current);
  }
}

} // namespace classlint::corpus
