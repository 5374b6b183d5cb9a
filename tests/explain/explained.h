#pragma once

#include "loader/explain/explain.h"
#include "loader/pipeline/check.h"

namespace classlint {

/// A folder of the assembled corpus, such as `verify/frames/presence/present.52/in`.
std::string corpus_folder(StringRef name);
/// Checks a case's inputs with its class path.
CheckOptions options_for(StringRef case_name);

/// The only finding of a run, explained.
Finding explained(const CheckOptions &options, Listings listings = Listings::With);
inline Finding explained(StringRef case_name) {
  return explained(options_for(case_name));
}

/// Its related places, notes and help, a line each.
std::string remarks_of(const Finding &finding);

} // namespace classlint
