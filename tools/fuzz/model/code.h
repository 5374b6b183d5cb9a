// A method's code in a form that can be edited: everything that holds an offset holds a label instead.
#pragma once

#include "tools/fuzz/model/pool.h"
#include "verifier/bytecode/opcode.h"

#include <variant>

namespace classlint::fuzz {

/// Names an instruction, wherever it moves.
using Label = uint32_t;
constexpr Label end_of_code = 0;

/// An offset. A skew other than 0 puts it inside an instruction or outside the code.
struct Place {
  Label label = end_of_code;
  int32_t skew = 0;
};

struct SwitchCase {
  int32_t key = 0;
  Place target;
};

/// One instruction. A field counts only if the opcode has such an operand.
struct Operation {
  Opcode opcode = Opcode::nop;
  uint16_t operand = 0; ///< A local, a pool index, an immediate value or an array type.
  uint16_t extra = 0;   ///< The bytes after that: an increment, dimensions, or an invocation's last two.
  Label label = end_of_code;
  Place target; ///< Of a branch, or a switch's default.
  bool wide = false;
  bool bare = false; ///< The opcode's byte alone, as for what cannot be decoded.
  uint32_t padding = 0;
  int32_t case_count_error = 0;
  std::vector<SwitchCase> cases; ///< Of a `tableswitch`'s keys, only the first is written.
};

struct Handler {
  Place start, end, target;
  Index type = 0;
};

/// JVMS 4.7.4, verification_type_info.
struct FrameItem {
  enum Kind : uint8_t { Top, Integer, Float, Double, Long, Null, UninitializedThis, Object, Uninitialized };

  Kind kind = Top;
  Index type = 0;
  Place allocation;
};

struct MapFrame {
  enum Kind : uint8_t { Same, OneItem, Chop, Append, Full, Reserved };

  Place at;
  Kind kind = Full;
  std::vector<FrameItem> locals, stack;
  uint8_t chopped = 1;
  bool extended = false; ///< Has a two-byte delta though a short one would do.
};

struct LineRow {
  Place start;
  uint16_t line = 0;
};

struct VariableRow {
  Place start, end;
  Index name = 0, descriptor = 0;
  uint16_t slot = 0;
};

using StackMap = std::vector<MapFrame>;
using LineRows = std::vector<LineRow>;
using VariableRows = std::vector<VariableRow>;

struct Attribute;

struct Code {
  uint16_t max_stack = 0, max_locals = 0;
  std::vector<Operation> operations;
  std::vector<Handler> handlers;
  std::vector<Attribute> attributes;
  Label last_label = end_of_code;
  bool short_header = false; ///< As some JVMs read versions 45.0 to 45.2.

  Label new_label() { return ++last_label; }
};

struct Attribute {
  Index name = 0;
  /// Bytes, unless it is a well-formed attribute that holds offsets.
  std::variant<std::string, Code, StackMap, LineRows, VariableRows> body;
  int32_t length_error = 0; ///< Added to the length that is written.
  int32_t size_change = 0;  ///< Bytes cut off the body, or zeros added to it, with the length to match.
};

/// The first attribute's body of that type, or null.
template <class Body>
Body *find_body(std::vector<Attribute> &attributes) {
  for (Attribute &attribute : attributes)
    if (Body *body = std::get_if<Body>(&attribute.body))
      return body;
  return nullptr;
}

/// How an opcode's operands are laid out.
struct OperandShape {
  enum Kind : uint8_t { Plain, Local, PoolIndex, Branch, Switch };

  Kind kind = Plain;
  uint8_t operand = 0; ///< Widths in bytes.
  uint8_t extra = 0;
};
OperandShape shape_of(const Operation &operation);

/// Visits the operations' targets and the places in all of the tables.
void for_each_place(Code &code, function_ref<void(Place &)> visit);
/// The position of the operation with that label; the number of operations if there is none.
size_t position_of(const Code &code, Label label);
/// Labels the operation and inserts it. Whatever led to `position` now leads to the new operation.
void insert_operation(Code &code, size_t position, Operation operation);
/// Whatever led into the range now leads to the operation after it. Tables lose the rows that become void.
void erase_operations(Code &code, size_t begin, size_t end);
/// Leaves code that is sound in any method: `aconst_null; athrow`.
void make_stub(Code &code);

} // namespace classlint::fuzz
