#include "rules/analysis/annotations.h"
#include "rules/analysis/platform_uses.h"
#include "verifier/base/signature_map.h"

#include <unordered_map>

namespace classlint {
namespace {

/// What one class of the JDK is going to lose.
struct Removals {
  bool has_class = false;
  llvm::DenseSet<Signature> members;
};

bool is_for_removal(const Attributes &attributes, const ConstantPool &pool) {
  constexpr AttributeKind kind = AttributeKind::RuntimeVisibleAnnotations;
  bool is_marked = false;
  auto visit = [&](StringRef annotation, StringRef element, uint16_t value) {
    is_marked |= annotation == "Ljava/lang/Deprecated;" && element == "forRemoval" &&
                 pool.tag(value) == Tag::Integer && s4_at(pool.body(value)) != 0;
  };
  return attributes.has(kind) && AnnotationReader(pool, attributes.find(pool, kind), visit).read(kind) &&
         is_marked;
}

const Removals &removals_of(const Class &holder, Knowledge &knowledge) {
  auto [known, is_new] =
      knowledge.memo<std::unordered_map<const Entry *, Removals>>().try_emplace(holder.entry);
  Removals &removals = known->second;
  if (const ClassFile *file = is_new ? knowledge.read(holder) : nullptr) {
    removals.has_class = is_for_removal(file->attributes, file->pool);
    auto add_marked = [&](const auto &members) {
      for (const auto &member : members)
        if (member.is_deprecated && is_for_removal(member.attributes, file->pool))
          removals.members.insert(member.signature);
    };
    add_marked(file->fields);
    add_marked(file->methods);
  }
  return removals;
}

void check_removals(ClassView &view) {
  auto objection = [&](PlatformUse use) -> std::optional<PlatformUse> {
    // A guess says what the JDK's own release deprecates, and not what the target does.
    if (use.holder->is_guess ||
        !(use.holder->summary->is_deprecated || (use.member && use.member->is_deprecated)))
      return std::nullopt;
    const Removals &removals = removals_of(*use.holder, view.knowledge);
    if (removals.has_class)
      return PlatformUse{use.holder};
    return use.member && removals.members.contains(use.member->signature) ? std::optional(use) : std::nullopt;
  };
  report_platform_uses(view, objection, [&](PlatformUse use) {
    return view
        .report("`{0}` is deprecated for removal from the JDK",
                use.member ? spell(MemberRef{use.holder->name, use.member->signature})
                           : spell(use.holder->name))
        .help("move to the replacement that its documentation names");
  });
}

} // namespace

template <>
Lint lint<Rule::DeprecatedForRemoval>() {
  return {.check_class = check_removals};
}

} // namespace classlint
