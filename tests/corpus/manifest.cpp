#include "manifest.h"

#include "tests/support/scratch_folder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace classlint::corpus {

std::string Case::file_of(const std::string &class_name) const {
  return input + (llvm::sys::path::extension(input) == ".jar" ? "!/" : "/") + class_name + ".class";
}

static void add_line(std::vector<Case> &cases, const std::vector<std::string> &fields) {
  if (fields[0] == "case")
    cases.push_back({fields[1], unsigned(std::stoul(fields[2])), unsigned(std::stoul(fields[3])), fields[4],
                     fields[5], fields[6]});
  else if (fields[0] == "option")
    cases.back().options.push_back(fields[1]);
  else if (fields[0] == "finding")
    cases.back().findings.push_back(
        {fields[1], fields[2], fields[3], fields[4], fields[5], fields[6], fields[7], fields[8]});
  else if (fields[0] == "exits")
    cases.back().status = std::stoi(fields[1]);
  else if (fields[0] == "class")
    cases.back().verdicts.push_back({fields[1], fields[3]});
}

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  std::string manifest = testing::read_file(CORPUS_CLASSES "/manifest.tsv");
  for (StringRef line : llvm::split(manifest, "\n")) {
    std::vector<std::string> fields;
    for (StringRef field : llvm::split(line, "\t"))
      fields.push_back(field.str());
    if (!fields.empty())
      add_line(cases, fields);
  }
  return cases;
}

std::vector<Case> cases_for(unsigned release) {
  std::vector<Case> cases = all_cases();
  llvm::erase_if(cases,
                 [&](const Case &one) { return release < one.first_release || release > one.last_release; });
  return cases;
}

} // namespace classlint::corpus
