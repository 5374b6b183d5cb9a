#include "tools/dump/analysis.h"

namespace classlint::dump {

Frames::Frames(const TraceSetting &setting, const Method &method) {
  if (algorithm_of(setting.file) == Algorithm::TypeChecking)
    checked_.emplace(setting, method, Algorithm::TypeChecking);
  if (!checked_ || checked_->fault())
    inferred_.emplace(setting, method, Algorithm::Inference);
}

std::optional<FrameView> Frames::before(uint32_t offset) const {
  std::optional<FrameView> frame = checked_ ? checked_->before(offset) : std::nullopt;
  return frame || !inferred_ ? frame : inferred_->before(offset);
}

Analysis::Analysis(Program &program, Worker &worker, const Entry &entry, Bytes bytes)
    : worker_(&worker), release_(program.release) {
  worker.scratch.reset();
  const ClassSummary &summary = parse(bytes);
  if (summary.format_fault)
    findings_.push_back(*summary.format_fault);
  if (!summary.name)
    return;
  file_ = &worker.input.parser.file();
  // The parser stops in the last method that it lists, if in any.
  bool stops_in_method = summary.format_fault && starts_with(summary.format_fault->path, "methods");
  sound_methods_ = file_->methods.size() - (stops_in_method && !file_->methods.empty());
  definition_ = {&entry, &summary};
  loader_.emplace(program.platform_loader, program.class_path, entry, definition_, worker.scratch);
  const Class &defined = worker.linker.load(*loader_, summary.name);
  hierarchy_.emplace(worker.linker, defined);
  if (summary.is_well_formed())
    examine(defined);
}

/// A class that is too new for the target is still read, as its own release would read it.
const ClassSummary &Analysis::parse(Bytes bytes) {
  Parser &parser = worker_->input.parser;
  const ClassSummary &summary = summarize(bytes, release_, Trust::None, parser, worker_->scratch);
  if (!summary.format_fault || summary.format_fault->rule != Rule::UnsupportedVersion ||
      summary.major < release_.newest_class_version())
    return summary;
  Finding too_new = *summary.format_fault;
  release_ = Release(Release::of_class_version(summary.major), /*preview=*/true);
  const ClassSummary &again = summarize(bytes, release_, Trust::None, parser, worker_->scratch);
  if (!again.format_fault || again.format_fault->rule != Rule::UnsupportedVersion)
    findings_.push_back(std::move(too_new));
  return again;
}

void Analysis::examine(const Class &defined) {
  Outcome outcome;
  Examination examination(*worker_, defined, outcome);
  if (defined.is_loaded || examination.report_loading())
    examination.verify(*file_);
  for (Incident &incident : outcome.incidents) {
    if (incident.cause && !incident.cause->refusal)
      incident.finding.notes.push_back(file_of(*incident.cause->culprit) + ": " +
                                       incident.cause->finding.message);
    else if (incident.cause)
      outcome.refusal = incident.cause->refusal;
    findings_.push_back(std::move(incident.finding));
  }
  refusal_ = std::move(outcome.refusal);
}

bool Analysis::has_short_code_header() const {
  return file_ && uses_short_code_header(*file_, release_);
}

Frames Analysis::frames_of(size_t method, Bytes code) {
  if (method >= sound_methods_ || refusal_ || code.empty() ||
      file_->methods[method].code.bytes.data() != code.data())
    return {};
  return {{worker_->verifier, *file_, release_, *hierarchy_}, file_->methods[method]};
}

} // namespace classlint::dump
