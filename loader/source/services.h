// What jars and folders declare for `java.util.ServiceLoader`.
#pragma once

#include "loader/source/file_names.h"
#include "loader/source/module_descriptor.h"
#include "loader/source/path_elements.h"

namespace classlint {

using DeclarationVisitor = function_ref<void(const std::string &file, Bytes contents)>;

/// Visits each readable service file and `module-info.class` at the element's package roots.
void for_each_service_declaration(const PathElement &element, ReadBuffer &buffer, DeclarationVisitor visit);

/// The distinct lines of a service file, without comments and blanks.
std::vector<StringRef> providers_in(StringRef service_file);

} // namespace classlint
