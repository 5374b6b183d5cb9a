#pragma once

#include "tests/support/catch.h"

#include <rapidcheck.h>

#include <sstream>

namespace classlint::testing {

/// Checks a RapidCheck property from a fixed seed, so that a run can be repeated.
template <class Property>
void check_property(int tries, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = tries;
  rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  INFO(message.str());
  CHECK(result.is<rc::detail::SuccessResult>());
}

} // namespace classlint::testing
