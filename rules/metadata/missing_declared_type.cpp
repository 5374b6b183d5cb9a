// The JVM loads none of the types that a class declares its members with. Reflection loads them all at once.
#include "rules/lint/lint.h"
#include "verifier/flow/array_types.h"

#include <llvm/ADT/StringSet.h>

namespace classlint {
namespace {

/// Names and descriptors whose classes have lately been found. It forgets some, and so only saves work.
class SoundSymbols {
public:
  /// This thread's, for the loader of the class being checked. Null in a loader of that class's own, where
  /// nothing would be met twice.
  static SoundSymbols *of(ClassView &view) {
    if (view.is_alone())
      return nullptr;
    auto &symbols = view.knowledge.memo<SoundSymbols>();
    if (const Loader *previous = std::exchange(symbols.loader_, view.type.loader);
        previous && previous != symbols.loader_)
      symbols.slots_ = {};
    return &symbols;
  }

  bool has(Symbol symbol) const { return slots_[slot_of(symbol)] == symbol; }
  void add(Symbol symbol) { slots_[slot_of(symbol)] = symbol; }

private:
  static constexpr size_t size = 1 << 13;
  static size_t slot_of(Symbol symbol) { return hash_key(symbol.id()) % size; }

  const Loader *loader_ = nullptr;
  std::array<Symbol, size> slots_;
};

class DeclaredTypes {
public:
  explicit DeclaredTypes(ClassView &view) : view_(view), sound_(SoundSymbols::of(view)) {}

  void check(const MemberTable &members, const char *reflection) {
    SmallVector<const Member *, 64> unknown;
    for (const Member &member : members.all()) {
      if (!is_remembered(member.signature.descriptor) && member.signature.name != known::clinit) {
        __builtin_prefetch(&member.signature.descriptor.data());
        unknown.push_back(&member);
      }
    }
    for (const Member *next : unknown) {
      const Member &member = *next;
      Symbol descriptor = member.signature.descriptor;
      bool is_sound = check(value_type(descriptor), member, reflection);
      for (Type parameter : parameter_slots(descriptor))
        is_sound &= check(parameter, member, reflection);
      if (is_sound)
        remember(descriptor);
    }
  }

  void check_outer(Symbol outer) {
    if (is_missing(outer) && is_news(outer))
      finish(view_.report("the outer class `{0}` is not on the class path", spell(outer)), outer,
             "getEnclosingClass");
  }

private:
  bool is_remembered(Symbol symbol) const { return sound_ && sound_->has(symbol); }
  void remember(Symbol symbol) {
    if (sound_)
      sound_->add(symbol);
  }

  bool check(Type type, const Member &member, const char *reflection) {
    if (!type.has_name() || is_remembered(type.name()))
      return true;
    Symbol name = element_class_of(type.name(), view_.worker.linker.interner());
    if (!is_missing(name)) {
      remember(type.name());
      return true;
    }
    if (is_news(name)) {
      bool is_method = is_method_descriptor(member.signature.descriptor);
      Fault fault = view_.report("{0} is declared with `{1}`, which is not on the class path",
                                 is_method ? "the method" : format("the field `{0}`", member.signature.name),
                                 spell(name));
      if (is_method)
        fault.finding().method = method_key(member.signature);
      finish(fault, name, member.signature.name == known::init ? "getDeclaredConstructors" : reflection);
    }
    return false;
  }

  /// Finding a class is enough, and much cheaper than loading it.
  bool is_missing(Symbol name) {
    Loader &loader = *view_.type.loader;
    if (name.starts_with('[') ||
        (!loader.find_loaded(name) && view_.worker.linker.locate(loader, name).entry))
      return false;
    const Class &named = view_.load(name);
    return named.is_absent() && !named.is_guess;
  }

  /// Each missing class is named once, and not at all if the JVM itself misses it here.
  bool is_news(Symbol name) {
    if (!named_) {
      named_.emplace();
      for (const Incident &incident : view_.outcome.incidents)
        named_->insert(incident.finding.missing_class);
    }
    return named_->insert(name.text()).second;
  }

  static void finish(Fault fault, Symbol missing, const char *reflection) {
    about(fault, missing.text())
        .note("the class runs without it, but `{0}` throws `NoClassDefFoundError`", reflection)
        .help("add the jar that has `{0}`; if it is optional, keep it out of classes that frameworks inspect",
              spell(missing))
        .finding()
        .missing_class = missing.str();
  }

  ClassView &view_;
  SoundSymbols *sound_; ///< Most members repeat a descriptor.
  std::optional<llvm::StringSet<>> named_;
};

void check_declared_types(ClassView &view) {
  if (!view.links())
    return;
  DeclaredTypes types(view);
  types.check(view.type.fields, "getDeclaredFields");
  types.check(view.type.methods, "getDeclaredMethods");
  if (const Nesting *nesting = view.facts.nesting; nesting && nesting->outer())
    types.check_outer(nesting->outer());
}

} // namespace

template <>
Lint lint<Rule::MissingDeclaredType>() {
  return {.check_class = check_declared_types, .needs_nesting = true};
}

} // namespace classlint
