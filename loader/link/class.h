// The outcome of asking a loader for a name (JVMS 5.3).
#pragma once

#include "loader/link/summary.h"
#include "loader/source/entry.h"

namespace classlint {

class Loader;
struct Obligation;

/// Why a class does not load or link. Every class that falls with it shares it.
struct Failure {
  const Entry *culprit; ///< The class file that has the fault.
  Finding finding;
  /// Set if classlint could not tell, because of a damaged file or a limit. The finding then means nothing.
  std::optional<Problem> refusal;
};

/// A value that threads work out on demand. They all get the same one, so a race only wastes work.
template <class T>
class Lazy {
public:
  /// Null until it is set.
  const T *get() const { return value_.load(std::memory_order_acquire); }
  void set(const T *value) const { value_.store(value, std::memory_order_release); }

private:
  mutable std::atomic<const T *> value_ = nullptr;
};

/// A class that is loaded, or broken (it has a failure), or absent (it has no entry). It does not change once
/// a loader has it. Only a loaded class has supertypes.
/// What resolving a public member needs comes first, in one cache line.
struct alignas(64) Class : LoadedClass {
  bool is_loaded = false;
  bool is_platform = false;
  bool is_exported = true; ///< To the class path.
  bool is_on_module_path = false;
  /// It is of the JDK, and deprecated or outside `java.*` and `javax.*`.
  bool is_fringe = false;
  /// It stands in for a class of an older release than the JDK's, so faults that involve it are not certain.
  bool is_guess = false;
  /// On Java 8, a subclass of `sun.reflect.MagicAccessorImpl` may access anything, and is not verified.
  bool is_privileged = false;
  bool is_assumed = false;            ///< It is absent, but taken to exist and to fit: a guess too.
  bool has_assumed_supertype = false; ///< Direct or not; it may inherit any member.
  Symbol package;
  MemberTable methods, fields;
  Loader *loader = nullptr; ///< The defining one.

  const Entry *entry = nullptr;
  const ClassSummary *summary = nullptr;
  const Failure *failure = nullptr;
  StringRef module;

  ArrayRef<const Class *> interfaces;
  /// Direct or not, each once: the superclass's, and then the class's own, each before those that it extends.
  ArrayRef<const Class *> all_interfaces;
  uint16_t height = 0; ///< The longest chain of supertypes above it.

  /// Points to null if its own methods verify.
  Lazy<const Failure *> verification;
  Lazy<ArrayRef<Obligation>> unmet;

  bool is_absent() const { return !entry; }
  const Class *super() const { return static_cast<const Class *>(superclass); }
  /// Those of `all_interfaces` that the superclass lacks.
  ArrayRef<const Class *> added_interfaces() const {
    return all_interfaces.drop_front(superclass ? super()->all_interfaces.size() : 0);
  }
  bool is_subtype_of(const Class &other) const {
    return other.is_interface() ? this == &other || llvm::is_contained(all_interfaces, &other)
                                : extends(other);
  }
  /// JVMS 5.3: a run-time package is a name and a loader.
  bool shares_package_with(const Class &other) const {
    return package == other.package && loader == other.loader;
  }
  /// JVMS 5.4.4.
  bool is_accessible_to(const Class &user) const {
    return (flags.has(acc::Public) && is_exported && !user.is_on_module_path) || shares_package_with(user) ||
           user.is_privileged || (flags.has(acc::Public) && is_read_by(user) && is_exported_to(user));
  }
  bool is_read_by(const Class &user) const;
  bool is_exported_to(const Class &user) const;
};

/// Words the reason why `user` may not use a class, with a repair.
Finding inaccessible_class(Rule rule, const Class &target, const Class &user, StringRef role);

} // namespace classlint
