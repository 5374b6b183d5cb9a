#pragma once

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tools/fuzz/cli/seeds.h"
#include "tools/fuzz/model/class_model.h"

namespace classlint::fuzz {

inline std::string seed_class(StringRef name) {
  return testing::read_file(format("{0}/seeds/{1}.class", FUZZ_SEEDS, name));
}

inline ClassModel model_of(StringRef class_file) {
  std::optional<ClassModel> model = read_class(as_bytes(class_file));
  REQUIRE(model.has_value());
  return std::move(*model);
}

inline std::vector<std::string> some_mutants(uint64_t seed, size_t count,
                                             const MutatorOptions &options = {}) {
  Seeds seeds({FUZZ_SEEDS});
  std::vector<std::string> mutants;
  for (size_t number = 0; number < count; ++number)
    mutants.push_back(seeds.mutant(seed, number, options).value().bytes);
  return mutants;
}

inline bool has_opcode(ClassModel &model, Opcode opcode) {
  return llvm::any_of(all_code(model), [&](const Code *code) {
    return llvm::any_of(code->operations, [&](const Operation &each) { return each.opcode == opcode; });
  });
}

} // namespace classlint::fuzz
