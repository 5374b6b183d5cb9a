#include "programs.h"

#include "tests/support/scratch_folder.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace classlint::corpus {

static Output run_program(const std::vector<std::string> &command, const testing::ScratchFolder &scratch) {
  // A redirection does not truncate its file in every version of LLVM.
  std::string out = scratch.write("out", ""), err = scratch.write("err", ""), trouble;
  std::vector<StringRef> arguments(command.begin(), command.end());
  int status = llvm::sys::ExecuteAndWait(command[0], arguments, {},
                                         {StringRef(), StringRef(out), StringRef(err)}, 0, 0, &trouble);
  return {status, testing::read_file(out), testing::read_file(err) + trouble};
}

/// Relative paths keep the output the same in every build folder.
static void enter_corpus() {
  if (llvm::sys::fs::set_current_path(CORPUS_CLASSES))
    throw std::runtime_error("cannot enter " CORPUS_CLASSES);
}

static Output run_judge_in(const std::string &home, const std::vector<std::string> &flags) {
  enter_corpus();
  std::vector<std::string> command{
      home + "/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", CORPUS_HARNESS, "Judge"};
  command.insert(command.end(), flags.begin(), flags.end());
  return run_program(command, testing::ScratchFolder());
}

Output run_judge(const Jdk &jdk) {
  return run_judge_in(jdk.home, {});
}

static std::string default_jdk_home() {
  if (const char *home = std::getenv("JAVA_HOME"); home && *home)
    return home;
  llvm::SmallString<128> path;
  auto java = llvm::sys::findProgramByName("java");
  if (!java || llvm::sys::fs::real_path(*java, path))
    throw std::runtime_error("no JDK: set JAVA_HOME, or put `java` on PATH");
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(path)).str();
}

std::vector<Jdk> jdks_under_test() {
  const char *further = std::getenv("CLASSLINT_TEST_JDKS");
  std::string homes = default_jdk_home() + ":" + (further ? further : "");
  std::vector<Jdk> jdks;
  for (StringRef home : llvm::split(homes, ":")) {
    if (home.empty())
      continue;
    Output answer = run_judge_in(home.str(), {"--release"});
    if (answer.status != 0)
      throw std::runtime_error("cannot run the JVM of " + home.str() + ": " + answer.err);
    jdks.push_back({home.str(), unsigned(std::stoul(answer.out))});
  }
  return jdks;
}

static std::vector<std::string> command_for(const Case &one, const Jdk &jdk,
                                            const std::vector<std::string> &options) {
  std::vector<std::string> command{CORPUS_CLASSLINT, "--jdk", jdk.home, one.input};
  if (!one.class_path.empty())
    command.insert(command.end(), {"-cp", one.class_path});
  command.insert(command.end(), one.options.begin(), one.options.end());
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

std::vector<Output> run_classlint(ArrayRef<Case> cases, const Jdk &jdk,
                                  const std::vector<std::string> &options) {
  enter_corpus();
  std::vector<Output> outputs(cases.size());
  std::atomic<size_t> next = 0;
  auto work = [&] {
    testing::ScratchFolder scratch;
    for (size_t i = next++; i < cases.size(); i = next++)
      outputs[i] = run_program(command_for(cases[i], jdk, options), scratch);
  };
  std::vector<std::thread> threads;
  for (unsigned i = 1; i < std::thread::hardware_concurrency(); i++)
    threads.emplace_back(work);
  work();
  for (std::thread &thread : threads)
    thread.join();
  return outputs;
}

} // namespace classlint::corpus
