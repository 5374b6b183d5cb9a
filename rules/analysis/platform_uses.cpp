#include "rules/analysis/platform_uses.h"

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

/// The gate, which nearly every class passes without a member being looked up.
bool may_use_fringe_api(const ClassView &view) {
  return view.verified.may_use_fringe_api ||
         any_supertype_use(view.type, [](PlatformUse use) { return use.holder->is_fringe; });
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
  if (!may_use_fringe_api(view) ||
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
