// One class's listing while it is written: lines, indentation, constants, and the faults yet to be marked.
#pragma once

#include "tools/dump/constants.h"
#include "tools/report/terminal.h"

#include <llvm/ADT/StringMap.h>

namespace classlint::dump {

/// Whose flags they are. The first three are those of `FlagsOf`.
enum class FlagOwner : uint8_t { Class, Field, Method, Parameter, Module, Requires, Package };

class Page {
public:
  Page(llvm::raw_ostream &stream, const RawClass &listed, ArrayRef<Finding> findings);

  /// Indents the lines that are started while it lives.
  class Block {
  public:
    explicit Block(Page &page) : page_(page) { page_.indent_ += 2; }
    Block(const Block &) = delete;
    ~Block() { page_.indent_ -= 2; }

  private:
    Page &page_;
  };

  llvm::raw_ostream &start_line() { return out.indent(indent_); }
  /// Ends a line that shows the bytes before `end`, and marks the faults among them.
  void end_line(const uint8_t *end);
  void end_line(const Cursor &in) { end_line(in.rest().data()); }

  /// Writes `#7 java/lang/Object`, or `none` for index 0.
  void constant(size_t index);
  /// Writes `0x0021 (ACC_PUBLIC, ACC_SUPER)`.
  void flags(uint16_t bits, FlagOwner owner);
  /// Writes lines of hexadecimal digits, with the characters beside them.
  void raw_bytes(Bytes bytes);
  /// Writes a line that says why something is not decoded.
  void remark(StringRef text);

  /// Takes the findings that have no byte offset of their own, in order of offset. Those about the class as
  /// a whole have an empty method key.
  std::vector<const Finding *> take_findings(StringRef method_key);
  void mark(const Finding &finding);
  /// Marks the faults that lie past the last line.
  void finish();
  bool has_marked_error() const { return has_marked_error_; }

  llvm::raw_ostream &out;
  const RawClass &file;
  Constants constants;

private:
  unsigned indent_ = 0;
  std::vector<const Finding *> placed_; ///< By byte offset, the last first.
  llvm::StringMap<std::vector<const Finding *>> by_method_;
  bool has_marked_error_ = false;
};

/// Writes `text`, and spaces up to that width.
void write_padded(llvm::raw_ostream &out, StringRef text, size_t width);
/// Writes spaces up to that width, and the number.
void write_aligned(llvm::raw_ostream &out, int64_t number, size_t width);

} // namespace classlint::dump
