#include "tests/support/property.h"
#include "verifier/flow/lattice.h"

#include <deque>

namespace classlint {
namespace {

size_t any_below(size_t bound) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, bound));
}

/// A random hierarchy, and types over it.
class RandomWorld {
public:
  explicit RandomWorld(bool has_interfaces) {
    const LoadedClass *root = &classes_.emplace_back(LoadedClass{.name = known::object});
    for (size_t count = any_below(8); count > 0; --count) {
      const LoadedClass *super = &classes_[any_below(classes_.size())];
      classes_.push_back({.superclass = super,
                          .name = interner_.intern("C" + std::to_string(count)),
                          .depth = static_cast<uint16_t>(super->depth + 1)});
    }
    if (has_interfaces)
      for (Symbol name : {known::cloneable, known::serializable, interner_.intern("Marker")})
        classes_.push_back({.superclass = root, .name = name, .flags = {acc::Interface}, .depth = 1});
  }

  Type any_type() {
    static constexpr Type others[] = {
        Type::Top, Type::Int, Type::Float, Type::Null, Type::UninitializedThis, Type::uninitialized(3)};
    switch (any_below(6)) {
    case 0: return others[any_below(std::size(others))];
    case 1: return array_of(any_below(2) ? known::int_array : known::long_array, any_below(3), interner_);
    default:
      return array_of(classes_[any_below(classes_.size())].name, any_below(2) * any_below(3), interner_);
    }
  }

  const LoadedClass *operator()(Symbol name) const {
    return &*llvm::find_if(classes_, [&](const LoadedClass &each) { return each.name == name; });
  }
  Lattice lattice() { return {interner_, *this}; }

private:
  SymbolTable table_;
  Interner interner_{table_};
  std::deque<LoadedClass> classes_;
};

} // namespace

TEST_CASE("a join is commutative and idempotent, and both types are assignable to it") {
  testing::check_property(2000, [] {
    RandomWorld world(true);
    Lattice lattice = world.lattice();
    Type one = world.any_type(), other = world.any_type(), joined = lattice.join(one, other);
    RC_ASSERT(joined == lattice.join(other, one));
    RC_ASSERT(lattice.join(joined, joined) == joined);
    RC_ASSERT(lattice.is_assignable(one, joined));
    RC_ASSERT(lattice.is_assignable(other, joined));
    RC_ASSERT(lattice.is_assignable(one, Type::Top));
    RC_ASSERT(lattice.is_assignable(Type::Null, one) == (one.is_object() || one == Type::Top));
  });
}

// An interface accepts every class, so these laws hold only without interfaces, in the JVM as well.
TEST_CASE("among classes and arrays, assignability is a partial order and a join is the least bound") {
  testing::check_property(2000, [] {
    RandomWorld world(false);
    Lattice lattice = world.lattice();
    Type a = world.any_type(), b = world.any_type(), c = world.any_type();
    RC_ASSERT(lattice.join(lattice.join(a, b), c) == lattice.join(a, lattice.join(b, c)));
    RC_ASSERT(lattice.is_assignable(a, b) == (lattice.join(a, b) == b));
    RC_ASSERT((lattice.is_assignable(a, b) && lattice.is_assignable(b, a)) == (a == b));
    RC_ASSERT(!lattice.is_assignable(a, b) || !lattice.is_assignable(b, c) || lattice.is_assignable(a, c));
    RC_ASSERT((lattice.is_assignable(a, c) && lattice.is_assignable(b, c)) ==
              lattice.is_assignable(lattice.join(a, b), c));
  });
}

} // namespace classlint
