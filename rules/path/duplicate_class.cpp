#include "rules/analysis/api.h"
#include "rules/analysis/deployment.h"
#include "rules/lint/lint.h"

namespace classlint {
namespace {

/// Most copies have been repacked as they were, so they need not be inflated.
bool are_deflated_alike(const Entry &one, const Entry &other) {
  if (one.size != other.size || one.size == UINT32_MAX)
    return false;
  StringRef data = as_text(one.source->deflated(one));
  return !data.empty() && data == as_text(other.source->deflated(other));
}

void compare_copies(PathView &view, const Entry &winner, const Entry &loser) {
  if (are_deflated_alike(winner, loser))
    return;
  OpenFile &first = view.worker.input, &second = view.worker.supertype;
  Result<Bytes> winning = read(winner, first.buffer), losing = read(loser, second.buffer);
  if (!winning || !losing || as_text(*winning) == as_text(*losing))
    return;
  const Release &release = view.program.release;
  bool are_sound = first.parser.parse(*winning, release) && second.parser.parse(*losing, release);
  std::string lost = are_sound ? api_only_in(second.parser.file(), first.parser.file()) : "";
  bool is_on_loser = loser.input != Entry::not_an_input;
  Fault fault = view.report(is_on_loser ? "another version of the class comes first on the class path"
                                        : "the class hides another version of itself on the class path");
  on_input(fault, is_on_loser ? loser : winner)
      .note("`{0}` wins over `{1}`", file_of(winner), file_of(loser))
      .help("keep one version on the class path, or relocate one of them");
  if (lost.empty())
    fault.finding().severity = Severity::Note;
  else
    fault.note("only the hidden one has {0}", lost);
}

void check_duplicates(PathView &view) {
  const Program &program = view.program;
  llvm::DenseSet<const Source *> resources = resource_sources(program.class_path);
  program.class_path.for_each_entry([&](const Entry &entry) {
    if (entry.is_first_listed || program.summaries.of_input(entry) || resources.contains(entry.source))
      return;
    const Entry *winner = program.class_path.find_beside(entry);
    // Every jar of a package may describe it.
    if (!winner || winner == &entry || ends_with(entry.name, "package-info"))
      return;
    bool involves_input = entry.input != Entry::not_an_input || winner->input != Entry::not_an_input;
    if (involves_input && !program.platform->find_package(package_of(entry.name)) &&
        !program.platform->find(entry.name))
      compare_copies(view, *winner, entry);
  });
}

} // namespace

template <>
Lint lint<Rule::DuplicateClass>() {
  return {.check_path = check_duplicates};
}

} // namespace classlint
