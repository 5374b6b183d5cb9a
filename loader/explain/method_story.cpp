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

/// Most of a listing's work is in spelling constants and types, which a class uses again and again.
std::string text_of(Instruction instruction, ClassStory &story) {
  Operands operands = operands_of(instruction.opcode());
  if (operands != Operands::Constant && operands != Operands::InterfaceCall)
    return instruction_text(instruction, story.setting.file, story.names);
  std::string &text =
      story.instruction_texts[instruction.constant() << 8 | static_cast<unsigned>(instruction.opcode())];
  if (text.empty())
    text = instruction_text(instruction, story.setting.file, story.names);
  return text;
}

std::string text_of(Type type, ClassStory &story) {
  if (!type.has_name())
    return story.names.of_type(type);
  std::string &text = story.type_texts[type.name().text().data()];
  if (text.empty())
    text = story.names.of_type(type);
  return text;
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

/// `is_wanted` takes an instruction's index.
static Listing list_instructions(MethodStory &story, ArrayRef<uint32_t> offsets,
                                 function_ref<bool(size_t)> is_wanted) {
  Bytes code = story.method.code.bytes;
  std::vector<std::optional<uint32_t>> lines = lines_of(story.file(), story.method);
  Listing listing;
  listing.reserve(offsets.size());
  size_t slots = 0;
  for (uint32_t offset : offsets) {
    listing.push_back({offset, {}, {}, {}, lines[offset]});
    if (!is_wanted(listing.size() - 1))
      continue;
    Instruction instruction = story.instruction_at(offset);
    listing.back().text = text_of(instruction, story.owner);
    std::optional<FrameView> frame = story.checked().before(offset);
    if (!frame)
      frame = story.inferred().before(offset);
    if (frame && (slots += frame->stack.size()) <= most_listed_slots)
      listing.back().stack =
          spell_values(frame->stack, [&](Type type) { return text_of(type, story.owner); });
    for (int64_t target : instruction.targets())
      if (static_cast<uint64_t>(target) < code.size())
        listing.back().targets.push_back(target);
  }
  uint32_t end =
      listing.empty() ? 0 : listing.back().offset + instruction_length(code, listing.back().offset);
  if (end < code.size()) {
    StringRef opcode = name_of(static_cast<Opcode>(code[end]));
    listing.push_back(
        {end, opcode.empty() ? format("{0:X2}", unsigned{code[end]}) : opcode.str(), {}, {}, lines[end]});
  }
  return listing;
}

static std::vector<uint32_t> offsets_in(const Method &method) {
  std::vector<uint32_t> offsets;
  for_each_instruction(method.code.bytes,
                       [&](Instruction instruction) { offsets.push_back(instruction.offset()); });
  return offsets;
}

Listing list_method(MethodStory &story) {
  return list_instructions(story, offsets_in(story.method), [](size_t) { return true; });
}

Listing list_excerpts(MethodStory &story, ArrayRef<Finding *> findings) {
  std::vector<uint32_t> offsets = offsets_in(story.method);
  std::vector<bool> is_near(offsets.size() + 1);
  auto add_place = [&](uint32_t offset) {
    size_t index = llvm::lower_bound(offsets, offset) - offsets.begin();
    for (size_t i = index - std::min(index, most_rows_before_place); i <= index; ++i)
      is_near[i] = true;
  };
  for (const Finding *finding : findings) {
    add_place(finding->offset.value_or(0));
    for (const Related &place : finding->related)
      add_place(place.offset);
  }
  return list_instructions(story, offsets, [&](size_t index) -> bool { return is_near[index]; });
}

} // namespace classlint
