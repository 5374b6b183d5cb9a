// Which source file a class was compiled from. docs/ci.md gives the rules.
#pragma once

#include "tools/places/debug_info.h"
#include "tools/places/source_text.h"
#include "tools/places/source_tree.h"

#include <memory>

namespace classlint {

/// Where a class file was found.
struct ClassOrigin {
  std::string file; ///< Absolute: `/a/b.jar!/p/C.class` or `/a/classes/p/C.class`.
  StringRef module;
  bool is_in_archive;
};

class SourceFinder {
public:
  explicit SourceFinder(SourceTree &tree) : tree_(tree) {}

  /// Whether any file of that name is in reach, which is cheap to ask.
  bool has_candidates(const ClassOrigin &origin, StringRef name);
  /// Null unless one file fits better than all others.
  std::shared_ptr<const SourceText> find(const ClassOrigin &origin, const DebugInfo &compiled,
                                         const SourceLine &wanted);

private:
  /// Files that may be the source, and whether their place is proof enough that they were compiled.
  using Visitor = function_ref<bool(SourceTree::Files files, bool is_trusted)>;
  /// The likeliest first, until `visit` gives true.
  bool visit_candidates(const ClassOrigin &origin, StringRef name, Visitor visit);
  std::shared_ptr<const SourceText> text_of(const std::string &path);

  SourceTree &tree_;
  llvm::StringMap<std::shared_ptr<const SourceText>> texts_;
};

} // namespace classlint
