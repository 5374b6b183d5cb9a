#include "tools/driver/baseline.h"

#include "tools/driver/text_file.h"
#include "tools/report/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace classlint {
namespace {

constexpr llvm::StringLiteral baseline_title = "classlint baseline";
constexpr unsigned baseline_version = 1;
constexpr size_t key_columns = 5, rule_column = 2;

/// One word, which cannot start a comment.
std::string as_column(StringRef text) {
  std::string spelled = without_controls(text), word;
  if (!spelled.empty() && spelled.front() != '#' && spelled.find(' ') == std::string::npos)
    return spelled;
  for (char character : spelled)
    if (character == ' ' || (character == '#' && word.empty()))
      word += character == ' ' ? "\\u0020" : "\\u0023";
    else
      word += character;
  return word.empty() ? "-" : word;
}

/// Compilers number lambdas, accessors and anonymous classes in source order: `lambda$run$12` gives
/// `lambda$run$N`.
std::string without_numbering(StringRef name) {
  std::string plain;
  while (!name.empty()) {
    size_t length = std::min(name.find('$'), name.size() - 1) + 1;
    plain += name.take_front(length);
    name = name.drop_front(length);
    if (plain.back() == '$' && !name.empty() && llvm::isDigit(name.front())) {
      plain += 'N';
      name = name.drop_while(llvm::isDigit);
    }
  }
  return plain;
}

/// What tells the finding from others of its rule in its method.
std::string subject_of(const Finding &finding) {
  std::string subject = finding.target;
  auto add = [&](StringRef part) { subject += (subject.empty() || part.empty() ? "" : ",") + part.str(); };
  if (subject.empty() && finding.phase != Phase::Lint)
    add(finding.opcode);
  if (StringRef(finding.target).split('.').first != finding.missing_class)
    add(finding.missing_class);
  if (finding.mismatch)
    add(finding.mismatch->found + "->" + finding.mismatch->expected);
  return subject;
}

Result<void> check_baseline_title(StringRef line, const std::string &place) {
  unsigned version = 0;
  if (!line.consume_front(baseline_title) || !llvm::to_integer(line.trim(), version, 10) || version == 0)
    return problem(place, "this is no baseline: it does not start with `classlint baseline 1`");
  if (version > baseline_version)
    return problem(place, classlint::format("this baseline has format version {0}, and this classlint reads "
                                            "version {1}; use a newer classlint",
                                            version, baseline_version));
  return {};
}

} // namespace

StringRef without_place_and_version(StringRef path) {
  StringRef name = path.substr(path.rfind('/') + 1);
  for (size_t i = 0; i + 1 < name.size(); ++i)
    if (name[i] == '-' && llvm::isDigit(name[i + 1]))
      return name.take_front(i);
  return name;
}

std::string baseline_key(const Finding &finding) {
  std::string place = finding.class_name.empty() ? without_place_and_version(container_of(finding)).str()
                                                 : without_numbering(finding.class_name);
  return llvm::join_items(' ', as_column(place), as_column(without_numbering(finding.method)),
                          name_of(finding.rule), name_of(finding.severity),
                          as_column(without_numbering(subject_of(finding))));
}

Baseline::Baseline(ArrayRef<Finding> findings) {
  // A further class that falls with a known cause is a new fault, and so is a further release.
  for (const Finding &finding : findings)
    entries_[baseline_key(finding)].count +=
        (1 + uint64_t{finding.takes_down}) * std::max<size_t>(finding.releases.size(), 1);
}

Result<Baseline> Baseline::read(const std::string &path) {
  TRY_LET(text, read_text_file(path, "baseline"));
  Baseline baseline;
  bool has_title = false;
  size_t number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    line = line.trim();
    if (line.empty() || line.front() == '#')
      continue;
    if (!std::exchange(has_title, true)) {
      TRY(check_baseline_title(line, path));
      continue;
    }
    SmallVector<StringRef, key_columns + 1> columns;
    llvm::SplitString(line, columns, " \t");
    uint64_t count = 0;
    if (columns.size() != key_columns + 1 || !llvm::to_integer(columns.pop_back_val(), count, 10))
      return problem(classlint::format("{0}:{1}", path, number),
                     "expected a class, a method, a rule, a severity, a subject and a count");
    // A merge may leave a line twice, which must not make room for a new fault.
    Accepted &accepted = baseline.entries_[llvm::join(columns, " ")];
    accepted = {std::max(accepted.count, count), number};
  }
  if (!has_title)
    TRY(check_baseline_title("", path));
  return baseline;
}

Result<void> Baseline::check_replaceable(const std::string &path) {
  if (!llvm::sys::fs::is_regular_file(path))
    return {};
  Result<std::string> text = read_text_file(path, "baseline");
  if (text && (text->empty() || llvm::any_of(llvm::split(*text, '\n'), [](StringRef line) {
                 return starts_with(line, baseline_title);
               })))
    return {};
  return problem(path, "this file is no baseline, so it is not replaced; give --write-baseline another name");
}

void Baseline::write(llvm::raw_ostream &out) const {
  out << baseline_title << ' ' << baseline_version << "\n# class method rule severity subject count\n";
  for (const auto &[key, accepted] : entries_)
    out << key << ' ' << accepted.count << '\n';
}

void Baseline::remove_known(std::vector<Finding> &findings) const {
  Baseline current(findings);
  llvm::erase_if(findings, [&](Finding &finding) {
    auto known = entries_.find(baseline_key(finding));
    if (known == entries_.end())
      return false;
    uint64_t count = current.entries_[known->first].count;
    if (count > known->second.count)
      finding.notes.push_back(classlint::format("the baseline accepts {0} of these, and now there are {1}",
                                                known->second.count, count));
    return count <= known->second.count;
  });
}

std::vector<Baseline::Stale> Baseline::stale_beside(const Baseline &current,
                                                    function_ref<bool(Rule)> was_checked) const {
  std::vector<Stale> stale;
  for (const auto &[key, accepted] : entries_) {
    if (auto now = current.entries_.find(key);
        now != current.entries_.end() && now->second.count >= accepted.count)
      continue;
    SmallVector<StringRef, key_columns> columns;
    StringRef(key).split(columns, ' ');
    if (std::optional<Rule> rule = find_rule(columns[rule_column]); !rule || was_checked(*rule))
      stale.push_back({accepted.line, key});
  }
  return stale;
}

} // namespace classlint
