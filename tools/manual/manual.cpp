#include "tools/manual/manual.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace classlint::manual {

std::string replace_all(StringRef text, StringRef part, StringRef replacement) {
  SmallVector<StringRef> pieces;
  text.split(pieces, part);
  return llvm::join(pieces, replacement);
}

Result<std::string> generate(StringRef name, StringRef version, StringRef date) {
  std::string text = llvm::StringSwitch<const char *>(name)
#include "manual_templates.inc"
                         .Default("");
  if (text.empty())
    return problem(name.str(), "there is no such template");
  Fields fields = llvm::StringSwitch<Fields (*)()>(name)
                      .EndsWith(".bash", bash_fields)
                      .EndsWith(".zsh", zsh_fields)
                      .EndsWith(".fish", fish_fields)
                      .Default(page_fields)();
  fields.insert(fields.end(), {{"VERSION", version.str()}, {"DATE", date.str()}});
  for (const Field &field : fields)
    text = replace_all(text, "@" + field.name.str() + "@", StringRef(field.text).rtrim('\n'));
  return text;
}

} // namespace classlint::manual
