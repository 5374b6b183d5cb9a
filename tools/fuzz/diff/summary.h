#pragma once

#include "tools/fuzz/diff/campaign.h"

namespace classlint::fuzz {

/// Writes each group's examples to `folder`, with reduced copies for the first `groups_to_reduce` groups, and
/// `summary.txt`, whose text it returns.
Result<std::string> write_summary(const Campaign &campaign, AskBoth ask, const std::string &folder,
                                  size_t groups_to_reduce);

} // namespace classlint::fuzz
