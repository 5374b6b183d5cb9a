#include "loader/link/preparation.h"

#include "verifier/base/signature_map.h"

namespace classlint {
namespace {

constexpr uint16_t not_virtual = acc::Static | acc::Private;

/// What `invokeinterface` of that method meets on an instance of the class.
std::optional<Obligation> select_for_interface(const Class &receiver, Found method, const Release &release) {
  Signature signature = method.member->signature;
  uint16_t skipped = release.has(Quirk::NoPrivateInterfaceCalls) ? acc::Static : not_virtual;
  if (Found selected = find_in_classes(receiver, signature, skipped)) {
    // An abstract method of a class is an obligation by itself.
    if (selected.has(acc::Public))
      return std::nullopt;
    return Obligation{Rule::NonPublicImplementation, method, selected, nullptr};
  }
  SmallVector<Found, 2> candidates = most_specific_in_interfaces(receiver, signature);
  if (candidates[0].has(acc::Abstract))
    return Obligation{Rule::UnimplementedMethod, candidates[0], {}, nullptr};
  if (candidates.size() > 1 && !candidates[1].has(acc::Abstract))
    return Obligation{Rule::ConflictingDefaults, candidates[0], candidates[1], nullptr};
  return std::nullopt;
}

/// Works out a class's unmet obligations from its superclass's. Only a method that the class declares or gets
/// from an interface of its own can differ.
class Preparation {
public:
  Preparation(const Class &prepared, const Release &release) : class_(prepared), release_(release) {}

  ArrayRef<Obligation> run() {
    if (class_.superclass)
      for (const Obligation &inherited : *class_.super()->unmet.get())
        carry_over(inherited);
    for (const Member &method : class_.methods.all())
      add_declared(method);
    for (const Class *interface : class_.added_interfaces())
      for (const Member &method : interface->methods.all())
        if (!method.flags.has(not_virtual) && !method.is_initializer())
          add_interface_method({interface, &method}, nullptr);
    if (!class_.flags.has(acc::Abstract) &&
        (class_.is_platform || class_.entry->input != Entry::not_an_input))
      for (Obligation &obligation : unmet_)
        obligation.reported_by = obligation.reported_by ? obligation.reported_by : &class_;
    return unmet_;
  }

private:
  void carry_over(const Obligation &inherited) {
    Found method = inherited.method;
    if (method.holder->is_interface()) {
      add_interface_method(method, &inherited);
      return;
    }
    // JVMS 5.4.5.
    const Member *own = class_.methods.find(method.member->signature);
    if (!own || own->flags.has(not_virtual) ||
        !(method.has(acc::Public | acc::Protected) || method.holder->shares_package_with(class_)))
      unmet_.push_back(inherited);
  }

  void add_declared(const Member &method) {
    if (method.flags.has(acc::Abstract))
      unmet_.push_back({Rule::UnimplementedMethod, {&class_, &method}, {}, nullptr});
    if (method.flags.has(acc::Public | acc::Static) || method.is_initializer() || !class_.superclass ||
        (method.flags.has(acc::Private) && !release_.has(Quirk::NoPrivateInterfaceCalls)))
      return;
    for (const Class *interface : class_.super()->all_interfaces)
      if (const Member *declared = interface->methods.find(method.signature);
          declared && !declared->flags.has(not_virtual))
        return add_interface_method({interface, declared}, nullptr);
  }

  void add_interface_method(Found method, const Obligation *inherited) {
    std::optional<Obligation> obligation = select_for_interface(class_, method, release_);
    if (!obligation || !signatures_.insert(method.member->signature).second)
      return;
    if (inherited && inherited->rule == obligation->rule)
      obligation->reported_by = inherited->reported_by;
    unmet_.push_back(*obligation);
  }

  const Class &class_;
  const Release &release_;
  SmallVector<Obligation, 16> unmet_;
  llvm::SmallDenseSet<Signature, 8> signatures_;
};

ArrayRef<Obligation> unmet_obligations(const Class &prepared, Linker &linker) {
  static constexpr ArrayRef<Obligation> none;
  SmallVector<const Class *, 16> waiting;
  for (const Class *next = &prepared; next && !next->unmet.get(); next = next->super())
    waiting.push_back(next);
  for (const Class *next : llvm::reverse(waiting)) {
    Arena &arena = linker.arena_of(*next->loader);
    ArrayRef<Obligation> unmet = arena.copy(Preparation(*next, linker.release()).run());
    next->unmet.set(unmet.empty() ? &none : arena.make<ArrayRef<Obligation>>(unmet));
  }
  return *prepared.unmet.get();
}

/// Whether an assumed supertype could have the implementation. It stands above every class but `Object`.
bool may_be_met(const Obligation &obligation, const Class &receiver) {
  if (obligation.rule == Rule::NonPublicImplementation)
    return receiver.has_assumed_superclass && !obligation.obstacle.holder->superclass;
  return receiver.has_assumed_supertype && obligation.method.holder->is_interface();
}

Finding describe(const Obligation &obligation, const Class &receiver, const Release &release) {
  MemberRef method = obligation.method.reference();
  Finding finding(obligation.rule, "");
  finding.target = target_key(method);
  if (obligation.rule == Rule::ConflictingDefaults) {
    finding.message =
        format("`{0}` inherits a default `{1}` from both `{2}` and `{3}`", spell(receiver.name),
               spell(method.signature), spell(method.owner), spell(obligation.obstacle.holder->name));
    finding.help =
        format("override `{0}` in this class, and call the one that you want", spell(method.signature));
    if (release.has(Quirk::DefaultConflictIsAbstract))
      finding.notes.push_back(
          format("through `invokeinterface`, Java {0} throws AbstractMethodError instead", release.number()));
  } else if (obligation.rule == Rule::NonPublicImplementation) {
    finding.message = format("`{0}` is {1}, so it cannot implement the method of `{2}`",
                             spell(obligation.obstacle.reference()),
                             visibility_of(obligation.obstacle.member->flags), spell(method.owner));
    finding.help = "make the method public, or override it with a public one";
  } else {
    finding.message = format("`{0}` does not implement `{1}`", spell(receiver.name), spell(method));
    finding.help =
        format("implement the method, or run with the version of `{0}` that this class was compiled against",
               spell(method.owner));
    if (!obligation.method.has(acc::Public | acc::Protected) &&
        !obligation.method.holder->shares_package_with(receiver))
      finding.help = format(
          "the method is package-private, so implement it in the package of `{0}`, or make it protected",
          spell(method.owner));
  }
  return finding;
}

} // namespace

std::vector<Finding> check_selection(const Class &checked, Linker &linker) {
  std::vector<Finding> findings;
  if (checked.flags.has(acc::Abstract))
    return findings;
  for (const Obligation &obligation : unmet_obligations(checked, linker))
    if ((!obligation.reported_by || obligation.reported_by == &checked) && !may_be_met(obligation, checked))
      findings.push_back(describe(obligation, checked, linker.release()));
  return findings;
}

} // namespace classlint
