#include "loader/explain/linkage.h"

#include "loader/link/lookup.h"
#include "verifier/base/text.h"

namespace classlint {
namespace {

/// Reads `p/D` or `p/D.name:descriptor`. A name may have a colon of its own.
MemberRef parse_target(StringRef target, Interner &interner) {
  auto [owner, member] = target.split('.');
  NameRules rules(Release(), since::stack_maps);
  for (size_t colon = member.find(':'); colon != StringRef::npos; colon = member.find(':', colon + 1)) {
    StringRef descriptor = member.drop_front(colon + 1);
    if (!rules.objection(descriptor,
                         starts_with(descriptor, "(") ? Grammar::MethodDescriptor : Grammar::FieldDescriptor))
      return {interner.intern(owner),
              {interner.intern(member.take_front(colon)), interner.intern(descriptor)}};
  }
  return {interner.intern(owner), {}};
}

/// A flag that another version of a class or member may have the other way round.
struct FlagAtFault {
  Rule rule;
  bool is_on_member;
  uint16_t flag;
  const char *when_set, *when_clear; ///< What the other version is, by the flag in the one that is loaded.
};

constexpr FlagAtFault flags_at_fault[] = {
    {Rule::ExtendsInterface, false, acc::Interface, "a class", nullptr},
    {Rule::ImplementsClass, false, acc::Interface, nullptr, "an interface"},
    {Rule::OwnerKind, false, acc::Interface, "a class", "an interface"},
    {Rule::FinalSuperclass, false, acc::Final, "a class that is not final", nullptr},
    {Rule::AbstractInstantiation, false, acc::Abstract, "a concrete class", nullptr},
    {Rule::InaccessibleClass, false, acc::Public, nullptr, "a public class"},
    {Rule::InaccessibleSupertype, false, acc::Public, nullptr, "a public class"},
    {Rule::StaticMismatch, true, acc::Static, "an instance member", "a static member"},
    {Rule::InaccessibleMember, true, acc::Public, nullptr, "a public member"},
    {Rule::FinalOverride, true, acc::Final, "a method that is not final", nullptr},
    {Rule::FinalWrite, true, acc::Final, "a field that is not final", nullptr},
    {Rule::AbstractCall, true, acc::Abstract, "a method with a body", nullptr},
    {Rule::UnimplementedMethod, true, acc::Abstract, "a method with a body", nullptr},
};

const FlagAtFault *flag_at_fault(Rule rule) {
  const auto *row = llvm::find_if(flags_at_fault, [&](const FlagAtFault &one) { return one.rule == rule; });
  return row == std::end(flags_at_fault) ? nullptr : row;
}

bool is_missing_member(Rule rule) {
  return rule == Rule::MissingField || rule == Rule::MissingMethod;
}

} // namespace

void NearMisses::explain(Finding &finding, const Class &user) {
  bool is_missing_class = !finding.missing_class.empty();
  if (!is_missing_class && (finding.is_in_dependency || finding.target.empty() ||
                            !(is_missing_member(finding.rule) || flag_at_fault(finding.rule))))
    return;
  // What a member's advice says depends on the user's jar and, in a fresh loader, on what that defines.
  std::string key = is_missing_class
                        ? finding.missing_class
                        : format("{0};{1};{2}", name_of(finding.rule), finding.target,
                                 static_cast<const void *>(user.entry ? user.entry->source : nullptr));
  auto [known, is_new] =
      (!is_missing_class && user.loader->own_arena() ? known_in_fresh_loader_ : known_).try_emplace(key);
  Advice &advice = known->second;
  if (is_new)
    advice = is_missing_class ? for_missing_class(finding.missing_class) : for_target(finding, user);
  llvm::append_range(finding.notes, advice.notes);
  if (advice.help.empty())
    return;
  finding.help = advice.help;
  if (finding.rule == Rule::VerifierNeedsClass)
    finding.help += "; if it is optional, move this code to a class of its own";
}

Advice NearMisses::for_target(const Finding &finding, const Class &user) {
  Advice advice;
  MemberRef target = parse_target(finding.target, worker_.linker.interner());
  if (target.owner.starts_with('['))
    return advice;
  const Class &owner = worker_.linker.load(*user.loader, target.owner);
  Signature signature = target.signature;
  if (!owner.is_loaded)
    return advice;
  if (!owner.is_platform && user.entry && owner.entry->source != user.entry->source)
    advice.notes.push_back(
        format("`{0}` is loaded from `{1}`", spell(owner.name), owner.entry->source->path()));
  const FlagAtFault *row = flag_at_fault(finding.rule);
  if (!row) {
    if (signature.name)
      for_missing_member(advice, owner, signature);
    return advice;
  }
  Found found{&owner};
  if (row->is_on_member && signature.name)
    found = find_member(owner, signature);
  if (row->is_on_member && !found)
    return advice;
  bool is_set = found ? found.has(row->flag) : owner.flags.has(row->flag);
  if (const char *other = is_set ? row->when_set : row->when_clear)
    find_in_other_version(advice, *found.holder, format("it as {0}", other),
                          [&](const ClassSummary &version) {
                            const Member *member = found ? declared_in(version, signature) : nullptr;
                            return found ? member && member->flags.has(row->flag) != is_set
                                         : version.flags.has(row->flag) != is_set;
                          });
  return advice;
}

bool NearMisses::find_in_other_version(Advice &advice, const Class &loaded, StringRef wanted, Serves serves) {
  return (loaded.is_platform && find_in_other_release(advice, loaded.name.text(), wanted, serves)) ||
         find_in_shadowed_copy(advice, loaded, wanted, serves);
}

bool NearMisses::find_in_shadowed_copy(Advice &advice, const Class &loaded, StringRef wanted, Serves serves) {
  if (loaded.loader->defines_outright(loaded.name)) // It comes first only for its own check.
    return false;
  for (const Entry *copy : index_.copies(loaded.name.text())) {
    if (const ClassSummary &summary = summary_of(*copy, Trust::None);
        !summary.is_well_formed() || !serves(summary))
      continue;
    std::string winner = loaded.is_platform ? "the JDK" : format("`{0}`", loaded.entry->source->path());
    std::string loser = format("`{0}`", copy->source->path());
    advice.notes = {format("the copy of `{0}` in {1} has {2}, but the one in {3} comes first",
                           spell(loaded.name), loser, wanted, winner)};
    advice.help =
        loaded.is_platform
            ? format(
                  "the JDK's classes always come first: relocate those of {0}, or compile against the JDK's",
                  loser)
            : format("keep one version: remove {0}, or put {1} before it on the class path", winner, loser);
    return true;
  }
  return false;
}

/// A null `serves` is content with any class of the name.
bool NearMisses::find_in_other_release(Advice &advice, StringRef name, StringRef wanted, Serves serves) {
  const Platform &platform = *program_.platform;
  unsigned target = platform.target_release();
  std::optional<unsigned> last_before, first_after;
  for (unsigned release : platform.known_releases()) {
    const Entry *entry = release == target || first_after ? nullptr : platform.find_in_release(name, release);
    if (!entry || (serves && !(summary_of(*entry, Trust::Platform).is_well_formed() &&
                               serves(summary_of(*entry, Trust::Platform)))))
      continue;
    (release < target ? last_before : first_after) = release;
  }
  if (first_after) {
    advice.notes.push_back(format("the JDK has {0} from Java {1} on, and this check is for Java {2}", wanted,
                                  *first_after, target));
    advice.help = format("compile with `--release {0}`, since `-target {0}` alone uses the newer API; or run "
                         "on Java {1} or later",
                         target, *first_after);
  } else if (last_before) {
    advice.notes.push_back(format("the JDK has {0} up to Java {1}, and this check is for Java {2}", wanted,
                                  *last_before, target));
    advice.help = format("{0}, or run on Java {1}",
                         serves || starts_with(name, "java/")
                             ? format("update the code and compile it with `--release {0}`", target)
                             : format("add a library that has `{0}`", java_class_name(name)),
                         *last_before);
  }
  return first_after || last_before;
}

const ClassSummary &NearMisses::summary_of(const Entry &entry, Trust trust) {
  const ClassSummary *&summary = summaries_[&entry];
  if (!summary)
    summary =
        &summarize(read(entry, worker_.supertype.buffer),
                   trust == Trust::Platform ? Release(program_.platform->jdk_release()) : program_.release,
                   trust, worker_.supertype.parser, arena_);
  return *summary;
}

} // namespace classlint
