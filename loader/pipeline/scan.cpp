#include "loader/pipeline/scan.h"

namespace classlint {
namespace {

ClassSummary &scan_bytes(const Result<Bytes> &bytes, const Release &release, Phase until, Worker &worker) {
  Parser &parser = worker.input.parser;
  ClassSummary &summary = summarize(bytes, release, Trust::None, parser, worker.arena);
  if (!summary.is_well_formed() || until < Phase::Verify)
    return summary;
  summary.passed_scan = worker.verifier.scan(parser.file(), release);
  if (summary.passed_scan)
    summary.questions = worker.arena.copy(worker.verifier.questions());
  if (until >= Phase::Resolve) {
    Interner &interner = worker.linker.interner();
    summary.references = summarize_references(parser.file(), worker.verifier.uses(), interner, worker.arena);
    summary.bootstraps = summarize_bootstraps(parser.file(), interner, worker.arena);
  }
  return summary;
}

/// `scanner` has just made the summary.
void record_scan(ReleaseInput input, const ClassSummary &summary, Worker &scanner) {
  input.program->summaries.add_input(*input.entry, summary);
  if (summary.is_well_formed())
    for (const auto &observer : input.program->observers)
      observer->scanned(*input.entry, scanner.input.parser.file(), scanner.verifier.uses(),
                        input.program->worker(scanner.number));
}

void scan_for_one(ReleaseInput input, const Result<Bytes> &bytes, Worker &worker) {
  record_scan(input, scan_bytes(bytes, input.program->release, input.program->options.until, worker), worker);
}

/// The class version, or zero if releases read such a class in different ways: they differ on minor versions,
/// and on the letters in the names of old classes.
unsigned shareable_version(const Result<Bytes> &bytes) {
  constexpr size_t minor_at = 4, major_at = 6;
  if (!bytes || bytes->size() < major_at + 2 || u2_at(bytes->data() + minor_at) != 0)
    return 0;
  unsigned major = u2_at(bytes->data() + major_at);
  return major < since::java5 ? 0 : major;
}

} // namespace

void scan_input(Program &program, const Entry &input, Worker &worker) {
  if (!program.summaries.of_input(input) && !program.stands_alone(input))
    scan_for_one({&program, &input}, read(input, worker.input.buffer), worker);
}

void scan_for_releases(ArrayRef<ReleaseInput> copies, unsigned worker_number) {
  SmallVector<ReleaseInput, 4> waiting;
  llvm::copy_if(copies, std::back_inserter(waiting),
                [](ReleaseInput copy) { return !copy.program->stands_alone(*copy.entry); });
  if (waiting.empty())
    return;
  Worker &worker = copies.front().program->worker(worker_number);
  Result<Bytes> bytes = read(*copies.front().entry, worker.input.buffer);
  unsigned major = shareable_version(bytes);
  auto *sharers = std::partition(waiting.begin(), waiting.end(), [&](ReleaseInput copy) {
    return major == 0 || major > copy.program->release.newest_class_version();
  });
  if (waiting.end() - sharers > 1) {
    Phase until = sharers->program->options.until;
    Release strictest = sharers->program->release.strictest();
    const ClassSummary &summary = scan_bytes(bytes, strictest, until, worker);
    if (summary.is_well_formed() &&
        (summary.passed_scan || major < since::stack_maps || until < Phase::Verify)) {
      for (ReleaseInput copy : llvm::make_range(sharers, waiting.end()))
        record_scan(copy, summary, worker);
      waiting.erase(sharers, waiting.end());
    }
  }
  for (ReleaseInput copy : waiting)
    scan_for_one(copy, bytes, worker);
}

} // namespace classlint
