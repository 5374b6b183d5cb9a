#include "tests/explain/explained.h"

#include "tests/support/catch.h"

namespace classlint {

std::string corpus_folder(StringRef name) {
  return CORPUS_CLASSES "/" + name.str();
}

CheckOptions options_for(StringRef case_name) {
  return {.inputs = {corpus_folder(case_name) + "/in"},
          .class_path = {corpus_folder(case_name) + "/lib"},
          .until = starts_with(case_name, "verify/") ? Phase::Verify : Phase::Resolve};
}

Finding explained(const CheckOptions &options, Listings listings) {
  Progress progress;
  Result<Report> report = check(options, progress);
  REQUIRE(report.has_value());
  REQUIRE(report->findings.size() == 1);
  Finding *finding = &report->findings.front();
  explain(*report->program, finding, listings);
  return *finding;
}

std::string remarks_of(const Finding &finding) {
  std::string text = "\n";
  for (const Related &place : finding.related)
    text += format("{0}: {1}\n", place.offset, place.label);
  for (const std::string &note : finding.notes)
    text += "note: " + note + "\n";
  return text + "help: " + finding.help + "\n";
}

} // namespace classlint
