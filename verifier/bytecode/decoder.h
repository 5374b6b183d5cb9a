#pragma once

#include "verifier/bytecode/instruction.h"
#include "verifier/bytecode/uses.h"
#include "verifier/classfile/class_file.h"

namespace classlint {

/// Finds where a method's instructions start, and gathers a class's uses of constants on the way.
/// A method is decoded by the first `walk`, or else by the first question about it.
class Decoder {
public:
  Decoder();

  void start_class(const ConstantPool &pool);
  void start_method(const Method &method);

  /// Visits the instructions in order. Fails if a visit does, or at bytes that are no instruction.
  template <class Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE Status walk(Visit visit) {
    Bytes code = code_;
    const Row *rows = rows_;
    uint8_t *starts = starts_.data();
    uint16_t *next = offsets_.get();
    UseSet *uses = uses_.data();
    size_t constants = uses_.size(), offset = 0;
    for (size_t length; offset < code.size(); offset += length) {
      Row row = rows[code[offset]];
      length = row.length;
      if (LLVM_UNLIKELY(length - 1 >= code.size() - offset) &&
          (length = instruction_length(code, offset)) == 0)
        break;
      starts[offset] = true;
      *next++ = offset;
      size_t index = u2_at(code.data() + offset + 1) >> row.index_shift;
      uses[index < constants ? index : 0] |= row.use;
      TRY(visit(Instruction(code.data(), offset)));
    }
    count_ = next - offsets_.get();
    end_ = offset;
    return offset == code.size() ? Status() : tl::unexpected(Failed{});
  }

  bool has_decoded() const { return end_ != unknown; }
  /// Gives the offset of the first bytes that are no instruction, or else the code's length.
  uint32_t decode() { return LLVM_LIKELY(has_decoded()) ? end_ : decode_anew(); }

  ArrayRef<uint16_t> offsets() {
    decode();
    return {offsets_.get(), count_};
  }
  bool starts_instruction(int64_t offset) {
    return static_cast<uint64_t>(offset) < decode() && starts_[offset];
  }
  /// An instruction's start, or the end of the code.
  bool is_boundary(uint32_t offset) { return offset == code_.size() || starts_instruction(offset); }

  /// By constant index, for all methods decoded since `start_class`.
  ArrayRef<UseSet> uses() const { return uses_; }

private:
  struct Row {
    uint8_t length;      ///< 0 where it is not fixed.
    uint8_t index_shift; ///< Turns the two bytes after the opcode into its constant's index, or 0.
    UseSet use;
  };
  static constexpr uint32_t unknown = UINT32_MAX;

  /// By opcode.
  static constexpr std::array<Row, 256> rows_in(Symbol method_name);
  uint32_t decode_anew();

  Bytes code_;
  const Row *rows_ = nullptr;
  uint32_t end_ = unknown;
  std::unique_ptr<uint16_t[]> offsets_;
  size_t count_ = 0;
  SmallVector<uint8_t, 0> starts_;
  SmallVector<UseSet, 0> uses_;
};

} // namespace classlint
