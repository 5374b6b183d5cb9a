#include "tests/fuzz/seed_classes.h"
#include "tools/fuzz/mutator/versions.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace classlint::fuzz {

TEST_CASE("mutants depend on the seed and their number alone") {
  std::vector<std::string> mutants = some_mutants(7, 100);
  CHECK(some_mutants(7, 100) == mutants);
  CHECK(Seeds({FUZZ_SEEDS}).mutant(7, 99, {}).value().bytes == mutants.back());
  std::set<std::string> distinct(mutants.begin(), mutants.end());
  for (std::string &other : some_mutants(8, 100))
    distinct.insert(std::move(other));
  CHECK(distinct.size() > 190);
}

TEST_CASE("every mutation gets applied") {
  std::string seeds[] = {seed_class("Flow"), seed_class("Shapes")};
  std::vector<StringRef> names = mutation_names();
  std::set<StringRef> unseen(names.begin(), names.end());
  for (uint64_t number = 0; number < 20000 && !unseen.empty(); ++number) {
    Random random(3, number);
    for (StringRef name : mutate(as_bytes(seeds[number % 2]), random).mutations)
      unseen.erase(name);
  }
  INFO(llvm::join(unseen, " "));
  CHECK(unseen.empty());
}

TEST_CASE("seeds are ported to the newest version that the JVM reads") {
  std::vector<std::string> mutants = some_mutants(5, 300, {.newest_version = 49});
  auto too_new = [](const std::string &bytes) {
    return bytes.size() > 8 && u2_at(as_bytes(bytes).data() + 6) > 50;
  };
  CHECK(llvm::count_if(mutants, too_new) < 6);
}

TEST_CASE("porting replaces what an old version lacks") {
  ClassModel model = model_of(seed_class("Shapes"));
  REQUIRE(has_opcode(model, Opcode::invokedynamic));
  Random random(1);
  Subject subject{model, random, 52};
  port_to_version(subject, 48);
  CHECK_FALSE(has_opcode(model, Opcode::invokedynamic));
  CHECK(subject.pick_constant(Tag::MethodHandle) == 0);
}

TEST_CASE("as a custom mutator it keeps to the room it has, and grows classes from nothing") {
  size_t room = GENERATE(0, 1, 40, 4096);
  std::vector<uint8_t> data(room);
  size_t size = 0, with_code = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    size = mutate_in_place(data.data(), size, room, seed);
    REQUIRE(size <= room);
    std::optional<ClassModel> model = read_class({data.data(), size});
    with_code += model && !all_code(*model).empty();
  }
  CHECK((with_code > 100) == (room == 4096));
}

} // namespace classlint::fuzz
