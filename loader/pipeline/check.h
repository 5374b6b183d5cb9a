// The whole job: from paths to findings.
#pragma once

#include "loader/source/loader_options.h"
#include "verifier/base/finding.h"

#include <atomic>
#include <memory>

namespace classlint {

struct Entry;
class Observer;
class Program;

/// Gives null if there is nothing to observe in that run.
using ObserverFactory = std::unique_ptr<Observer> (*)(Program &);

struct CheckOptions {
  std::vector<std::string> inputs;
  std::vector<std::string> class_path; ///< One element an item.
  std::string jdk;                     ///< Empty: `JAVA_HOME`, then the `java` on `PATH`.
  unsigned release = 0;                ///< Zero: the JDK's own.
  std::vector<std::string> add_exports, add_modules;
  bool enable_preview = false;
  std::vector<std::string> allow_missing; ///< Patterns of absent classes that are taken to exist and fit.
  Phase until = Phase::Lint;
  /// Which lints run. The JVM's own checks run whatever this says, since verdicts depend on them.
  RuleSet rules = RuleSet::defaults();
  std::vector<ObserverFactory> observers; ///< They are made only if `until` is `Lint`.
  bool isolate = false;
  std::vector<std::string> module_path, add_reads;
  std::vector<LoaderOptions> loaders;
  std::vector<unsigned> further_releases; ///< Checked after `release`, in the same run.
  unsigned threads = 0;                   ///< Zero: one for each core.
};

/// How far a run is. Another thread may read it at any time.
struct Progress {
  std::atomic<const char *> pass = "index";
  std::atomic<size_t> done = 0, total = 0;
};

/// What the JVM makes of one input class file.
struct Verdict {
  const Entry *entry;
  JvmError error = JvmError::None;
  Rule rule{}; ///< Meaningful only with an error.
};

struct PassTime {
  const char *pass;
  double wall_seconds, cpu_seconds;
};

struct Report {
  std::vector<Verdict>
      verdicts; ///< In class-path order. A file that could not be checked has a problem instead.
  std::vector<Finding> findings; ///< By file in class-path order, then by phase, method and offset.
  std::vector<Problem> problems;
  std::vector<Problem> warnings; ///< Trouble that does not keep anything from being checked.
  unsigned release = 0;
  std::vector<PassTime> timings;
  /// Keeps the entries alive, and lets findings be explained afterwards.
  std::shared_ptr<Program> program;
  /// For a run with several releases: all of them, and the program of each. A finding's `input` is one of the
  /// program of its first release.
  std::vector<unsigned> releases;
  std::vector<std::shared_ptr<Program>> programs;
};

/// Fails only if nothing can be checked, as when there is no JDK.
Result<Report> check(const CheckOptions &options, Progress &progress);

} // namespace classlint
