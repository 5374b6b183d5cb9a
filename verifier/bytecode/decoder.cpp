#include "verifier/bytecode/decoder.h"

namespace classlint {
namespace {

struct DecodingRow {
  uint8_t length;
  uint8_t index_shift; ///< Turns the two bytes after the opcode into its constant's index, or 0.
  UseSet use;
};
using DecodingTable = std::array<DecodingRow, 256>;

constexpr DecodingTable decoding_table(Symbol method_name) {
  DecodingTable table{};
  for (size_t code = 0; code < table.size(); ++code) {
    auto opcode = static_cast<Opcode>(code);
    Use use = use_of(opcode, method_name);
    uint8_t shift = use == NoUse ? 16 : opcode == Opcode::ldc ? 8 : 0;
    bool locks = opcode == Opcode::monitorenter || opcode == Opcode::monitorexit;
    table[code] = {fixed_length(operands_of(opcode)), shift, locks ? Monitor : use};
  }
  return table;
}

constexpr DecodingTable in_constructor = decoding_table(known::init),
                        in_initializer = decoding_table(known::clinit), in_other_method = decoding_table({});

} // namespace

Decoder::Decoder() : offsets_(std::make_unique_for_overwrite<uint16_t[]>(size_t{UINT16_MAX} + 1)) {}

void Decoder::start_class(const ConstantPool &pool) {
  uses_.assign(pool.size(), NoUse);
}

uint32_t Decoder::decode(const Method &method) {
  Symbol name = method.signature.name;
  const DecodingTable &table = name == known::init     ? in_constructor
                               : name == known::clinit ? in_initializer
                                                       : in_other_method;
  Bytes code = method.code.bytes;
  starts_.assign(code.size(), false);
  uint8_t *starts = starts_.data();
  uint16_t *next = offsets_.get();
  UseSet *uses = uses_.data();
  size_t constants = uses_.size(), offset = 0, length = 0;
  for (; offset < code.size(); offset += length) {
    DecodingRow row = table[code[offset]];
    length = row.length;
    if (LLVM_UNLIKELY(length == 0) && (length = instruction_length(code, offset)) == 0)
      return offset;
    starts[offset] = true;
    *next++ = offset;
    size_t index = u2_at(code.data() + offset + 1) >> row.index_shift;
    uses[index < constants ? index : 0] |= row.use;
  }
  count_ = next - offsets_.get();
  return offset == code.size() ? offset : offset - length;
}

} // namespace classlint
