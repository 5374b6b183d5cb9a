#include "tools/driver/text_file.h"

#include <llvm/Support/MemoryBuffer.h>

namespace classlint {

Result<std::string> read_text_file(const std::string &path, StringRef kind) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return problem(path, classlint::format("cannot read this {0}: {1}", kind, buffer.getError().message()));
  StringRef text = (*buffer)->getBuffer();
  if (text.contains('\0'))
    return problem(path,
                   classlint::format("this {0} must be UTF-8 text, but has NUL bytes, as UTF-16 does", kind));
  text.consume_front("\xEF\xBB\xBF");
  return text.str();
}

} // namespace classlint
