#pragma once

#include "verifier/base/finding.h"

#include <llvm/Support/raw_ostream.h>

namespace classlint {

/// The instructions around a fault and its related places, with the stack beside each and carets below.
class Excerpt {
public:
  explicit Excerpt(const Finding &finding);

  /// The width of the offsets, with which the rest of the diagnostic lines up.
  size_t margin() const { return margin_; }
  /// What the excerpt has no instruction to point at for.
  ArrayRef<std::string> notes() const { return notes_; }
  void write(llvm::raw_ostream &out) const;

private:
  /// Columns within the text of a row's stack.
  struct Span {
    size_t start, width;
  };
  struct Row {
    uint32_t offset;
    bool follows_gap;
    std::string instruction, stack;
    std::optional<Span> wrong_value;
  };

  void add_rows(ArrayRef<ListedInstruction> listing);
  void add_row(const ListedInstruction &listed, bool follows_gap);
  bool has_row(uint32_t offset) const;
  size_t stack_column(const Row &row) const;
  void write_margin(llvm::raw_ostream &out, StringRef text) const;
  void write_carets(llvm::raw_ostream &out, const Row &row) const;

  const Finding &finding_;
  ArrayRef<Related> related_;
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
  size_t margin_ = 2;
  size_t instruction_width_ = 0;
};

/// The index of the stack value that the finding's mismatch is about, if the listing shows that value.
std::optional<size_t> wrong_value_index(const Finding &finding);

} // namespace classlint
