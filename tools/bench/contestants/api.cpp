// Checks a file of `stream` requests through the C API, and prints a verdict a line.
// Usage: bench_api FILE THREADS [OPTION...]
#include "loader/source/files.h"
#include "loader/source/workers.h"

#include <classlint.h>
#include <llvm/Support/Endian.h>

#include <array>
#include <cstdio>
#include <cstdlib>

using namespace classlint;

static std::vector<Bytes> split_requests(Bytes rest) {
  constexpr size_t length_size = 4;
  std::vector<Bytes> classes;
  while (rest.size() >= length_size) {
    classes.push_back(rest.drop_front(length_size).take_front(llvm::support::endian::read32be(rest.data())));
    rest = rest.drop_front(length_size + classes.back().size());
  }
  return classes;
}

static int fail(const char *cause) {
  std::fprintf(stderr, "bench_api: %s\n", cause);
  return 2;
}

int main(int count, char **arguments) {
  constexpr size_t classes_per_task = 64;
  if (count < 3)
    return fail("expected FILE THREADS [OPTION...]");
  Result<MappedFile> file = MappedFile::open(arguments[1]);
  if (!file)
    return fail(file.error().message.c_str());
  std::array<char, 1000> cause{};
  classlint_checker *checker = classlint_open(arguments + 3, cause.data(), cause.size());
  if (!checker)
    return fail(cause.data());
  std::vector<Bytes> classes = split_requests(file->bytes());
  std::vector<std::string> verdicts(classes.size());
  Workers(std::strtoul(arguments[2], nullptr, 10))
      .for_each(classes.size(), classes_per_task, [&](size_t i, unsigned) {
        classlint_result *result = classlint_check(checker, classes[i].data(), classes[i].size());
        verdicts[i] = classlint_verdict(result);
        classlint_free(result);
      });
  classlint_close(checker);
  for (const std::string &verdict : verdicts)
    std::puts(verdict.c_str());
}
