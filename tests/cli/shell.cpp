#include "tests/cli/shell.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <sys/wait.h>

namespace classlint::testing {

Outcome shell(StringRef script, const char *contents) {
  ScratchFolder folder;
  setenv("SCRIPT", folder.write("script", script).c_str(), /*overwrite=*/1);
  setenv("FOLDER", folder.path().c_str(), /*overwrite=*/1);
  setenv("PROGRAMS", PROGRAM_FOLDER, /*overwrite=*/1);
  setenv("DEMO", contents, /*overwrite=*/1);
  int status = std::system(R"(cd "$FOLDER" && cp -R "$DEMO" work && cd work && PATH="$PROGRAMS:$PATH" && )"
                           R"(unset NO_COLOR && broken() { classlint shop.jar -cp pricing-2.jar "$@"; } && )"
                           R"(. "$SCRIPT" </dev/null >../out 2>../err)");
  REQUIRE(WIFEXITED(status));
  return {WEXITSTATUS(status), read_file(folder.path_of("out")), read_file(folder.path_of("err"))};
}

} // namespace classlint::testing
