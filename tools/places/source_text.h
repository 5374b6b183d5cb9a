// Just enough of Java, Kotlin, Scala, Groovy and Clojure to tell what a source file declares, and where.
#pragma once

#include "verifier/base/support.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {

bool is_source_name(StringRef file);

/// `C` for `p/C$D`.
StringRef top_class_of(StringRef class_name);

class SourceText {
public:
  /// A file that cannot be read declares nothing.
  explicit SourceText(std::string file);

  /// Whether the file is of the package of that class (`p/C`), and can have declared it.
  bool may_declare(StringRef class_name) const;
  /// The line that declares the method or else the class, or a class around it. Zero if there is none.
  uint32_t line_of(StringRef class_name, StringRef method) const;

  const std::string path;
  uint32_t line_count = 0;

private:
  struct Word {
    StringRef text;
    uint32_t line;
    char before, after; ///< The nearest characters that are not blank.
  };
  /// From a name to indexes of `words_`.
  using WordIndex = llvm::StringMap<SmallVector<size_t, 2>>;
  static ArrayRef<size_t> uses_after(const WordIndex &index, StringRef word, size_t start);

  void read_words(StringRef text);
  void add_word(Word word);
  bool is_in_package(StringRef package) const;
  bool is_in_namespace(StringRef class_name) const;

  std::string text_;
  /// Names and keywords, without those in comments and strings.
  std::vector<Word> words_;
  std::vector<size_t> package_clauses_;
  WordIndex classes_;
  mutable WordIndex calls_; ///< Declarations of methods too. Few files need it.
};

} // namespace classlint
