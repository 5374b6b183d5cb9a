// What a user can ask for, by any way in.
#pragma once

#include "loader/pipeline/check.h"
#include "tools/driver/output.h"
#include "tools/report/report.h"

namespace classlint {

struct Options {
  CheckOptions check;
  ReportOptions report;
  Destination destination;
  bool timings = false;
};

} // namespace classlint
