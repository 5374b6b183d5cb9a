// The HTML report in headless Chromium. Set SCREENSHOT to a .png file to see the page as the checks leave it.
#include "tests/report/samples.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <unistd.h>

namespace classlint::testing {

/// Opens the report with browser_checks.js added, and gives that script's verdict.
static std::string verdict_in_browser(const std::vector<Finding> &findings, StringRef checks) {
  ScratchFolder folder;
  folder.write("page.html",
               format("{0}<script>{1}\nrun({2});</script>", report_of(findings, {OutputFormat::Html}),
                      read_file(BROWSER_CHECKS), checks));
  setenv("FOLDER", folder.path().c_str(), /*overwrite=*/1);
  std::string command =
      R"(TMPDIR=/tmp "${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-sync )"
      R"(--disable-background-networking --disable-component-update --host-resolver-rules="MAP * ~NOTFOUND" )"
      R"(--user-data-dir="$FOLDER/profile" --window-size=1400,900 ${SCREENSHOT:+"--screenshot=$SCREENSHOT"} )"
      R"(--dump-dom "$FOLDER/page.html" >"$FOLDER/dom" 2>"$FOLDER/log")";
  if (geteuid() == 0) // Chromium refuses to start its sandbox as root.
    command += " --no-sandbox";
  int status = std::system(command.c_str());
  INFO(read_file(folder.path_of("log")));
  REQUIRE(status == 0);
  std::string dom = read_file(folder.path_of("dom"));
  return StringRef(dom).split("data-verdict=\"").second.split('"').first.str();
}

/// A method of 30,000 instructions with a loop at every tenth.
static Finding fault_in_long_method() {
  Finding finding(Rule::MissingFrame, "no frame in a long method");
  finding.file = "Long.class";
  finding.offset = 20000;
  auto listing = std::make_shared<Listing>();
  finding.listing = listing;
  for (uint32_t offset = 0; offset < 30000; ++offset)
    listing->push_back(offset % 10 == 9 ? ListedInstruction{offset, "goto", {}, {offset - 5}}
                                        : ListedInstruction{offset, "nop"});
  return finding;
}

TEST_CASE("The page sums up, filters and draws 10,000 findings", "[.browser]") {
  std::vector<Finding> findings = many_findings(9998);
  findings.push_back(fault_in_long_method());
  findings.push_back(
      finding_full_of("</script><!--<script><img src=x onerror=alert(1)>&amp;{{data}}\x1b\xFF"));
  findings.back().severity = Severity::Warning;
  CHECK(verdict_in_browser(findings, "largeReport") == "passed");
}

TEST_CASE("The page of a clean run says so", "[.browser]") {
  CHECK(verdict_in_browser({}, "emptyReport") == "passed");
}

} // namespace classlint::testing
