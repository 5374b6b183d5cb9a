#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tools/driver/session.h"

namespace classlint::testing {

TEST_CASE("a session forgets the names of earlier requests") {
  Options options;
  options.check.threads = 1;
  Result<std::unique_ptr<Session>> session = Session::open(options);
  REQUIRE(session);
  constexpr size_t name_bytes = 20'000, requests = 1000;
  size_t most_bytes = 0;
  for (size_t i = 0; i < requests; ++i) {
    std::string file = ClassBuilder(format("p/C{0}{1}", i, std::string(name_bytes, 'x'))).build();
    REQUIRE((*session)->check(as_bytes(file), Listings::Without).verdict == JvmError::None);
    most_bytes = std::max(most_bytes, (*session)->symbol_bytes());
  }
  CHECK(most_bytes > name_bytes);
  CHECK(most_bytes < name_bytes * requests / 8);
}

} // namespace classlint::testing
