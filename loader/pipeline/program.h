// Everything that one run knows: its sources, its loaders and what each thread has gathered.
#pragma once

#include "loader/link/linker.h"
#include "loader/link/loader_tree.h"
#include "loader/pipeline/check.h"
#include "loader/pipeline/observer.h"
#include "verifier/flow/verifier.h"

#include <unordered_map>

namespace classlint {

/// A class file's bytes and their parse.
struct OpenFile {
  explicit OpenFile(Interner &interner) : parser(interner) {}

  /// For a class that has passed the format checks before.
  Result<const ClassFile *> reopen(const Entry &entry, const Release &release, Trust trust = Trust::None);

  ReadBuffer buffer;
  Parser parser;
};

/// One thread's tools.
struct Worker {
  Worker(SymbolTable &symbols, Summaries &summaries, const Release &release, unsigned thread = 0)
      : number(thread), linker(symbols, summaries, release) {}

  const unsigned number;
  Linker linker;
  /// The class being checked, and a supertype that is verified meanwhile.
  OpenFile input{linker.interner()}, supertype{linker.interner()};
  Verifier verifier{linker.interner()};
  /// Lasts for the run.
  Arena arena;
  /// Lasts for one class.
  Arena scratch;
};

/// What became of a class-path class's methods in a loader of its own.
struct StandaloneVerification {
  std::optional<Failure> failure;
  std::vector<Symbol> names_asked_for; ///< Sorted for `lists`. The result holds wherever these mean the same.
};

/// What a program is read from. It holds no symbol, so it can outlast a program.
struct Sources {
  /// Opens the JDK and the class path. Fails only for the JDK.
  static Result<std::shared_ptr<const Sources>> open(const CheckOptions &options);
  Sources(const CheckOptions &chosen, std::unique_ptr<Platform> jdk);

  const CheckOptions options;
  const Workers workers;
  const std::unique_ptr<Platform> platform;
  const Release release;
  const ClassPath class_path;
  const ModuleLayer modules;
};

class Program {
public:
  explicit Program(std::shared_ptr<const Sources> opened,
                   std::shared_ptr<SymbolTable> known_symbols = nullptr);

  /// Each thread must use its own number, below `workers.count()`.
  Worker &worker(unsigned number);

  /// Whether an input is defined in a fresh loader: with `--isolate`, or because another copy comes first.
  bool stands_alone(const Entry &input) const;

  /// `verify` is called only the first time.
  const StandaloneVerification &standalone_verification(const Entry &entry,
                                                        function_ref<StandaloneVerification()> verify);

  const std::shared_ptr<const Sources> sources;
  const CheckOptions &options = sources->options;
  const Workers &workers = sources->workers;
  const Platform *const platform = sources->platform.get();
  const Release &release = sources->release;
  const ClassPath &class_path = sources->class_path;
  const ModuleLayer &modules = sources->modules;
  Assumptions assumptions{options.allow_missing};
  const std::shared_ptr<SymbolTable> shared_symbols; ///< With the programs for other releases.
  SymbolTable &symbols = *shared_symbols;
  Summaries summaries;
  Loader platform_loader, application_loader;
  const LoaderTree loaders;
  std::vector<std::unique_ptr<Observer>> observers;

private:
  std::vector<std::unique_ptr<Worker>> tools_;
  std::mutex mutex_;
  std::unordered_map<const Entry *, std::unique_ptr<StandaloneVerification>> standalone_;
};

/// Opens the sources for it.
Result<std::unique_ptr<Program>> open_program(const CheckOptions &options,
                                              std::shared_ptr<SymbolTable> known_symbols = nullptr);

} // namespace classlint
