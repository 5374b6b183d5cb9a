// Finding a member in a loaded class and its supertypes (JVMS 5.4.3.2 to 5.4.3.4, and 5.4.6).
#pragma once

#include "loader/link/linker.h"

namespace classlint {

struct Found {
  const Class *holder = nullptr;
  const Member *member = nullptr;

  explicit operator bool() const { return member != nullptr; }
  bool has(uint16_t flags) const { return member->flags.has(flags); }
  bool is_fringe() const { return holder->is_fringe || (member->is_deprecated && holder->is_platform); }
  MemberRef reference() const { return {holder->name, member->signature}; }
};

/// In the class, its interfaces and then its superclass, whether static or not.
Found find_field(const Class &owner, Signature signature, bool classes_only = false);

/// In the class and its superclasses, passing over methods with any of the `skipped` flags.
inline Found find_in_classes(const Class &owner, Signature signature, uint16_t skipped = 0) {
  for (const Class *holder = &owner; holder; holder = holder->super())
    if (const Member *method = holder->methods.find(signature); method && !method->flags.has(skipped))
      return {holder, method};
  return {};
}

/// As resolution does it, for a class or an interface.
Found find_method(const Class &owner, Signature signature);

/// A method or a field, whichever the descriptor is for.
inline Found find_member(const Class &owner, Signature signature) {
  return is_method_descriptor(signature.descriptor) ? find_method(owner, signature)
                                                    : find_field(owner, signature);
}

/// The maximally specific superinterface methods, with the defaults first.
SmallVector<Found, 2> most_specific_in_interfaces(const Class &owner, Signature signature);

/// The verifier's view of a class's surroundings.
class ClassHierarchy final : public Hierarchy {
public:
  ClassHierarchy(Linker &linker, const Class &verified) : linker_(linker), verified_(verified) {}

  const LoadedClass *current() override { return verified_.is_loaded ? &verified_ : nullptr; }
  const LoadedClass *load(Symbol name) override {
    const Class &loaded = linker_.load(*verified_.loader, name);
    return loaded.is_loaded ? &loaded : nullptr;
  }
  bool is_foreign_protected(const LoadedClass &owner, Signature member, bool classes_only) override;

private:
  Linker &linker_;
  const Class &verified_;
};

} // namespace classlint
