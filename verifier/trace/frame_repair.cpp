#include "verifier/trace/frame_repair.h"

#include "verifier/bytecode/instruction.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace classlint {
namespace {

void append_u2(std::vector<uint8_t> &out, size_t value) {
  out.push_back(value >> 8);
  out.push_back(value);
}

void write_u2_at(std::vector<uint8_t> &out, size_t position, size_t value) {
  out[position] = value >> 8;
  out[position + 1] = value;
}

/// Writes a StackMapTable of full frames (JVMS 4.7.4), and the constants that it needs.
class FrameWriter {
public:
  explicit FrameWriter(const ClassFile &file) : file_(file), pool_size_(file.pool.size()) {}

  void add(uint32_t offset, ArrayRef<Type> locals, ArrayRef<Type> stack) {
    constexpr uint8_t full_frame = 255;
    write_u2_at(table_, 0, ++count_);
    table_.push_back(full_frame);
    append_u2(table_, offset - std::exchange(next_offset_, offset + 1));
    add_types(locals);
    add_types(stack);
  }

  bool fits() const { return fits_ && pool_size_ <= UINT16_MAX; }
  Bytes table() const { return table_; }

  std::vector<uint8_t> class_with_constants() const {
    constexpr size_t pool_count_position = 8;
    const ConstantPool &pool = file_.pool;
    const Constant &last = pool[pool.size() - (pool.tag(pool.size() - 1) == Tag::None ? 2 : 1)];
    size_t end = last.position + 1 + tag_info(static_cast<uint8_t>(last.tag)).size +
                 (last.tag == Tag::Utf8 ? last.first : 0);
    std::vector<uint8_t> bytes = file_.bytes.take_front(end).vec();
    llvm::append_range(bytes, constants_);
    llvm::append_range(bytes, file_.bytes.drop_front(end));
    write_u2_at(bytes, pool_count_position, pool_size_);
    return bytes;
  }

private:
  void add_types(ArrayRef<Type> slots) {
    // By tag.
    static constexpr Type simple[] = {
        Type::Top, Type::Int, Type::Float, Type::Double, Type::Long, Type::Null, Type::UninitializedThis};
    constexpr uint8_t object_tag = 7, uninitialized_tag = 8;
    append_u2(table_, llvm::count_if(slots, [](Type type) { return !type.is_high_half(); }));
    for (Type type : slots) {
      fits_ &= !type.is_return_address();
      if (type.has_name() || type.is_fresh_from_new()) {
        table_.push_back(type.has_name() ? object_tag : uninitialized_tag);
        append_u2(table_, type.has_name() ? constant_for(type.name()) : type.offset());
      } else if (!type.is_high_half()) {
        table_.push_back(llvm::find(simple, type) - simple);
      }
    }
  }

  uint32_t constant_for(Symbol name) {
    auto [place, is_new] = indexes_.try_emplace(name.id(), pool_size_ + 1);
    if (is_new) {
      fits_ &= name.text().size() <= UINT16_MAX;
      constants_.push_back(static_cast<uint8_t>(Tag::Utf8));
      append_u2(constants_, name.text().size());
      llvm::append_range(constants_, name.text().bytes());
      constants_.push_back(static_cast<uint8_t>(Tag::Class));
      append_u2(constants_, pool_size_);
      pool_size_ += 2;
    }
    return place->second;
  }

  const ClassFile &file_;
  uint32_t pool_size_, count_ = 0, next_offset_ = 0;
  bool fits_ = true;
  std::vector<uint8_t> table_{0, 0}, constants_;
  llvm::DenseMap<uint64_t, uint32_t> indexes_;
};

} // namespace

