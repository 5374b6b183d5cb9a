#include "tools/report/excerpt.h"

#include "tools/report/terminal.h"
#include "tools/report/wording.h"

namespace classlint {
namespace {

constexpr size_t rows_before_fault = 3, rows_before_related = 1, most_related = 8;
static_assert(rows_before_fault < most_rows_before_place, "one more row may stand for a gap");
constexpr size_t longest_instruction = 160, longest_value = 80;
/// A longer instruction pushes its own stack to the right, and not the whole column.
constexpr size_t widest_aligned_instruction = 64;
constexpr size_t column_gap = 3, most_values = 6;

const ListedInstruction *listed_at(ArrayRef<ListedInstruction> listing, uint32_t offset) {
  const auto *found =
      llvm::partition_point(listing, [&](const ListedInstruction &listed) { return listed.offset < offset; });
  return found != listing.end() && found->offset == offset ? found : nullptr;
}

/// A fault of linkage lies in what the instruction names, and any other in the instruction itself.
StringRef part_at_fault(const Finding &finding, StringRef instruction) {
  auto [opcode, operand] = instruction.split(' ');
  bool is_linkage = finding.phase == Phase::Resolve || finding.rule == Rule::WrongConstantKind;
  return is_linkage && !operand.empty() ? operand : opcode;
}

} // namespace

std::optional<size_t> wrong_value_index(const Finding &finding) {
  const std::optional<Mismatch> &mismatch = finding.mismatch;
  const ListedInstruction *listed =
      finding.offset ? listed_at(finding.instructions(), *finding.offset) : nullptr;
  if (!mismatch || mismatch->place != Mismatch::Place::Stack || !listed || !listed->stack)
    return std::nullopt;
  size_t end = 0;
  for (size_t i = 0; i < listed->stack->size(); ++i) {
    StringRef value = (*listed->stack)[i];
    end += value == "long" || value == "double" ? 2 : 1;
    // Where a declared frame is at fault, the listing can show another value than the one found.
    if (mismatch->slot < end)
      return ends_with(mismatch->found, value) ? std::optional(i) : std::nullopt;
  }
  return std::nullopt;
}

Excerpt::Excerpt(const Finding &finding)
    : finding_(finding), related_(ArrayRef<Related>(finding.related).take_front(most_related)) {
  add_rows(finding.instructions());
  if (finding.offset && !has_row(*finding.offset)) {
    if (rows_.empty() && !finding.opcode.empty())
      add_row({*finding.offset, bare_instruction(finding)}, false);
    else
      notes_.push_back(format("at offset {0} of the code", *finding.offset));
  }
  if (finding.mismatch && !(finding.offset && has_row(*finding.offset)))
    notes_.push_back(describe(*finding.mismatch));
  for (const Related &place : related_)
    if (!has_row(place.offset))
      notes_.push_back(format("at offset {0}: {1}", place.offset, place.label));
  if (size_t left = finding.related.size() - related_.size())
    notes_.push_back(format("{0} not shown", count_of(left, "more related place")));
}

void Excerpt::add_rows(ArrayRef<ListedInstruction> listing) {
  SmallVector<size_t, 32> indexes;
  auto include = [&](uint32_t offset, size_t before) {
    const ListedInstruction *listed = listed_at(listing, offset);
    if (!listed)
      return;
    size_t index = listed - listing.begin();
    for (size_t i = index - std::min(index, before); i <= index; ++i)
      indexes.push_back(i);
  };
  if (finding_.offset)
    include(*finding_.offset, rows_before_fault);
  for (const Related &place : related_)
    include(place.offset, rows_before_related);
  llvm::sort(indexes);
  for (size_t i = 0; i < indexes.size(); ++i) {
    size_t step = i == 0 ? 1 : indexes[i] - indexes[i - 1];
    if (step == 2) // The one instruction between takes no more room than a mark for the gap.
      add_row(listing[indexes[i] - 1], false);
    if (step != 0)
      add_row(listing[indexes[i]], step > 2);
  }
}

void Excerpt::add_row(const ListedInstruction &listed, bool follows_gap) {
  Row row{listed.offset, follows_gap, clipped(listed.text, longest_instruction)};
  if (listed.stack) {
    ArrayRef<std::string> values = *listed.stack;
    size_t wrong =
        finding_.offset == listed.offset ? wrong_value_index(finding_).value_or(SIZE_MAX) : SIZE_MAX;
    size_t first = std::min(values.size() - std::min(values.size(), most_values), wrong);
    size_t end = std::min(values.size(), first + most_values);
    row.stack = first == 0 ? "[" : format("[({0} more), ", first);
    for (size_t i = first; i < end; ++i) {
      std::string value = clipped(values[i], longest_value);
      if (wrong == i)
        row.wrong_value = {columns_of(row.stack), columns_of(value)};
      row.stack += value + (i + 1 < values.size() ? ", " : "");
    }
    row.stack += end < values.size() ? format("({0} more)]", values.size() - end) : "]";
  }
  margin_ = std::max({margin_, std::to_string(row.offset).size(), follows_gap ? size_t{3} : 0});
  if (size_t width = columns_of(row.instruction); width <= widest_aligned_instruction)
    instruction_width_ = std::max(instruction_width_, width);
  rows_.push_back(std::move(row));
}

bool Excerpt::has_row(uint32_t offset) const {
  return llvm::any_of(rows_, [&](const Row &row) { return row.offset == offset; });
}

size_t Excerpt::stack_column(const Row &row) const {
  return std::max(instruction_width_, columns_of(row.instruction)) + column_gap;
}

void Excerpt::write_margin(llvm::raw_ostream &out, StringRef text) const {
  out.indent(margin_ - text.size()) << Painted{Tone::Margin, text.str() + " |"};
}

void Excerpt::write_carets(llvm::raw_ostream &out, const Row &row) const {
  StringRef part = part_at_fault(finding_, row.instruction);
  size_t start = columns_of(StringRef(row.instruction).take_front(part.data() - row.instruction.data()));
  std::string carets = std::string(start, ' ') + std::string(columns_of(part), '^');
  if (finding_.mismatch && row.wrong_value) {
    carets.resize(stack_column(row) + row.wrong_value->start, ' ');
    carets += std::string(row.wrong_value->width, '^') + " expected `" + finding_.mismatch->expected + "`";
  } else if (finding_.mismatch) {
    carets += ' ' + describe(*finding_.mismatch);
  }
  write_margin(out, "");
  out << ' ' << Painted{tone_of(finding_.severity), printable(carets)} << '\n';
}

void Excerpt::write(llvm::raw_ostream &out) const {
  if (rows_.empty())
    return;
  write_margin(out, "");
  if (llvm::any_of(rows_, [](const Row &row) { return !row.stack.empty(); }))
    out.indent(1 + instruction_width_ + column_gap) << Painted{Tone::Margin, "stack before"};
  out << '\n';
  for (const Row &row : rows_) {
    if (row.follows_gap) {
      write_margin(out, "...");
      out << '\n';
    }
    write_margin(out, std::to_string(row.offset));
    out << ' ' << row.instruction;
    if (!row.stack.empty())
      out.indent(stack_column(row) - columns_of(row.instruction)) << row.stack;
    out << '\n';
    if (finding_.offset == row.offset)
      write_carets(out, row);
    for (const Related &place : related_) {
      if (place.offset != row.offset)
        continue;
      std::string dashes(columns_of(StringRef(row.instruction).split(' ').first), '-');
      write_margin(out, "");
      out << ' ' << Painted{Tone::Margin, dashes + " " + printable(place.label)} << '\n';
    }
  }
}

} // namespace classlint
