// The input is a manifest, and also a Spring Boot class-path index.
#include "loader/source/manifest.h"
#include "loader/source/archive.h"
#include "verifier/base/release.h"

#include <cstdlib>

using namespace classlint;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text = as_text(Bytes(data, size));
  for (unsigned release : {Release::oldest, Release::newest_known}) {
    tl::expected<Manifest, std::string> manifest = Manifest::parse(text, Release(release));
    if (!manifest) {
      if (!starts_with(manifest.error(), "line "))
        std::abort();
      continue;
    }
    manifest->seals("demo");
    manifest->malformed_url();
    for (StringRef path : manifest->class_path("/lib"))
      if (!starts_with(path, "/") || path.contains('\0'))
        std::abort();
  }
  ClassPathIndex(text).rank_of("BOOT-INF/lib/a.jar");
  return 0;
}
