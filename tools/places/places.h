// The files and lines that reports point at.
#pragma once

#include "loader/pipeline/check.h"
#include "tools/report/results.h"

namespace classlint {

/// For each finding, its source file by absolute path, or an empty one if that is not certain.
std::vector<FilePlace> find_sources(const Report &report, ArrayRef<std::string> source_path);

/// Fills in the places and fingerprints.
void prepare_for_ci(Results &results, ArrayRef<FilePlace> sources);

} // namespace classlint
