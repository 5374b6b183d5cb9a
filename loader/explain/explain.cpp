#include "loader/explain/explain.h"

#include "loader/explain/linkage.h"
#include "loader/explain/method_story.h"
#include "loader/explain/out_of_sight.h"
#include "loader/link/lookup.h"

#include <llvm/ADT/StringMap.h>

namespace classlint {
namespace {

/// Explains the findings of one input.
class InputExplainer {
public:
  InputExplainer(Program &program, Worker &worker, const Entry &input)
      : program_(program), worker_(worker), input_(input) {}

  void run(ArrayRef<Finding *> findings, NearMisses &near_misses, Listings listings) {
    llvm::StringMap<SmallVector<Finding *, 2>> by_method;
    for (Finding *finding : findings)
      if (is_about_code(*finding) && (listings == Listings::With || needs_trace(*finding)))
        by_method[finding->method].push_back(finding);
    const Class *checked = load(!by_method.empty());
    if (!checked)
      return;
    if (file_)
      explain_methods(*checked, by_method, listings);
    for (Finding *finding : findings)
      if (!explain_out_of_sight(*finding, *checked, program_))
        near_misses.explain(*finding, *checked);
  }

private:
  static bool is_about_code(const Finding &finding) {
    return !finding.method.empty() &&
           (finding.phase == Phase::Verify || (finding.phase > Phase::Verify && finding.offset));
  }

  /// Gives the class as the run saw it, and reads its file again if that is needed.
  const Class *load(bool needs_file) {
    Linker &linker = worker_.linker;
    if (!program_.stands_alone(input_)) {
      if (needs_file)
        file_ = worker_.input.reopen(input_, program_.release).value_or(nullptr);
      return &linker.load(program_.loaders.loader_of(input_), linker.interner().intern(input_.name));
    }
    worker_.scratch.reset();
    const ClassSummary &summary = summarize(read(input_, worker_.input.buffer), program_.release, Trust::None,
                                            worker_.input.parser, worker_.scratch);
    if (!summary.name)
      return nullptr;
    file_ = needs_file && summary.is_well_formed() ? &worker_.input.parser.file() : nullptr;
    fresh_loader_.emplace(program_.platform_loader, program_.class_path, Definition{&input_, &summary},
                          worker_.scratch);
    return &linker.load(*fresh_loader_, summary.name);
  }

  void explain_methods(const Class &checked, const llvm::StringMap<SmallVector<Finding *, 2>> &by_method,
                       Listings listings) {
    ClassHierarchy hierarchy(worker_.linker, checked);
    ClassStory story{{worker_.verifier, *file_, program_.release, hierarchy},
                     worker_.linker.interner(),
                     worker_.supertype.parser,
                     ShortNames(*file_)};
    for (const Method &method : file_->methods) {
      auto found = method.has_code() ? by_method.find(method_key(method.signature)) : by_method.end();
      if (found == by_method.end())
        continue;
      MethodStory method_story(story, method, found->second);
      std::shared_ptr<const Listing> listing =
          listings == Listings::With ? std::make_shared<Listing>(list_method(method_story)) : nullptr;
      for (Finding *finding : found->second) {
        finding->listing = listing;
        if (needs_trace(*finding))
          explain_verification(*finding, method_story);
      }
    }
  }

  Program &program_;
  Worker &worker_;
  const Entry &input_;
  const ClassFile *file_ = nullptr;
  std::optional<Loader> fresh_loader_;
};

} // namespace

void explain(const Report &report, llvm::MutableArrayRef<Finding *> findings, Listings listings) {
  if (report.programs.empty())
    explain(*report.program, findings, listings);
  for (const std::shared_ptr<Program> &program : report.programs) {
    std::vector<Finding *> own;
    llvm::copy_if(findings, std::back_inserter(own), [&](const Finding *finding) {
      return finding->input && finding->releases.front() == program->release.number();
    });
    explain(*program, own, listings);
  }
}

void explain(Program &program, llvm::MutableArrayRef<Finding *> findings, Listings listings) {
  std::vector<Finding *> sorted;
  llvm::copy_if(findings, std::back_inserter(sorted),
                [](const Finding *finding) { return finding->input && finding->phase != Phase::Format; });
  if (sorted.empty())
    return;
  llvm::stable_sort(sorted,
                    [](const Finding *one, const Finding *other) { return one->input < other->input; });
  std::vector<ArrayRef<Finding *>> by_input;
  for (ArrayRef<Finding *> rest = sorted; !rest.empty(); rest = rest.drop_front(by_input.back().size()))
    by_input.push_back(
        rest.take_while([&](const Finding *finding) { return finding->input == rest[0]->input; }));

  constexpr size_t inputs_per_task = 16;
  PathIndex index(program);
  std::vector<std::optional<NearMisses>> near_misses(program.workers.count());
  program.workers.for_each(by_input.size(), inputs_per_task, [&](size_t i, unsigned number) {
    Worker &worker = program.worker(number);
    if (!near_misses[number])
      near_misses[number].emplace(program, worker, index);
    InputExplainer(program, worker, *program.class_path.inputs()[*by_input[i].front()->input])
        .run(by_input[i], *near_misses[number], listings);
  });
}

} // namespace classlint
