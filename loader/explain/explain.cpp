#include "loader/explain/explain.h"

#include "loader/explain/explainer.h"

namespace classlint {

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
  // In a large program, one explanation may have to index it, and is then worth a thread.
  constexpr size_t large_program = 1 << 14;
  size_t inputs_per_task = program.class_path.inputs().size() < large_program
                               ? 16
                               : std::min<size_t>(findings.size() / 64 + 1, 16);
  ExplainableFindings explainable(findings);
  PathIndex index(program);
  std::vector<std::optional<Explainer>> explainers(program.workers.count());
  program.workers.for_each(explainable.by_input().size(), inputs_per_task, [&](size_t i, unsigned number) {
    if (!explainers[number])
      explainers[number].emplace(program, program.worker(number), index);
    ArrayRef<Finding *> of_input = explainable.by_input()[i];
    explainers[number]->explain(*program.class_path.inputs()[*of_input.front()->input], of_input, listings);
  });
}

} // namespace classlint
