// From options to findings to output. Every way in goes through here.
#pragma once

#include "tools/driver/options.h"

namespace classlint {

class ClassPath;

/// With the file's name forgotten, `-o lib/*.jar` would replace the first jar.
Result<void> protect_inputs(const CheckOptions &options, const Destination &destination);

/// Says which inputs and dependencies could not be opened. Gives `Trouble` if that keeps the job from being
/// done.
ExitStatus complain_of_class_path(const ClassPath &class_path);

/// Checks the inputs, with a progress bar if standard error is a terminal.
Result<Report> run_check(const Options &options);

/// Says why nothing can be checked. So do the reports for CI services.
ExitStatus give_up(const Problem &trouble, const Options &options);

/// Writes the reports to their destinations, and the problems and timings to standard error.
ExitStatus deliver(Report &report, const Options &options);

} // namespace classlint
