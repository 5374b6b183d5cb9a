#include "rules/analysis/platform_uses.h"

#include "rules/analysis/harmless_symbols.h"
#include "verifier/bytecode/instruction.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

/// `Object` has nothing that is worth looking up the members of every class for.
bool inherits_from_platform(const Class &owner) {
  const Class *ancestor = &owner;
  while (!ancestor->is_platform && ancestor->super())
    ancestor = ancestor->super();
  return ancestor->depth > 0;
}

bool has_owner(const Reference &reference) {
  return reference.tag == Tag::Class || reference.tag == Tag::MethodHandle ||
         (reference.tag >= Tag::Fieldref && reference.tag <= Tag::InterfaceMethodref);
}

const Class *owner_named(ClassView &view, Symbol name) {
  return name.starts_with('[') ? nullptr : &view.load(name);
}

std::optional<PlatformUse> platform_use_of(ClassView &view, const Reference &reference) {
  const Class *owner = has_owner(reference) ? owner_named(view, reference.owner) : nullptr;
  if (!owner || !owner->is_loaded || (!owner->is_platform && !inherits_from_platform(*owner)))
    return std::nullopt;
  Found found;
  if (reference.tag != Tag::Class)
    found = find_member(*owner, reference.signature);
  // A use that is not allowed is an error already.
  if (owner->is_platform && !owner->is_exported)
    return std::nullopt;
  if (owner->is_platform && (!found || owner->summary->is_deprecated || is_internal(*owner)) &&
      found.holder != owner)
    return PlatformUse{owner};
  bool is_of_object = found && found.holder != owner && found.holder->name == known::object;
  return found && found.holder->is_platform && !is_of_object
             ? std::optional(PlatformUse{found.holder, found.member})
             : std::nullopt;
}

template <class Test>
bool any_supertype_use(const Class &type, Test test) {
  auto is_tested = [&](const Class *supertype) {
    return supertype && supertype->is_platform && test(PlatformUse{supertype});
  };
  return is_tested(type.super()) || llvm::any_of(type.interfaces, is_tested);
}

template <class Test>
bool any_reference(const ClassView &view, Test test) {
  return llvm::any_of(view.references, test) || llvm::any_of(view.bootstraps, [&](BootstrapCall call) {
           return llvm::any_of(call.drop_front(), test);
         });
}

template <class Test>
bool any_platform_use(ClassView &view, Test test) {
  auto is_tested = [&](const Reference &reference) {
    std::optional<PlatformUse> use = platform_use_of(view, reference);
    return use && test(*use);
  };
  return any_supertype_use(view.type, test) || any_reference(view, is_tested);
}

bool is_doubtful(PlatformUse use) {
  return (use.member && use.member->is_deprecated) || use.holder->summary->is_deprecated ||
         is_internal(*use.holder);
}

/// Whether no use of this owner is doubtful, whichever member it names.
bool is_harmless_owner(ClassView &view, Symbol name) {
  const Class *owner = owner_named(view, name);
  if (!owner || !owner->is_loaded || (!owner->is_platform && !inherits_from_platform(*owner)))
    return true;
  auto &doubts = view.knowledge.memo<llvm::DenseMap<const Class *, bool>>();
  auto has_doubtful_part = [&](const Class *type) {
    if (!type->is_platform || (type != owner && type->name == known::object))
      return false;
    auto [known, is_new] = doubts.try_emplace(type);
    auto is_deprecated = [](const Member &member) { return member.is_deprecated; };
    if (is_new)
      known->second = is_doubtful({type}) || llvm::any_of(type->methods.all(), is_deprecated) ||
                      llvm::any_of(type->fields.all(), is_deprecated);
    return known->second;
  };
  for (const Class *ancestor = owner; ancestor; ancestor = ancestor->super())
    if (has_doubtful_part(ancestor))
      return false;
  return llvm::none_of(owner->all_interfaces, has_doubtful_part);
}

/// The gate, which nearly every class passes without a member being looked up.
bool uses_doubtful_api(ClassView &view) {
  HarmlessSymbols *harmless = HarmlessSymbols::of<Rule::InternalApi>(view);
  auto is_doubted = [&](const Reference &reference) {
    if (!has_owner(reference) || (harmless && harmless->has(reference.owner)))
      return false;
    if (is_harmless_owner(view, reference.owner)) {
      if (harmless)
        harmless->add(reference.owner);
      return false;
    }
    std::optional<PlatformUse> use = platform_use_of(view, reference);
    return use && is_doubtful(*use);
  };
  return any_supertype_use(view.type, is_doubtful) || any_reference(view, is_doubted);
}

} // namespace

bool is_internal(const Class &platform_class) {
  StringRef name = platform_class.name.text();
  if (starts_with(name, "java/"))
    return false;
  return starts_with(name, "sun/") || starts_with(name, "jdk/internal/") ||
         (starts_with(name, "com/sun/") && name.contains("/internal/")) ||
         (starts_with(name, "com/sun/tools/javac/") && name != "com/sun/tools/javac/Main");
}

void report_platform_uses(ClassView &view, Objection objection, function_ref<Fault(PlatformUse)> report) {
  if (!view.uses_doubtful_api)
    view.uses_doubtful_api = uses_doubtful_api(view);
  if (!*view.uses_doubtful_api ||
      !any_platform_use(view, [&](PlatformUse use) { return objection(use).has_value(); }))
    return;
  const ClassFile *file = view.file();
  if (!file)
    return;

  llvm::SmallDenseSet<std::pair<const Class *, const Member *>> reported;
  auto judge = [&](std::optional<PlatformUse> use, const Method *method, uint32_t offset) {
    use = use ? objection(*use) : std::nullopt;
    if (!use || !reported.insert({use->holder, use->member}).second)
      return;
    Fault fault = about(report(*use), use->member ? target_key({use->holder->name, use->member->signature})
                                                  : use->holder->name.str());
    if (method)
      place(fault, *file, *method, offset);
  };
  any_supertype_use(view.type, [&](PlatformUse use) {
    judge(use, nullptr, 0);
    return false;
  });
  std::vector<bool> is_judged(file->pool.size());
  for (const Method &method : file->methods) {
    for_each_instruction(method.code.bytes, [&](Instruction instruction) {
      uint16_t index = instruction.constant();
      if (resolving_uses(file->pool.tag(index)) == NoUse || is_judged[index])
        return;
      is_judged[index] = true;
      Reference reference = reference_at(file->pool, index, view.worker.linker.interner());
      ArrayRef<Reference> used = reference;
      if (reference.tag == Tag::InvokeDynamic || reference.tag == Tag::Dynamic)
        used = view.bootstraps[reference.number].drop_front();
      for (const Reference &part : used)
        judge(platform_use_of(view, part), &method, instruction.offset());
    });
  }
}

} // namespace classlint
