#include "loader/explain/explainer.h"

#include "loader/explain/method_story.h"
#include "loader/explain/out_of_sight.h"
#include "loader/link/lookup.h"

namespace classlint {
namespace {

using FindingsByMethod = llvm::StringMap<SmallVector<Finding *, 2>>;

bool is_about_code(const Finding &finding) {
  return !finding.method.empty() &&
         (finding.phase == Phase::Verify || (finding.phase > Phase::Verify && finding.offset));
}

void explain_methods(const Class &checked, const ClassFile &file, const FindingsByMethod &by_method,
                     Worker &worker, Listings listings) {
  ClassHierarchy hierarchy(worker.linker, checked);
  ClassStory story{{worker.verifier, file, worker.linker.release(), hierarchy},
                   worker.linker.interner(),
                   worker.supertype.parser,
                   ShortNames(file)};
  for (const Method &method : file.methods) {
    auto found = method.has_code() ? by_method.find(method_key(method.signature)) : by_method.end();
    if (found == by_method.end())
      continue;
    MethodStory method_story(story, method, found->second);
    for (Finding *finding : found->second)
      if (needs_trace(*finding))
        explain_verification(*finding, method_story);
    if (listings == Listings::Without)
      continue;
    auto listing = std::make_shared<Listing>(
        listings == Listings::With ? list_method(method_story) : list_excerpts(method_story, found->second));
    for (Finding *finding : found->second)
      finding->listing = listing;
  }
}

} // namespace

ExplainableFindings::ExplainableFindings(ArrayRef<Finding *> findings) {
  llvm::copy_if(findings, std::back_inserter(sorted_),
                [](const Finding *finding) { return finding->input && finding->phase != Phase::Format; });
  auto input_order = [](const Finding *one, const Finding *other) { return one->input < other->input; };
  if (!llvm::is_sorted(sorted_, input_order))
    llvm::stable_sort(sorted_, input_order);
  for (ArrayRef<Finding *> rest = sorted_; !rest.empty(); rest = rest.drop_front(by_input_.back().size()))
    by_input_.push_back(
        rest.take_while([&](const Finding *finding) { return finding->input == rest[0]->input; }));
}

void Explainer::explain(const Entry &input, ArrayRef<Finding *> findings, Listings listings) {
  if (program_.stands_alone(input)) {
    Isolation isolation(program_, worker_, &input);
    return explain(isolation, 0, findings, listings);
  }
  Linker &linker = worker_.linker;
  explain(
      linker.load(program_.loaders.loader_of(input), linker.interner().intern(input.name)),
      [&] { return worker_.input.reopen(input, program_.release).value_or(nullptr); }, findings, listings);
}

void Explainer::explain(Isolation &isolation, size_t index, ArrayRef<Finding *> findings, Listings listings) {
  if (const Class *checked = isolation.load(index))
    explain(
        *checked, [&] { return isolation.open(index); }, findings, listings);
  near_misses_.forget_fresh_loader();
}

void Explainer::explain(const Class &checked, function_ref<const ClassFile *()> open,
                        ArrayRef<Finding *> findings, Listings listings) {
  FindingsByMethod by_method;
  for (Finding *finding : findings)
    if (is_about_code(*finding) && (listings != Listings::Without || needs_trace(*finding)))
      by_method[finding->method].push_back(finding);
  if (const ClassFile *file = by_method.empty() ? nullptr : open())
    explain_methods(checked, *file, by_method, worker_, listings);
  for (Finding *finding : findings)
    if (!explain_out_of_sight(*finding, checked, program_))
      near_misses_.explain(*finding, checked);
}

} // namespace classlint
