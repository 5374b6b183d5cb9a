#include "loader/link/lookup.h"

#include "verifier/base/type.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace classlint {
namespace {

const Member *inheritable_method(const Class &interface, Signature signature) {
  const Member *method = interface.methods.find(signature);
  return method && !method->flags.has(acc::Static | acc::Private) ? method : nullptr;
}

} // namespace

Found find_field(const Class &owner, Signature signature, bool classes_only) {
  for (const Class *holder = &owner; holder; holder = holder->super()) {
    if (const Member *field = holder->fields.find(signature))
      return {holder, field};
    if (classes_only)
      continue;
    for (const Class *direct : holder->interfaces) {
      if (const Member *field = direct->fields.find(signature))
        return {direct, field};
      for (const Class *inherited : direct->all_interfaces)
        if (const Member *field = inherited->fields.find(signature))
          return {inherited, field};
    }
  }
  return {};
}

Found find_method(const Class &owner, Signature signature) {
  // An interface sees only the public instance methods of Object.
  if (Found found = find_in_classes(owner, signature);
      found && (!owner.is_interface() || found.holder == &owner ||
                (found.has(acc::Public) && !found.has(acc::Static))))
    return found;
  // Any of several will do: all are public instance methods, and selection does not depend on which was
  // resolved.
  for (const Class *interface : llvm::reverse(owner.all_interfaces))
    if (const Member *method = inheritable_method(*interface, signature))
      return {interface, method};
  return {};
}

SmallVector<Found, 2> most_specific_in_interfaces(const Class &owner, Signature signature) {
  SmallVector<Found, 2> candidates;
  for (const Class *interface : owner.all_interfaces)
    if (const Member *method = inheritable_method(*interface, signature))
      candidates.push_back({interface, method});
  if (candidates.size() < 2)
    return candidates;
  llvm::SmallPtrSet<const Class *, 32> overridden;
  for (const Found &candidate : candidates)
    if (!overridden.contains(candidate.holder))
      overridden.insert(candidate.holder->all_interfaces.begin(), candidate.holder->all_interfaces.end());
  llvm::erase_if(candidates, [&](const Found &candidate) { return overridden.contains(candidate.holder); });
  std::stable_partition(candidates.begin(), candidates.end(),
                        [](const Found &candidate) { return !candidate.has(acc::Abstract); });
  return candidates;
}

bool ClassHierarchy::is_foreign_protected(const LoadedClass &owner, Signature member, bool classes_only) {
  const auto &start = static_cast<const Class &>(owner);
  Found found = is_method_descriptor(member.descriptor) ? find_in_classes(start, member)
                                                        : find_field(start, member, classes_only);
  if (found && start.has_assumed_superclass && !found.holder->superclass) // It may have made `clone` public.
    return false;
  return found && found.has(acc::Protected) && !found.holder->shares_package_with(verified_);
}

} // namespace classlint
