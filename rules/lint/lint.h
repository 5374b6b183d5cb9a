// What a lint is: up to three checks, each given what is known at one stage of the pipeline.
#pragma once

#include "loader/link/lookup.h"
#include "loader/pipeline/program.h"
#include "rules/lint/facts.h"
#include "verifier/base/fault.h"
#include "verifier/base/text.h"

namespace classlint {

/// Takes the findings of the lint that is running.
class Reporter {
public:
  explicit Reporter(std::vector<Finding> &findings) : findings_(findings) {}

  Rule rule{};

  template <class... Args>
  [[gnu::cold]] Fault report(const char *pattern, const Args &...args) {
    return Fault(findings_.emplace_back(rule, format(pattern, args...)));
  }

private:
  std::vector<Finding> &findings_;
};

/// Says which method, and which of its instructions, a finding is about.
Fault place(Fault fault, const ClassFile &file, const Method &method, std::optional<uint32_t> offset = {});
/// Says which class or member a finding is about.
Fault about(Fault fault, StringRef target);

/// A well-formed class file while its bytes are in cache. Its code may be wrong in any way, though the
/// findings are then dropped. Other classes cannot be asked about.
struct FileView : Reporter {
  const ClassFile &file;
  ArrayRef<UseSet> uses; ///< By constant index.
  const Release &release;
  ClassFacts &facts;
  Arena &arena; ///< Lasts as long as the facts.
  Memos &memos;
};

/// A class among the others. It is well-formed, but may have failed to load.
struct ClassView : Reporter {
  const Class &type;
  ArrayRef<Reference> references;
  ArrayRef<BootstrapCall> bootstraps;
  Verified verified;
  const Outcome &outcome; ///< What the JVM would throw.
  ClassFacts &facts;
  Worker &worker;
  Knowledge &knowledge;
  const ClassFile *opened = nullptr;

  /// Whether it loads and its own methods verify. Reflection never gets to the members of one that does not.
  bool links() const { return type.is_loaded && !(type.verification.get() && *type.verification.get()); }
  /// Whether it is defined in a fresh loader, where no `check_path` sees it.
  bool is_alone() const { return type.loader->own_arena() != nullptr; }
  const Class &load(Symbol name) { return worker.linker.load(*type.loader, name); }
  /// Reads the class again, which costs as much as all lints together. Null if it cannot be read any more.
  const ClassFile *file();
};

/// The whole class path, after every input has been checked. There is none with `--isolate`.
struct PathView : Reporter {
  Program &program;
  ArrayRef<const Class *> classes; ///< By input; null for a copy that is never loaded.
  ArrayRef<ClassFacts> facts;      ///< By input.
  Worker &worker;

  /// The part of `classes` that is from the same jar or folder as that input.
  ArrayRef<const Class *> classes_beside(uint32_t input) const;
  const Class &load(StringRef name, unsigned search_path) {
    return worker.linker.load(program.loaders.loader_at(search_path), worker.linker.interner().intern(name));
  }
};

/// Says which input, or which other file, a finding of the class path is on.
Fault on_input(Fault fault, const Entry &input);
Fault on_file(Fault fault, std::string file);

struct Lint {
  void (*check_file)(FileView &) = nullptr;
  void (*check_class)(ClassView &) = nullptr;
  void (*check_path)(PathView &) = nullptr;
  /// Whether it reads `ClassFacts::nesting`.
  bool needs_nesting = false;
};

/// Each lint's file defines its own.
template <Rule>
Lint lint();

#define RULE(id, name, phase, error, severity)
#define LINT_RULE(id, name, phase, error, severity)                                                          \
  template <>                                                                                                \
  Lint lint<Rule::id>();
#include "verifier/base/rules.def"

} // namespace classlint
