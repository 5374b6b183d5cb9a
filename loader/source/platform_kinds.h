// The implementations that `Platform::open` chooses among.
#pragma once

#include "loader/source/platform.h"

namespace classlint {

/// Java 8, whose classes are in the jars of the folder `lib`.
Result<std::unique_ptr<Platform>> open_jar_platform(const std::string &home, const std::string &lib,
                                                    const PlatformOptions &options);

/// Java 9 and later, as its own release or an earlier one.
Result<std::unique_ptr<Platform>> open_modular_platform(std::string home, const PlatformOptions &options);

/// Refuses a release that a JDK cannot stand for.
Result<void> check_target(unsigned target, unsigned jdk_release, const std::string &home);

} // namespace classlint
