#include "loader/link/constraints.h"

#include "loader/link/loader_tree.h"
#include "verifier/base/signature_map.h"
#include "verifier/flow/array_types.h"

namespace classlint {
namespace {

/// The JVM objects only once both loaders have a class of that name, so one that either of them lacks, or
/// that nothing makes it load, breaks nothing.
std::optional<Finding> find_disagreement(const Class &one, Found member, Linker &linker) {
  Loader &first = *one.loader, &second = *member.holder->loader;
  if (&first == &second || first.own_arena())
    return std::nullopt;
  Symbol descriptor = member.member->signature.descriptor;
  SmallVector<Type, 8> types(parameter_slots(descriptor).begin(), parameter_slots(descriptor).end());
  types.push_back(value_type(descriptor));
  for (Type type : types) {
    if (!type.has_name())
      continue;
    Symbol name = element_class_of(type.name(), linker.interner());
    const Class &own = linker.load(first, name), &other = linker.load(second, name);
    if (&own == &other || !own.is_loaded || !other.is_loaded || !first.tree().can_come_to_know(first, own) ||
        !first.tree().can_come_to_know(second, other))
      continue;
    Finding finding(Rule::LoaderConstraint,
                    format("in `{0}`, `{1}` is `{2}` to the loader `{3}`, but `{4}` to the loader `{5}`",
                           spell(member.reference()), spell(own.name), file_of(*own.entry),
                           defining_loader_name(one), file_of(*other.entry),
                           defining_loader_name(*member.holder)));
    finding.target = target_key(member.reference());
    finding.notes.push_back(format("the JVM throws as soon as both loaders have loaded their `{0}`: here, or "
                                   "where the second is first used",
                                   spell(own.name)));
    finding.help = format("keep one `{0}`, in a loader that both ask", spell(own.name));
    if (other.is_guess)
      finding.severity = Severity::Warning;
    return finding;
  }
  return std::nullopt;
}

bool is_overridable(const Member &method) {
  return !method.flags.has(acc::Static | acc::Private) && !method.is_initializer();
}

/// What `invokeinterface` runs on an instance of the class, if anything.
Found implementation_of(const Class &receiver, Signature signature) {
  Found selected = find_in_classes(receiver, signature, acc::Static | acc::Private);
  if (!selected)
    selected = most_specific_in_interfaces(receiver, signature).front();
  return selected.has(acc::Public) && !selected.has(acc::Abstract) ? selected : Found();
}

} // namespace

std::optional<Finding> check_use_constraints(const Class &user, Found member, Linker &linker) {
  return find_disagreement(user, member, linker);
}

std::vector<Finding> check_override_constraints(const Class &linked, Linker &linker) {
  std::vector<Finding> findings;
  if (!linked.is_loaded || linked.is_interface())
    return findings;
  llvm::SmallDenseSet<Signature, 4> reported;
  auto compare = [&](const Class &overrider, Found overridden) {
    Signature signature = overridden.member->signature;
    std::optional<Finding> finding = find_disagreement(overrider, overridden, linker);
    if (!finding || !reported.insert(signature).second)
      return;
    finding->phase = Phase::Verify;
    finding->method = &overrider == &linked ? method_key(signature) : "";
    findings.push_back(std::move(*finding));
  };
  // A package-private method is overridden only within one loader.
  for (const Member &method : linked.methods.all())
    if (is_overridable(method))
      if (Found above = find_in_classes(*linked.super(), method.signature, acc::Static | acc::Private);
          above && above.has(acc::Public | acc::Protected))
        compare(linked, above);
  for (const Class *interface : linked.all_interfaces) {
    bool is_inherited = linked.super()->is_subtype_of(*interface);
    for (const Member &method : interface->methods.all())
      if (Found selected = is_overridable(method) ? implementation_of(linked, method.signature) : Found())
        if (!is_inherited || !linked.super()->is_subtype_of(*selected.holder))
          compare(*selected.holder, {interface, &method});
  }
  return findings;
}

} // namespace classlint
