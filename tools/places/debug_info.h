// What a class file says of its source.
#pragma once

#include "verifier/base/support.h"

namespace classlint {

/// A line of a source file that is known only by its name and by a class that it declares.
struct SourceLine {
  StringRef file;       ///< `C.java`
  StringRef class_name; ///< `p/C`
  uint32_t line = 0;
};

/// Points into the class file's bytes. Of a damaged file, it has what can be read.
class DebugInfo {
public:
  explicit DebugInfo(Bytes bytes);

  /// Where the code of that line of the class was written: for code that Kotlin has inlined, first the call,
  /// and then the inline function. The last is always the class's own file, with line 0 if the code is not
  /// from there.
  SmallVector<SourceLine, 2> origins_of(uint32_t line) const;

  /// Those of all methods, sorted, each once. Copies of a class have the same, even if one is relocated.
  std::vector<uint32_t> lines;
  StringRef class_name, source_file;

private:
  /// JSR 45: the class's lines from `first` on stand for those of `origin`, each `step` of them for one.
  struct LineRange {
    SourceLine origin;
    uint64_t first, count, step;
  };
  void read_source_map(StringRef text);

  std::vector<LineRange> calls_, bodies_; ///< Sorted.
  std::optional<StringRef> caller_file_;
};

} // namespace classlint
