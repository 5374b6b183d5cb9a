#include "tools/fuzz/diff/judges.h"

#include "tools/fuzz/diff/files.h"
#include "tools/fuzz/model/class_model.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace classlint::fuzz {
namespace {

constexpr size_t files_per_command = 1000;
constexpr unsigned start_up_seconds = 300;

StringRef judge_source(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
#include "judge_sources.inc"
      .Default("");
}

} // namespace

Result<std::unique_ptr<Judges>> Judges::start(JudgeOptions options) {
  llvm::SmallString<128> scratch;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("classlint-fuzz", scratch))
    return problem("", "cannot create a temporary folder: " + error.message());
  std::unique_ptr<Judges> judges(new Judges(std::move(options), scratch.str().str()));
  TRY(make_folder(judges->class_folder()));
  TRY(judges->compile_judge());
  TRY(judges->try_sound_class());
  return judges;
}

Judges::~Judges() {
  jvm_.reset();
  std::ignore = llvm::sys::fs::remove_directories(scratch_);
}

std::string Judges::last_words_of(StringRef program) const {
  auto log = llvm::MemoryBuffer::getFile(log_of(program));
  return log ? (*log)->getBuffer().take_front(500).trim().str() : "";
}

// The judged JDK compiles the judge, so building classlint-fuzz needs no Java.
Result<void> Judges::compile_judge() const {
  std::string folder = scratch_ + "/judge";
  TRY(make_folder(folder));
  std::vector<std::string> command{options_.jdk + "/bin/javac", "-J-XX:TieredStopAtLevel=1", "-d", folder};
  for (const char *name : {"Judge.java", "Linking.java"}) {
    command.push_back(folder + "/" + name);
    TRY(write_file(command.back(), judge_source(name)));
  }
  TRY_LET(javac, ChildProcess::start(command, log_of("javac")));
  while (javac->read_line(start_up_seconds)) {
  }
  if (javac->timed_out() || javac->wait() != 0)
    return problem(command[0], "cannot compile the JVM's side: " + last_words_of("javac"));
  return {};
}

Result<void> Judges::start_jvm() {
  std::string class_path =
      scratch_ + "/judge" + (options_.class_path.empty() ? "" : ":") + options_.class_path;
  std::vector<std::string> command{options_.jdk + "/bin/java",
                                   "-XX:+IgnoreUnrecognizedVMOptions",
                                   "-XX:-CreateCoredumpOnCrash",
                                   "-XX:+SuppressFatalErrorMessage",
                                   "-XX:ErrorFile=" + log_of("crash"),
                                   "-XX:-UsePerfData",
                                   "-XX:+UseSerialGC",
                                   "-XX:TieredStopAtLevel=1",
                                   "-Xss16m",
                                   "-cp",
                                   class_path,
                                   "Judge",
                                   class_folder()};
  TRY_LET(started, ChildProcess::start(command, log_of("java")));
  jvm_ = std::move(started);
  std::optional<Verdict> greeting = read_jvm_verdict(start_up_seconds);
  if (!greeting || StringRef(greeting->detail).consumeInteger(10, newest_class_version_))
    return problem(command[0], "the JVM did not start: " + last_words_of("java"));
  return {};
}

Result<void> Judges::try_sound_class() {
  TRY_LET(answers, ask({write_class(empty_class("fuzz/Sound"))}));
  const auto &[jvm, ours] = answers.front();
  if (!jvm.accepts())
    return problem(options_.jdk, format("the JVM says {0} of a sound class: {1}", jvm.name, jvm.detail));
  if (!ours.accepts())
    return problem(options_.classlint,
                   format("says {0} of a sound class: {1}", ours.name, last_words_of("classlint")));
  return {};
}

std::optional<Verdict> Judges::read_jvm_verdict(unsigned timeout_seconds) {
  while (std::optional<std::string> line = jvm_->read_line(timeout_seconds)) {
    StringRef cells = *line;
    if (cells.consume_front("judge\t"))
      return Verdict{cells.split('\t').first.str(), cells.split('\t').second.str()};
  }
  return std::nullopt;
}

Result<void> Judges::request_jvm_verdicts(size_t first, size_t end) {
  if (!jvm_)
    TRY(start_jvm());
  jvm_->send(format("{0} {1}\n", first, end));
  return {};
}

// The JVM answers each class before it reads the next, so the first one without an answer is to blame.
Result<void> Judges::collect_jvm_verdicts(Batch batch) {
  for (size_t i = 0; i < batch.size(); ++i) {
    if (!jvm_)
      TRY(request_jvm_verdicts(i, batch.size()));
    if (std::optional<Verdict> verdict = read_jvm_verdict(options_.timeout_seconds)) {
      batch[i].jvm = std::move(*verdict);
    } else {
      batch[i].jvm = {(jvm_->timed_out() ? Verdict::hang : Verdict::crash).str(), ""};
      jvm_.reset();
    }
  }
  return {};
}

// classlint answers only at the end, so the class that brings it down is found by halving.
Result<void> Judges::ask_classlint(Batch batch, size_t first, size_t end) const {
  std::vector<std::string> command{options_.classlint, "--isolate", "--until", "verify",
                                   "--output-format",  "verdicts",  "--jdk",   options_.jdk};
  if (!options_.class_path.empty())
    command.insert(command.end(), {"-cp", options_.class_path});
  for (size_t i = first; i < end; ++i)
    command.push_back(path_of(i));

  TRY_LET(classlint, ChildProcess::start(command, log_of("classlint")));
  while (std::optional<std::string> line = classlint->read_line(options_.timeout_seconds)) {
    auto [file, cells] = StringRef(*line).split('\t');
    size_t index = 0;
    if (!file.rsplit('/').second.consumeInteger(10, index) && index >= first && index < end)
      batch[index].ours = {cells.split('\t').first.str(), cells.split('\t').second.str()};
  }
  bool hung = classlint->timed_out();
  std::optional<int> status = hung ? std::nullopt : classlint->wait();
  if (status && *status <= 2)
    return {};
  classlint.reset();
  for (Opinions &opinions : batch.slice(first, end - first))
    opinions.ours = {};
  if (end - first == 1) {
    batch[first].ours = {(hung ? Verdict::hang : Verdict::crash).str(), ""};
    return {};
  }
  size_t middle = first + (end - first) / 2;
  TRY(ask_classlint(batch, first, middle));
  return ask_classlint(batch, middle, end);
}

Result<void> Judges::ask_batch(ArrayRef<std::string> class_files, Batch batch) {
  for (size_t i = 0; i < class_files.size(); ++i)
    TRY(write_file(path_of(i), class_files[i]));
  TRY(request_jvm_verdicts(0, batch.size()));
  TRY(ask_classlint(batch, 0, batch.size()));
  return collect_jvm_verdicts(batch);
}

Result<std::vector<Opinions>> Judges::ask(ArrayRef<std::string> class_files) {
  std::vector<Opinions> answers(class_files.size());
  for (size_t first = 0; first < class_files.size(); first += files_per_command) {
    size_t size = std::min(files_per_command, class_files.size() - first);
    TRY(ask_batch(class_files.slice(first, size), Batch(answers).slice(first, size)));
  }
  return answers;
}

} // namespace classlint::fuzz