FrameRepair::FrameRepair(const Method &method, const MethodTrace &inferred)
    : method_(method), inferred_(inferred) {
  const Code &code = method.code;
  std::set<uint32_t> offsets;
  for_each_instruction(code.bytes, [&](Instruction instruction) {
    uint32_t offset = instruction.offset(), end = offset + instruction_length(code.bytes, offset);
    if (inferred.before(offset)) {
      for (int64_t target : instruction.targets())
        offsets.insert(target);
    } else if (!dead_code_.empty() && dead_code_.back().end == offset) {
      dead_code_.back().end = end;
    } else {
      dead_code_.push_back({offset, end});
    }
  });
  for (size_t i = 0; i < code.handler_count; ++i)
    offsets.insert(code.handler(i).target);
  llvm::copy_if(offsets, std::back_inserter(frame_offsets_),
                [&](uint32_t offset) { return inferred.before(offset).has_value(); });
}

std::vector<Type> FrameRepair::locals_at(uint32_t offset) const {
  FrameView frame = *inferred_.before(offset);
  std::vector<Type> locals = frame.locals.vec();
  for (size_t i = 0; i < locals.size(); ++i) {
    if (locals[i].is_wide() && frame.local(i + 1) == locals[i].high_half())
      ++i;
    else if (locals[i].is_wide() || locals[i].is_high_half())
      locals[i] = Type::Top;
  }
  while (!locals.empty() && locals.back() == Type::Top)
    locals.pop_back();
  return locals;
}

/// Dead code becomes `nop`s and an `athrow` that no handler guards, which is as good as gone and moves no
/// offset. Empty if the handlers become too many.
std::vector<uint8_t> FrameRepair::live_code_and_handlers() const {
  const Code &code = method_.code;
  std::vector<uint8_t> bytes = code.bytes.vec();
  for (CodeRange dead : dead_code_) {
    std::fill(bytes.begin() + dead.start, bytes.begin() + dead.end, static_cast<uint8_t>(Opcode::nop));
    bytes[dead.end - 1] = static_cast<uint8_t>(Opcode::athrow);
  }
  append_u2(bytes, 0);
  size_t count = 0;
  for (size_t i = 0; i < code.handler_count; ++i) {
    Handler handler = code.handler(i);
    auto dead =
        llvm::partition_point(dead_code_, [&](CodeRange range) { return range.end <= handler.start; });
    for (uint32_t start = handler.start; start < handler.end; start = dead++->end) {
      uint32_t end = dead == dead_code_.end() ? handler.end : std::min<uint32_t>(handler.end, dead->start);
      if (start < end && ++count > UINT16_MAX)
        return {};
      if (start < end)
        for (uint32_t field : {start, end, uint32_t{handler.target}, uint32_t{handler.catch_type}})
          append_u2(bytes, field);
      if (dead == dead_code_.end())
        break;
    }
  }
  write_u2_at(bytes, code.bytes.size(), count);
  append_u2(bytes, 0); // The count of attributes, into which the decoder may read ahead.
  return bytes;
}

std::optional<std::vector<Finding>> FrameRepair::check(const TraceSetting &setting, Parser &spare) const {
  FrameWriter frames(setting.file);
  std::set<uint32_t> offsets(frame_offsets_.begin(), frame_offsets_.end());
  for (CodeRange dead : dead_code_)
    offsets.insert(dead.start);
  for (uint32_t offset : offsets) {
    if (std::optional<FrameView> frame = inferred_.before(offset))
      frames.add(offset, locals_at(offset), frame->stack);
    else
      frames.add(offset, {}, Type(known::throwable));
  }
  std::vector<uint8_t> code = live_code_and_handlers(), file = frames.class_with_constants();
  if (!frames.fits() || code.empty() || !spare.parse(file, setting.release))
    return std::nullopt;

  Method repaired = with_limits_lifted(method_);
  repaired.code.bytes = Bytes(code).take_front(method_.code.bytes.size());
  repaired.code.handler_count = u2_at(repaired.code.bytes.end());
  repaired.code.stack_map = frames.table();
  return setting.verifier.trace(spare.file(), repaired, Algorithm::TypeChecking, setting.release,
                                setting.hierarchy, nullptr);
}

} // namespace classlint
