#pragma once

#include "loader/source/path_elements.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {

/// False for an archive that another carries as a mere resource, such as a template or a test's data. Its
/// classes are checked, but no launcher puts it on this class path.
inline bool is_deployed(const PathElement &element) {
  for (const PathElement *inner = &element; inner->container; inner = inner->container)
    if (!inner->nesting.is_deployed)
      return false;
  return true;
}

inline bool is_deployed_input(const PathElement &element) {
  return element.role == PathElement::Role::Input && is_deployed(element);
}

/// The sources of those that are not deployed.
inline llvm::DenseSet<const Source *> resource_sources(const ClassPath &path) {
  llvm::DenseSet<const Source *> sources;
  for (const PathElement *element : path.elements())
    if (!is_deployed(*element))
      for (const Source *source : element->sources())
        sources.insert(source);
  return sources;
}

} // namespace classlint
