#include "verifier/bytecode/decoder.h"

namespace classlint {

constexpr std::array<Decoder::Row, 256> Decoder::rows_in(Symbol method_name) {
  std::array<Row, 256> rows{};
  for (size_t code = 0; code < rows.size(); ++code) {
    auto opcode = static_cast<Opcode>(code);
    Use use = use_of(opcode, method_name);
    uint8_t shift = use == NoUse ? 16 : opcode == Opcode::ldc ? 8 : 0;
    bool locks = opcode == Opcode::monitorenter || opcode == Opcode::monitorexit;
    rows[code] = {fixed_length(operands_of(opcode)), shift, locks ? Monitor : use};
  }
  return rows;
}

Decoder::Decoder() : offsets_(std::make_unique_for_overwrite<uint16_t[]>(size_t{UINT16_MAX} + 1)) {}

void Decoder::start_class(const ConstantPool &pool) {
  uses_.assign(pool.size(), NoUse);
}

void Decoder::start_method(const Method &method) {
  static constexpr std::array by_kind{rows_in({}), rows_in(known::init), rows_in(known::clinit)};
  Symbol name = method.signature.name;
  rows_ = by_kind[(name == known::init) + 2 * (name == known::clinit)].data();
  code_ = method.code.bytes;
  end_ = unknown;
  starts_.assign(code_.size(), false);
}

LLVM_ATTRIBUTE_NOINLINE uint32_t Decoder::decode_anew() {
  (void)walk([](Instruction) { return Status(); });
  return end_;
}

} // namespace classlint
