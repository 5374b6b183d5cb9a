#pragma once

#include "manifest.h"

#include <optional>

namespace classlint::corpus {

/// The findings of classlint's `json` output for a case, or nothing if that is no report.
std::optional<std::vector<CaseFinding>> findings_in(const std::string &json, const Case &one);

} // namespace classlint::corpus
