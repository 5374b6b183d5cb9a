// `classlint dump`: class files as text, or their methods as a graph.
#pragma once

#include "tools/driver/options.h"

namespace classlint::dump {

struct Request {
  CheckOptions program;  ///< With one input.
  std::string selection; ///< `CLASS` or `CLASS.METHOD`; empty for every class.
  bool wants_graph = false;
  Destination destination;
};

ExitStatus run(const Request &request);

} // namespace classlint::dump
