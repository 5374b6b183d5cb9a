// `classlint inspect`: how one class is found, loaded, prepared and laid out.
#pragma once

#include "tools/driver/options.h"

namespace classlint::inspect {

enum class Format : uint8_t { Full, Json };

struct Request {
  CheckOptions program;
  std::string class_name; ///< As typed.
  bool has_compact_headers = false;
  Format format = Format::Full;
  Destination destination;
};

ExitStatus run(const Request &request);

} // namespace classlint::inspect
