// Resolves one class's symbolic references (JVMS 5.4.3), with the checks of the instructions that use them.
// Classes and members are in resolver.cpp; handles and dynamic constants in resolve_dynamic.cpp.
#pragma once

#include "loader/link/lookup.h"
#include "loader/link/sound_references.h"
#include "verifier/base/limits.h"
#include "verifier/base/signature_map.h"

namespace classlint {

/// A method handle that resolves.
struct ResolvedHandle {
  Reference constant;
  Found target;
};

class Resolver {
public:
  /// The caller may be broken; what depends on its supertypes is then taken to pass.
  Resolver(Linker &linker, const Class &caller, ArrayRef<BootstrapCall> bootstraps)
      : linker_(linker), caller_(caller), bootstraps_(bootstraps) {}

  /// Fails if any of the reference's uses does.
  Status resolve(const Reference &reference);
  /// Much faster than one by one, since the cache misses overlap.
  bool resolves_all(ArrayRef<Reference> references, SoundReferences &sound);

  /// After a failure: the finding, without a place.
  Finding &fault() { return *fault_; }
  /// After a failure: set if the reference leads to a class that is there but broken.
  const Failure *cause() const { return cause_; }

  /// After a failure: it came from `limits::bootstrap_arguments`, and says nothing of the class.
  bool is_over_limit() const { return bootstrap_arguments_ > limits::bootstrap_arguments; }

  /// Whether anything so far has failed, or has led to a fringe class or to a deprecated member of the JDK.
  bool may_have_met_fringe_api() const { return met_fringe_api_ || fault_; }

  // For the checks of particular bootstrap methods.
  Linker &linker() { return linker_; }
  const Class &caller() const { return caller_; }
  const Class &load(Symbol name) { return linker_.load(*caller_.loader, name); }
  bool has(Quirk quirk) const { return linker_.release().has(quirk); }
  [[gnu::cold]] Fault fail(Finding finding);
  template <class... Args>
  [[gnu::cold]] Fault fail(Rule rule, const char *pattern, const Args &...args) {
    return fail(Finding(rule, format(pattern, args...)));
  }

private:
  // resolver.cpp
  Status resolve_constant(const Reference &reference);
  /// An array gives `Object`, which has its members.
  Checked<const Class *> resolve_class(Symbol name);
  [[gnu::cold]] Fault reject_class(const Class &target);
  /// Ends the check of a reference that depends on an assumed class. `resolve` takes that for a success.
  [[gnu::cold]] Fault assume();
  Status resolve_types(Symbol descriptor);
  void note_fringe_api(bool is_met) {
    met_fringe_api_ |= is_met;
    depends_on_caller_ |= is_met;
  }
  Status check_instantiation(const Class &target);
  Checked<Found> resolve_field(const Reference &reference, UseSet uses);
  Status check_final_write(Found field, UseSet uses);
  Checked<Found> resolve_method(const Reference &reference, UseSet uses);
  Status check_owner_kind(const Reference &reference, const Class &owner, UseSet uses);
  static Found find_polymorphic(const Class &owner, Symbol name);
  Status select_special(const Class &owner, Found method);
  Status check_access(Found found, const Class &owner, bool through_array);
  Status check_constraints(Found found);
  bool is_unchecked_access(const Class &target) const;
  Checked<const Class *> nest_host_of(const Class &member);
  [[gnu::cold]] Fault reject_access(Found found);
  [[gnu::cold]] Fault reject_static_mismatch(Found found, UseSet uses);
  [[gnu::cold]] Fault reject_missing_member(Rule rule, const Reference &reference);

  // resolve_dynamic.cpp
  Checked<ResolvedHandle> resolve_handle(const Reference &handle);
  Checked<Found> resolve_handle_member(const Reference &handle);
  Status resolve_dynamic(const Reference &site);
  Status link_site(const Reference &site);

  Linker &linker_;
  const Class &caller_;
  ArrayRef<BootstrapCall> bootstraps_;
  std::optional<Finding> fault_;
  const Failure *cause_ = nullptr;
  /// The last class that was resolved may be a guess, which makes a fault in it a warning.
  bool guessing_ = false;
  /// Each check that looks at the caller sets this, as another caller could then fare worse. So does fringe
  /// API, which each caller has to meet for itself.
  bool depends_on_caller_ = false;
  bool met_fringe_api_ = false;
  /// Whether the last failure came from `assume`, and whether any has since the call site began.
  bool is_assumed_ = false, has_assumed_ = false;
  uint64_t bootstrap_arguments_ = 0;
  /// A class mostly has one or two bootstrap methods.
  std::optional<ResolvedHandle> last_bootstrap_;
  /// The dynamic constants that are known to link, by bootstrap index and signature.
  llvm::DenseSet<std::pair<int32_t, Signature>> linked_constants_;
};

} // namespace classlint
