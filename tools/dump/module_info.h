// A module's descriptor, which a class path passes over.
#pragma once

#include "verifier/base/support.h"

namespace classlint::dump {

using ModuleInfoVisitor = function_ref<void(StringRef path, Bytes bytes)>;

/// Whether the input or the class is `module-info`.
bool asks_for_module_info(StringRef input, StringRef selection);

/// The file itself, that at the top of a folder, or all those in an archive.
Result<void> for_each_module_info(const std::string &input, ModuleInfoVisitor visit);

} // namespace classlint::dump
