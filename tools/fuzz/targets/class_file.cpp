// The input is a class file. It goes through the parser, both verifiers and resolution, against the JDK of
// JAVA_HOME or PATH, and the fast path must not pass what the exact run rejects.
#include "loader/link/lookup.h"
#include "loader/pipeline/examination.h"
#include "tools/fuzz/mutator/mutator.h"

#include <cstdlib>

using namespace classlint;

namespace {

class InMemory final : public Source {
public:
  explicit InMemory(Bytes bytes) : bytes_(bytes) {}

  Result<Bytes> read(const Entry &, ReadBuffer &) const override { return bytes_; }
  std::string file_of(const Entry &) const override { return path().str(); }
  StringRef path() const override { return "input"; }

private:
  Bytes bytes_;
};

/// A program keeps every name that it has seen, so it is replaced now and then.
Program &current_program() {
  constexpr size_t most_symbol_bytes = 64 << 20;
  static std::unique_ptr<Program> program;
  if (!program || program->symbols.bytes() > most_symbol_bytes) {
    CheckOptions options;
    options.isolate = true;
    options.threads = 1;
    Result<std::unique_ptr<Program>> opened = open_program(options);
    if (!opened)
      llvm::report_fatal_error(opened.error().message.c_str());
    program = std::move(*opened);
  }
  return *program;
}

void verify_every_way(Program &program, const Entry &entry, const Release &release) {
  Worker &worker = program.worker(0);
  worker.scratch.reset();
  const ClassSummary &summary =
      summarize(read(entry, worker.input.buffer), release, Trust::None, worker.input.parser, worker.scratch);
  if (!summary.is_well_formed())
    return;
  const ClassFile &file = worker.input.parser.file();
  Loader loader(program.platform_loader, program.class_path, {&entry, &summary}, worker.scratch);
  ClassHierarchy hierarchy(worker.linker, worker.linker.load(loader, summary.name));

  auto passes = [&](const Question &question) { return answer(question, hierarchy, release).is_plain_yes(); };
  bool is_settled = worker.verifier.scan(file, release) && llvm::all_of(worker.verifier.questions(), passes);
  if (!worker.verifier.verify(file, release, hierarchy).findings.empty() && is_settled)
    std::abort();
  for (const Method &method : file.methods)
    if (method.has_code())
      for (Algorithm algorithm : {Algorithm::TypeChecking, Algorithm::Inference})
        worker.verifier.trace(file, method, algorithm, release, hierarchy, [](uint32_t, FrameView) {});
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Program &program = current_program();
  InMemory source({data, size});
  Entry entry{&source, {}};
  examine_alone(program, program.worker(0), entry, Bytes(data, size), Phase::Resolve);
  verify_every_way(program, entry, Release(size % 2 ? Release::oldest : Release::newest_known));
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/// Mostly by structure, to get past the parser; libFuzzer's own mutations try the parser itself.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  return seed % 3 == 0 ? LLVMFuzzerMutate(data, size, max_size)
                       : fuzz::mutate_in_place(data, size, max_size, seed);
}
