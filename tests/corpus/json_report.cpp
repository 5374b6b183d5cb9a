#include "json_report.h"

#include <llvm/Support/JSON.h>

namespace classlint::corpus {

static std::string text_of(const llvm::json::Object &object, llvm::StringRef key) {
  if (auto number = object.getInteger(key))
    return std::to_string(*number);
  auto text = object.getString(key);
  return text ? text->str() : "";
}

/// A finding may have more related offsets than the one that the case marks.
static std::string marked_related(const llvm::json::Object &finding, const Case &one) {
  if (const llvm::json::Array *all = finding.getArray("related"))
    for (const llvm::json::Value &related : *all)
      for (const CaseFinding &expected : one.findings)
        if (related.getAsObject() && text_of(*related.getAsObject(), "offset") == expected.related)
          return expected.related;
  return "";
}

std::optional<std::vector<CaseFinding>> findings_in(const std::string &json, const Case &one) {
  auto report = llvm::json::parse(json);
  if (!report) {
    llvm::consumeError(report.takeError());
    return std::nullopt;
  }
  const llvm::json::Array *all =
      report->getAsObject() ? report->getAsObject()->getArray("findings") : nullptr;
  if (!all)
    return std::nullopt;
  std::vector<CaseFinding> findings;
  for (const llvm::json::Value &value : *all) {
    const llvm::json::Object *found = value.getAsObject();
    if (!found)
      return std::nullopt;
    findings.push_back({text_of(*found, "rule"), text_of(*found, "phase"), text_of(*found, "severity"),
                        text_of(*found, "error"), text_of(*found, "class"), text_of(*found, "method"),
                        text_of(*found, "offset"), marked_related(*found, one)});
  }
  return findings;
}

} // namespace classlint::corpus
