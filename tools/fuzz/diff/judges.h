#pragma once

#include "tools/fuzz/diff/child_process.h"
#include "tools/fuzz/diff/opinions.h"

namespace classlint::fuzz {

struct JudgeOptions {
  std::string jdk;
  std::string classlint;
  std::string class_path;
  unsigned timeout_seconds = 60; ///< How long either side may stay silent.
};

/// A JVM that keeps running, and the classlint executable. A crash or hang is one class's verdict.
class Judges {
public:
  /// Fails unless both sides accept a sound class.
  static Result<std::unique_ptr<Judges>> start(JudgeOptions options);
  ~Judges();

  unsigned newest_class_version() const { return newest_class_version_; }
  Result<std::vector<Opinions>> ask(ArrayRef<std::string> class_files);

private:
  using Batch = llvm::MutableArrayRef<Opinions>;

  Judges(JudgeOptions options, std::string scratch)
      : options_(std::move(options)), scratch_(std::move(scratch)) {}

  Result<void> compile_judge() const;
  Result<void> start_jvm();
  Result<void> try_sound_class();
  std::optional<Verdict> read_jvm_verdict(unsigned timeout_seconds);
  Result<void> request_jvm_verdicts(size_t first, size_t end);
  Result<void> collect_jvm_verdicts(Batch batch);
  Result<void> ask_classlint(Batch batch, size_t first, size_t end) const;
  Result<void> ask_batch(ArrayRef<std::string> class_files, Batch batch);

  std::string class_folder() const { return scratch_ + "/classes"; }
  std::string path_of(size_t index) const { return format("{0}/{1}.class", class_folder(), index); }
  std::string log_of(StringRef program) const { return format("{0}/{1}.log", scratch_, program); }
  std::string last_words_of(StringRef program) const;

  JudgeOptions options_;
  std::string scratch_;
  std::unique_ptr<ChildProcess> jvm_;
  unsigned newest_class_version_ = 0;
};

} // namespace classlint::fuzz
