#include "loader/source/loose_classes.h"

#include "verifier/base/text.h"

#include <llvm/ADT/SmallString.h>

namespace classlint {

void LooseClasses::add_self(StringRef declared) {
  add(keep(declared.str()), files_.size());
  files_.push_back(path_.c_str());
}

void LooseClasses::add_file(StringRef folder, StringRef file_name, StringRef package) {
  llvm::SmallString<256> text({folder, ends_with(folder, "/") ? "" : "/", file_name, StringRef("", 1)});
  StringRef file = arena_.copy_text(text).drop_back();
  // The name is the end of the path, unless the package root lies above the folder that was given.
  text.assign({package, package.empty() ? "" : "/", file_name});
  add(class_at(ends_with(file, text) ? file.take_back(text.size()) : arena_.copy_text(text)), files_.size());
  files_.push_back(file.data());
}

std::string LookupFolder::file_for(StringRef name) const {
  return join_path(path_, to_utf8(name)) + class_extension.data();
}

const Entry *LookupFolder::find(StringRef name) const {
  // No class has a dot in its name, so nothing outside the folder can be named.
  if (name.empty() || name.front() == '/' || name.contains('.'))
    return nullptr;
  std::string file = file_for(name);
  if (StringRef(file).contains('\0') || !is_class_path_name(file) || !is_file(file))
    return nullptr;
  std::lock_guard lock(mutex_);
  auto [found, is_new] = found_.try_emplace(name);
  if (is_new)
    found->second = {this, found->first()};
  return &found->second;
}

} // namespace classlint
