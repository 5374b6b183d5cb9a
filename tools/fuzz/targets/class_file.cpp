// The input is a class file. It goes through the parser, both verifiers and resolution, against the JDK of
// JAVA_HOME or PATH, and the fast path must not pass what the exact run rejects.
#include "loader/link/lookup.h"
#include "loader/pipeline/isolation.h"
#include "loader/source/classes_in_memory.h"
#include "tools/fuzz/mutator/mutator.h"

#include <cstdlib>

using namespace classlint;

namespace {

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

void verify_every_way(Program &program, const Entry &entry, const Class &defined, const Release &release) {
  Worker &worker = program.worker(0);
  if (!worker.input.parser.parse(*read(entry, worker.input.buffer), release, Trust::None))
    return;
  const ClassFile &file = worker.input.parser.file();
  ClassHierarchy hierarchy(worker.linker, defined);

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
  Bytes bytes(data, size);
  ClassesInMemory source(bytes);
  Isolation isolation(program, program.worker(0), source.inputs());
  isolation.examine(0, Phase::Resolve);
  if (isolation.open(0))
    verify_every_way(program, *source.inputs().front(), *isolation.load(0),
                     Release(size % 2 ? Release::oldest : Release::newest_known));
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/// Mostly by structure, to get past the parser; libFuzzer's own mutations try the parser itself.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  return seed % 3 == 0 ? LLVMFuzzerMutate(data, size, max_size)
                       : fuzz::mutate_in_place(data, size, max_size, seed);
}
