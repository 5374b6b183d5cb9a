#include "tools/places/places.h"

#include "loader/pipeline/program.h"
#include "loader/source/files.h"
#include "tools/driver/baseline.h"
#include "tools/places/source_finder.h"
#include "tools/report/wording.h"
#include "verifier/base/hash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <map>

namespace classlint {
namespace {

/// `a.war` for `a.war!/b.jar!/C.class`.
StringRef outermost_file(StringRef file) {
  return file.take_front(std::string_view(file).find("!/"));
}

/// Asks the system once for each folder.
class RealPaths {
public:
  /// Of a file that need not exist. Entries of archives keep their `!/`.
  std::string of(StringRef file) {
    StringRef folder = llvm::sys::path::parent_path(outermost_file(file));
    auto [known, is_new] = folders_.try_emplace(folder);
    if (is_new)
      known->second = real_path(folder.empty() ? "." : folder);
    return join_path(known->second, file.drop_front(folder.size()).ltrim('/'));
  }

private:
  llvm::StringMap<std::string> folders_;
};

const Entry *entry_of(const Report &report, const Finding &finding) {
  const Program *program = report.program.get();
  for (const std::shared_ptr<Program> &other : report.programs)
    if (!finding.releases.empty() && finding.releases.front() == other->release.number())
      program = other.get();
  return finding.input ? program->class_path.inputs()[*finding.input] : nullptr;
}

uint32_t line_of_declaration(const Finding &finding, const SourceText &text, const DebugInfo &compiled) {
  uint32_t declared = text.line_of(to_utf8(compiled.class_name), to_utf8(method_name(finding)));
  uint32_t first = compiled.lines.empty() ? 0 : compiled.origins_of(compiled.lines.front()).back().line;
  // Its code tells more of an anonymous class than the declaration of the class around it.
  StringRef last_part = compiled.class_name.rsplit('$').second;
  bool is_anonymous = !last_part.empty() && llvm::isDigit(last_part.front());
  return (is_anonymous || !declared) && first > 0 && first <= text.line_count ? first : declared;
}

class SourceLocator {
public:
  explicit SourceLocator(SourceTree &tree) : tree_(tree), finder_(tree) {}

  /// The findings are all in that class file.
  void locate(const Entry &entry, ArrayRef<Finding> findings, llvm::MutableArrayRef<FilePlace> places) {
    const Finding &first = findings.front();
    ClassOrigin origin{real_paths_.of(first.file), module_around(container_of(first)),
                       outermost_file(first.file) != first.file};
    // Kotlin's classes name further files.
    StringRef source = findings.back().source;
    if (is_source_name(source) && !ends_with(source, ".kt") && !source.contains('/') &&
        !finder_.has_candidates(origin, to_utf8(source)))
      return;
    DebugInfo compiled(read(entry, buffer_).value_or(Bytes()));
    if (compiled.class_name.empty())
      compiled.class_name = first.class_name;
    std::string guess = top_class_of(compiled.class_name).str() + ".java";
    if (compiled.source_file.empty())
      compiled.source_file = guess;
    files_.clear();
    for (auto [finding, place] : llvm::zip(findings, places))
      place = place_in_source(finding, origin, compiled);
  }

private:
  StringRef module_around(StringRef container) {
    auto [known, is_new] = modules_.try_emplace(container);
    if (is_new)
      known->second = tree_.module_of(real_path(outermost_file(container)));
    return known->second;
  }

  FilePlace place_in_source(const Finding &finding, const ClassOrigin &origin, const DebugInfo &compiled) {
    for (const SourceLine &wanted : compiled.origins_of(finding.line.value_or(0))) {
      auto [known, is_new] = files_.try_emplace({wanted.file, wanted.class_name});
      if (is_new)
        known->second = finder_.find(origin, compiled, wanted);
      const SourceText *text = known->second.get();
      if (!text)
        continue;
      bool is_there = wanted.line > 0 && wanted.line <= text->line_count;
      return {text->path, is_there ? wanted.line : line_of_declaration(finding, *text, compiled)};
    }
    return {};
  }

  SourceTree &tree_;
  SourceFinder finder_;
  RealPaths real_paths_;
  llvm::StringMap<StringRef> modules_;
  ReadBuffer buffer_;
  /// Those that the current class names.
  std::map<std::pair<StringRef, StringRef>, std::shared_ptr<const SourceText>> files_;
};

/// Findings with one key are told apart by their order.
class Fingerprints {
public:
  uint64_t next(const std::string &key) {
    uint64_t digest = digest_text(key);
    size_t earlier = counts_[digest >> 1]++;
    return earlier == 0 ? digest : digest_text(key + ' ' + std::to_string(earlier));
  }

private:
  llvm::DenseMap<uint64_t, size_t> counts_; ///< It keeps the highest keys for itself.
};

} // namespace

std::vector<FilePlace> find_sources(const Report &report, ArrayRef<std::string> source_path) {
  std::vector<FilePlace> places(report.findings.size());
  if (places.empty())
    return places;
  SourceTree tree(repository_root(), source_path);
  StringRef package;
  for (const Finding &finding : report.findings)
    if (std::exchange(package, package_of(finding.class_name)) != package_of(finding.class_name))
      tree.expect(finding.class_name);
  SourceLocator locator(tree);
  for (ArrayRef<Finding> rest = report.findings; !rest.empty();) {
    ArrayRef<Finding> same =
        rest.take_while([&](const Finding &next) { return next.file == rest.front().file; });
    // A finding about a copy in a dependency is filed under an input.
    if (const Entry *entry = entry_of(report, same.front()); entry && file_of(*entry) == same.front().file)
      locator.locate(*entry, same, {&places[places.size() - rest.size()], same.size()});
    rest = rest.drop_front(same.size());
  }
  return places;
}

void prepare_for_ci(Results &results, ArrayRef<FilePlace> sources) {
  if (results.findings.empty() && results.problems.empty())
    return;
  std::string root = repository_root();
  RealPaths real_paths;
  auto from_root = [&](const std::string &path) {
    return is_within(path, root) ? relative_path(path, root) : path;
  };
  StringRef last_file;
  FilePlace last_place;
  auto place_of_file = [&](StringRef file) {
    if (StringRef outer = outermost_file(file); std::exchange(last_file, outer) != outer)
      last_place.path = outer.empty() ? "" : from_root(real_paths.of(outer));
    return last_place;
  };
  Fingerprints fingerprints;
  for (auto [finding, source] : llvm::zip(results.findings, sources)) {
    results.places.push_back(source.path.empty() ? place_of_file(finding.file)
                                                 : FilePlace{from_root(source.path), source.line});
    results.fingerprints.push_back(fingerprints.next(baseline_key(finding)));
  }
  for (const Problem &trouble : results.problems) {
    results.problem_places.push_back(place_of_file(trouble.file));
    results.problem_fingerprints.push_back(fingerprints.next(describe(trouble)));
  }
}

} // namespace classlint
