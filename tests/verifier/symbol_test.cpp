#include "tests/support/catch.h"
#include "verifier/base/symbol_table.h"

#include <thread>

namespace classlint {

TEST_CASE("a descriptor is parsed into slots when it is interned") {
  SymbolTable table;
  Interner interner(table);
  Symbol method = interner.intern("(ZJLjava/lang/String;[ID)[Lp/A;");
  CHECK(spell(parameter_slots(method)) == "[int, long, String, int[], double]");
  CHECK(parameter_slots(method).size() == 7);
  CHECK(parameter_slots(method)[3] == Type(known::string));
  CHECK(value_type(method) == Type(interner.intern("[Lp/A;")));
  CHECK(value_type(known::no_arguments) == Type::Void);
  CHECK(value_type(interner.intern("not a descriptor")) == Type::Top);
  CHECK(parameter_slots(interner.intern("(" + std::string(65532, 'J') + ")V")).size() == 2 * 65532);
}

TEST_CASE("threads get the same symbols while the table grows under them", "[threads]") {
  constexpr size_t threads = 4, names = 60000;
  SymbolTable table;
  std::vector<std::vector<Symbol>> symbols(threads, std::vector<Symbol>(names));
  {
    std::vector<std::jthread> running;
    for (size_t thread = 0; thread < threads; ++thread)
      running.emplace_back([&, thread] {
        Interner interner(table);
        for (size_t step = 0; step < names; ++step) {
          size_t name = thread % 2 ? step : names - 1 - step;
          symbols[thread][name] = interner.intern("p/C" + std::to_string(name));
        }
      });
  }
  CHECK(llvm::all_of(symbols, [&](const std::vector<Symbol> &seen) { return seen == symbols[0]; }));
  size_t name = 0;
  CHECK(llvm::all_of(symbols[0],
                     [&](Symbol symbol) { return symbol.text() == "p/C" + std::to_string(name++); }));
}

TEST_CASE("a table grows even if no two hashes ever collide") {
  struct HashOfSlot {
    uint32_t operator()(uint64_t slot) const { return static_cast<uint32_t>(slot * 2654435761U) | 1U << 31; }
  };
  SharedTable<HashOfSlot> table;
  size_t kept = 0;
  for (uint64_t slot = 2; slot < 100002; ++slot)
    kept += table.insert(HashOfSlot{}(slot), slot, [&](uint64_t other) { return other == slot; }) == slot;
  CHECK(kept == 100000);
  CHECK(table.find(HashOfSlot{}(1234), [](uint64_t slot) { return slot == 1234; }) == 1234);
}

} // namespace classlint
