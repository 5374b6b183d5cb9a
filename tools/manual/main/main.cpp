// Usage: classlint_write_manual VERSION DATE FILE...
#include "tools/driver/output.h"
#include "tools/manual/manual.h"

int main(int argc, const char **argv) {
  using namespace classlint;
  for (int i = 3; i < argc; ++i) {
    Result<std::string> text = manual::generate(argv[i], argv[1], argv[2]);
    ExitStatus status = text ? write_output({argv[i]}, [&](llvm::raw_ostream &out) { out << *text; })
                             : complain(text.error());
    if (status != ExitStatus::Clean)
      return static_cast<int>(status);
  }
}
