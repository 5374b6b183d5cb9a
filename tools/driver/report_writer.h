// Writes several reports of one run, each as if it were the only one.
#pragma once

#include "tools/driver/options.h"

namespace classlint {

/// Adds the time that `step` takes to the pass of that name.
void time_step(Report &report, const char *name, function_ref<void()> step);

/// Gives `Clean`, or `Trouble` after it has said why. One that cannot be written does not stop the others.
ExitStatus write_reports(Report &report, Results &results, ArrayRef<ReportFile> reports,
                         const Options &options);

} // namespace classlint
