// What a class uses of the JDK's internal and deprecated API.
#pragma once

#include "rules/lint/lint.h"

namespace classlint {

/// A class of the JDK, or a member that it declares.
struct PlatformUse {
  const Class *holder;
  const Member *member = nullptr;
};

/// Gives the part of a use that a lint objects to: the member, the class alone, or nothing.
/// It can object only to a fringe class (`Class::is_fringe`) or to a deprecated member.
using Objection = function_ref<std::optional<PlatformUse>(PlatformUse)>;

/// Calls `report` once for each thing objected to, and puts its finding on the first use.
void report_platform_uses(ClassView &view, Objection objection, function_ref<Fault(PlatformUse)> report);

/// Whether a class of the JDK is outside its supported API.
bool is_internal(const Class &platform_class);

} // namespace classlint
