#include "loader/explain/method_story.h"

#include "verifier/trace/instruction_text.h"

namespace classlint {
namespace {

/// Past so many slots in a method's listing, its stacks are left out.
constexpr size_t most_listed_slots = size_t{1} << 20;

/// At version 50, a fault that the JVM does not throw at once is one of inference, its second try.
Algorithm algorithm_behind(const ClassFile &file, ArrayRef<Finding *> findings) {
  auto is_thrown_at_once = [](const Finding *finding) {
    return finding->phase == Phase::Verify &&
           (finding->rule == Rule::MalformedStackMap || finding->rule == Rule::VerifierNeedsClass);
  };
  return file.major == since::stack_maps && !llvm::all_of(findings, is_thrown_at_once) ? Algorithm::Inference
                                                                                       : algorithm_of(file);
}

/// By offset. Asking `line_of` for each instruction would read the tables as often.
std::vector<std::optional<uint32_t>> lines_of(const ClassFile &file, const Method &method) {
  std::vector<std::optional<uint32_t>> lines(method.code.bytes.size());
  method.code.attributes.for_each(file.pool, "LineNumberTable", [&](Bytes table) {
    for (ByteReader in(table.drop_front(2)); in.has(4);)
      if (uint16_t start = in.u2(), line = in.u2(); start < lines.size())
        lines[start] = line;
  });
  for (size_t offset = 1; offset < lines.size(); ++offset)
    if (!lines[offset])
      lines[offset] = lines[offset - 1];
  return lines;
}

} // namespace

MethodStory::MethodStory(ClassStory &whole, const Method &told, ArrayRef<Finding *> findings)
    : owner(whole), method(told), algorithm(algorithm_behind(file(), findings)),
      checked_(owner.setting, method, algorithm) {}

const MethodTrace &MethodStory::inferred() {
  if (algorithm == Algorithm::Inference)
    return checked_;
  return inferred_ ? *inferred_ : inferred_.emplace(owner.setting, method, Algorithm::Inference);
}

ValueFlow &MethodStory::flow() {
  return flow_ ? *flow_ : flow_.emplace(owner.setting, owner.interner, method, checked_, inferred());
}

Listing list_method(MethodStory &story) {
  const ShortNames &names = story.owner.names;
  Bytes code = story.method.code.bytes;
  std::vector<std::optional<uint32_t>> lines = lines_of(story.file(), story.method);
  Listing listing;
  size_t slots = 0;
  for_each_instruction(code, [&](Instruction instruction) {
    uint32_t offset = instruction.offset();
    listing.push_back({offset, instruction_text(instruction, story.file(), names), {}, {}, lines[offset]});
    std::optional<FrameView> frame = story.checked().before(offset);
    if (!frame)
      frame = story.inferred().before(offset);
    if (frame && (slots += frame->stack.size()) <= most_listed_slots)
      listing.back().stack = names.of_values(frame->stack);
    for (int64_t target : instruction.targets())
      if (static_cast<uint64_t>(target) < code.size())
        listing.back().targets.push_back(target);
  });
  uint32_t end =
      listing.empty() ? 0 : listing.back().offset + instruction_length(code, listing.back().offset);
  if (end < code.size()) {
    StringRef opcode = name_of(static_cast<Opcode>(code[end]));
    listing.push_back(
        {end, opcode.empty() ? format("{0:X2}", unsigned{code[end]}) : opcode.str(), {}, {}, lines[end]});
  }
  return listing;
}

} // namespace classlint
