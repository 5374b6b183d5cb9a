// Constants as the class file has them, whatever their indexes lead to. All text is printable.
#pragma once

#include "tools/dump/raw_class.h"

namespace classlint::dump {

/// A name is cut after so many characters wherever it is repeated, so that a listing grows as its file does.
constexpr size_t longest_name = 1000;

class Constants {
public:
  explicit Constants(const ClassOutline &pool) : pool_(pool), texts_(pool.constant_count()) {}

  Tag tag(size_t index) const { return pool_.tag(index); }
  /// `java/lang/Object.<init>:()V`, `"text"`, `1.5f`.
  StringRef text(size_t index);
  /// The indexes that a constant holds, as in `#2.#3`; empty for a number or a Utf8.
  std::string operands(size_t index) const;

private:
  std::string spell(size_t index);
  /// The text of a constant that another refers to; `?` unless its tag is between those two.
  std::string part(size_t index, Tag first, Tag last);
  std::string part(size_t index, Tag wanted) { return part(index, wanted, wanted); }

  const ClassOutline &pool_;
  std::vector<std::string> texts_;
};

} // namespace classlint::dump
