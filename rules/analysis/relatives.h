// The other classes that a class's metadata names.
#pragma once

#include "rules/lint/lint.h"

namespace classlint {

/// Null if it is absent or malformed. Its metadata can be compared even if it lacks a supertype.
inline const Class *relative_named(ClassView &view, Symbol name) {
  if (name.starts_with('['))
    return nullptr;
  const Class &relative = view.load(name);
  return relative.summary && relative.summary->is_well_formed() && relative.summary->name == name &&
                 !relative.is_guess
             ? &relative
             : nullptr;
}

/// Whether a multi-release jar has replaced the outer class and not this one, which is then left unused.
inline bool is_left_behind(const Class &inner, const Class &outer) {
  auto is_versioned = [](const Class &type) {
    return StringRef(file_of(*type.entry)).contains("!/META-INF/versions/");
  };
  return is_versioned(outer) && !is_versioned(inner);
}

/// The names that `is_wanted` picks, in alphabetical order, since that of symbols differs from run to run.
template <class Test>
SmallVector<Symbol, 2> names_where(ArrayRef<Symbol> names, Test is_wanted) {
  SmallVector<Symbol, 2> picked;
  llvm::copy_if(names, std::back_inserter(picked), is_wanted);
  llvm::sort(picked, [](Symbol left, Symbol right) { return left.text() < right.text(); });
  picked.erase(std::unique(picked.begin(), picked.end()), picked.end());
  return picked;
}

constexpr const char *rebuild_together =
    "take both classes from one build; a tool that renames or removes one must update the other";

} // namespace classlint
