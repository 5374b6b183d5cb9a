// What `stream` and the C API say of one request.
#pragma once

#include "verifier/base/finding.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

struct Reply {
  /// The error of the first class that fails. Absent if none is known to, but not all could be checked.
  std::optional<JvmError> verdict;
  std::vector<Finding> findings;
  std::string problem; ///< Why the check is incomplete; else empty.
  unsigned release = 0;
};

/// The diagnostics as `full` prints them, with none left out. The findings need their listings.
std::string diagnostics_of(Reply &reply);

/// One line, with its end. `text` is left out if it is absent.
void write_json_reply(llvm::raw_ostream &out, const Reply &reply, const std::optional<std::string> &text);

} // namespace classlint
