#include "loader/pipeline/releases.h"

#include <llvm/ADT/Hashing.h>

#include <set>
#include <unordered_map>

namespace classlint {
namespace {

using InputIdentity = std::tuple<uint64_t, StringRef, StringRef, unsigned>;

InputIdentity identity_of(const Entry &entry) {
  return {entry.position, entry.name, entry.source->path(), entry.source->search_path};
}

auto identity_of(const Finding &finding) {
  return std::tie(finding.rule, finding.offset, finding.severity, finding.error, finding.phase,
                  finding.method, finding.target, finding.message, finding.file);
}

/// A finding of one program, and the number of its class file.
struct NumberedFinding {
  uint32_t input;
  unsigned release;
  Finding *finding;
};

/// For the findings of one class file.
void merge_equal(ArrayRef<NumberedFinding> found, std::vector<Finding> &merged) {
  SmallVector<Finding *, 8> distinct;
  std::unordered_multimap<size_t, Finding *> known;
  for (auto [input, release, finding] : found) {
    size_t hash = llvm::hash_combine(finding->offset.value_or(0), finding->method, finding->message,
                                     finding->input ? std::string() : finding->file);
    auto [same, end] = known.equal_range(hash);
    while (same != end &&
           (same->second->releases.back() == release || identity_of(*same->second) != identity_of(*finding)))
      ++same;
    if (same == end) {
      same = known.emplace(hash, finding);
      distinct.push_back(finding);
    }
    same->second->releases.push_back(release);
  }
  llvm::stable_sort(distinct,
                    [](const Finding *one, const Finding *other) { return one->phase < other->phase; });
  for (Finding *finding : distinct)
    merged.push_back(std::move(*finding));
}

std::vector<Problem> merge_problems(ArrayRef<Report> reports, std::vector<Problem> Report::*list) {
  std::vector<Problem> merged;
  std::set<std::pair<StringRef, StringRef>> seen;
  for (const Report &report : reports)
    for (const Problem &trouble : report.*list)
      if (seen.emplace(trouble.file, trouble.message).second)
        merged.push_back(trouble);
  return merged;
}

} // namespace

Result<Programs> open_programs(const CheckOptions &options) {
  TRY_LET(first, open_program(options));
  Programs programs{std::move(first)};
  for (unsigned release : options.further_releases) {
    if (llvm::any_of(programs, [&](const auto &known) { return known->release.number() == release; }))
      continue;
    CheckOptions for_release = options;
    for_release.release = release;
    TRY_LET(further, open_program(for_release, programs.front()->shared_symbols));
    programs.push_back(std::move(further));
  }
  return programs;
}

CommonInputs::CommonInputs(const Programs &programs) : programs_(programs) {
  std::vector<const Entry *> all = programs.front()->class_path.inputs().vec();
  size_t in_first = all.size(), indexed = 0;
  llvm::DenseMap<InputIdentity, uint32_t> index;
  for (const std::shared_ptr<Program> &program : programs) {
    std::vector<uint32_t> &numbers = numbers_.emplace_back();
    std::vector<const Entry *> &copies = copies_.emplace_back(in_first);
    // The lists are nearly the same, so a class file mostly comes right after the one before.
    size_t next = 0;
    for (const Entry *input : program->class_path.inputs()) {
      size_t number = next;
      if (next >= in_first || identity_of(*all[next]) != identity_of(*input)) {
        for (; indexed < in_first; ++indexed)
          index.try_emplace(identity_of(*all[indexed]), indexed);
        number = index.try_emplace(identity_of(*input), all.size()).first->second;
      }
      numbers.push_back(number);
      if (number == all.size())
        all.push_back(input);
      if (number < in_first) {
        copies[number] = input;
        next = number + 1;
      }
    }
  }
  count_ = all.size();
}

SmallVector<ReleaseInput, 4> CommonInputs::copies_of(const Entry &input) const {
  SmallVector<ReleaseInput, 4> copies;
  for (size_t i = 0; i < programs_.size(); ++i)
    if (const Entry *copy = copies_[i][input.input])
      copies.push_back({programs_[i].get(), copy});
  return copies;
}

void CommonInputs::merge_verdicts(ArrayRef<Report> reports, Report &merged) const {
  merged.verdicts.assign(count_, {nullptr});
  for (size_t i = 0; i < reports.size(); ++i)
    for (const Verdict &verdict : reports[i].verdicts)
      if (Verdict &kept = merged.verdicts[numbers_[i][verdict.entry->input]]; kept.error == JvmError::None)
        kept = verdict;
  llvm::erase_if(merged.verdicts, [](const Verdict &verdict) { return !verdict.entry; });
}

void CommonInputs::merge_findings(llvm::MutableArrayRef<Report> reports, Report &merged) const {
  std::vector<NumberedFinding> all;
  for (size_t i = 0; i < reports.size(); ++i)
    for (Finding &finding : reports[i].findings)
      all.push_back({finding.input ? numbers_[i][*finding.input] : UINT32_MAX, reports[i].release, &finding});
  llvm::stable_sort(all, [](const auto &one, const auto &other) { return one.input < other.input; });
  merged.findings.reserve(all.size());
  for (ArrayRef<NumberedFinding> rest = all; !rest.empty();) {
    auto of_file = rest.take_while([&](const NumberedFinding &next) { return next.input == rest[0].input; });
    merge_equal(of_file, merged.findings);
    rest = rest.drop_front(of_file.size());
  }
}

Report CommonInputs::merge(std::vector<Report> reports) const {
  Report merged;
  merge_verdicts(reports, merged);
  merge_findings(reports, merged);
  merged.problems = merge_problems(reports, &Report::problems);
  merged.warnings = merge_problems(reports, &Report::warnings);
  merged.release = reports.front().release;
  merged.program = programs_.front();
  merged.programs = programs_;
  for (const Report &report : reports)
    merged.releases.push_back(report.release);
  return merged;
}

} // namespace classlint
