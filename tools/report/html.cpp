// One self-contained page: the files of page/, and the findings as JSON for page/report.js to draw.
#include "tools/report/excerpt.h"
#include "tools/report/formats.h"
#include "tools/report/json_string.h"
#include "tools/report/wording.h"
#include "verifier/base/hash.h"

#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Allocator.h>

namespace classlint {
namespace {

StringRef page_file(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
#include "page_files.inc"
      .Default("");
}

/// Numbers texts in the order in which they first come. `StringMap` hashes too slowly for millions of them.
class TextIds {
public:
  size_t of(StringRef text) {
    llvm::CachedHashStringRef key(text, hash_text(text));
    if (auto found = ids_.find(key); found != ids_.end())
      return found->second;
    texts_.push_back(text.copy(arena_));
    return ids_[llvm::CachedHashStringRef(texts_.back(), key.hash())] = texts_.size() - 1;
  }
  ArrayRef<StringRef> texts() const { return texts_; }

private:
  llvm::BumpPtrAllocator arena_;
  llvm::DenseMap<llvm::CachedHashStringRef, uint32_t> ids_;
  std::vector<StringRef> texts_;
};

/// Writes the page's data. Each distinct string and each method's listing is stored once, and named by index.
class PageData {
public:
  explicit PageData(llvm::raw_ostream &out) : out_(out) {}

  void write(const Results &results, const Plan &plan) {
    out_ << R"({"summary":)" << id(describe(results)) << R"(,"problems":)";
    write_list(results.problems, [&](const Problem &trouble) { out_ << id(describe(trouble)); });
    out_ << R"(,"causes":)";
    write_list(plan.causes, [&](const Cause &cause) { write_cause(cause); });
    out_ << R"(,"listings":)";
    write_list(listings_, [&](ArrayRef<ListedInstruction> listing) {
      write_list(listing, [&](const ListedInstruction &listed) { write_instruction(listed); });
      out_ << '\n';
    });
    out_ << R"(,"strings":)";
    write_list(strings_.texts(), [&](StringRef text) {
      out_ << JsonString{printable(text), /*escapes_markup=*/true};
    });
    out_ << '}';
  }

private:
  template <class Range, class Writer>
  void write_list(const Range &items, const Writer &write_item) {
    out_ << '[';
    llvm::interleave(items, out_, write_item, ",");
    out_ << ']';
  }

  size_t id(StringRef text) { return strings_.of(text); }

  void write_ids(ArrayRef<std::string> texts) {
    write_list(texts, [&](StringRef text) { out_ << id(text); });
  }

  size_t listing_id(const Finding &finding) {
    size_t number = methods_.of(finding.file + '\0' + finding.method);
    if (number == listings_.size())
      listings_.emplace_back(finding.instructions());
    return number;
  }

  /// Most of a stack is as it was before the last instruction.
  void write_stack(ArrayRef<std::string> values) {
    last_stack_.resize(std::max(last_stack_.size(), values.size()));
    size_t depth = 0;
    write_list(values, [&](StringRef value) {
      size_t &last = last_stack_[depth++];
      if (strings_.texts()[last] != value)
        last = id(value);
      out_ << last;
    });
  }

  /// `[offset, text, stack or null, line or null, targets]`
  void write_instruction(const ListedInstruction &listed) {
    out_ << '[' << listed.offset << ',' << id(listed.text) << ',';
    if (listed.stack)
      write_stack(*listed.stack);
    else
      out_ << "null";
    out_ << ',' << (listed.line ? std::to_string(*listed.line) : "null") << ',';
    write_list(listed.targets, [&](uint32_t target) { out_ << target; });
    out_ << ']';
  }

  void write_cause(const Cause &cause) {
    std::vector<const Finding *> findings;
    for (const Group &group : cause.groups)
      llvm::append_range(findings, group.findings);
    out_ << R"({"name":)" << id(cause.name) << R"(,"missing":)" << unsigned{cause.is_missing_package()}
         << R"(,"severity":)" << id(name_of(cause.severity)) << R"(,"findings":)";
    write_list(findings, [&](const Finding *finding) { write_finding(*finding); });
    out_ << '}';
  }

  void write_finding(const Finding &finding) {
    out_ << R"({"rule":)" << id(name_of(finding.rule)) << R"(,"message":)" << id(finding.message)
         << R"(,"error":)" << id(finding.error == JvmError::None ? "" : name_of(finding.error))
         << R"(,"container":)" << id(container_of(finding)) << R"(,"place":)" << id(place_of(finding))
         << R"(,"help":)" << id(finding.help) << R"(,"mismatch":)"
         << id(finding.mismatch ? describe(*finding.mismatch) : "") << R"(,"notes":)";
    write_ids(notes_of(finding));
    out_ << R"(,"related":)";
    write_list(finding.related,
               [&](const Related &place) { out_ << '[' << place.offset << ',' << id(place.label) << ']'; });
    if (finding.offset)
      out_ << R"(,"offset":)" << *finding.offset << R"(,"instruction":)" << id(bare_instruction(finding));
    if (finding.listing)
      out_ << R"(,"listing":)" << listing_id(finding);
    if (std::optional<size_t> index = wrong_value_index(finding))
      out_ << R"(,"wrongValue":)" << *index;
    out_ << "}\n";
  }

  llvm::raw_ostream &out_;
  TextIds strings_, methods_;
  std::vector<size_t> last_stack_;
  std::vector<ArrayRef<ListedInstruction>> listings_;
};

} // namespace

Plan plan_html(const Results &results, const ReportOptions &options) {
  Plan plan = plan_json(results, options);
  plan.causes = group_by_cause(results.findings);
  plan.listed = Listings::With;
  return plan;
}

void write_html(llvm::raw_ostream &out, const Results &results, const Plan &plan) {
  // The template has `{{data}}` for the findings, and `{{NAME}}` for another file of its folder.
  for (StringRef rest = page_file("report.html"); !rest.empty();) {
    auto [markup, after] = rest.split("{{");
    auto [name, next] = after.split("}}");
    out << markup;
    if (name == "data")
      PageData(out).write(results, plan);
    else
      out << page_file(name);
    rest = next;
  }
}

} // namespace classlint
