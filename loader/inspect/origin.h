// Where a class comes from, and how a request for it gets there (JVMS 5.3).
#pragma once

#include "loader/pipeline/program.h"

namespace classlint::inspect {

/// What one loader does with a request.
struct Delegation {
  enum class Action : uint8_t { AsksParent, AsksModuleLoader, Lacks, Defines };
  std::string loader;
  Action action;
};

struct Origin {
  std::string loader, file;
  StringRef module;
  std::vector<Delegation> delegation;
  std::vector<std::string> shadowed; ///< Other files with that name, in class-path order.
};

/// `bootstrap`, `platform` (`extension` on Java 8), `application` or a name of the program's; empty for a
/// class that is absent.
std::string defining_loader_of(const Class &found);

/// For a class that is not absent.
Origin origin_of(const Program &program, const Class &found);

} // namespace classlint::inspect
