#include "loader/explain/linkage.h"
#include "verifier/base/text.h"

#include <llvm/ADT/DenseSet.h>

namespace classlint {
namespace {

constexpr size_t most_candidates = 3, most_subtypes = 1024;

struct Candidate {
  MemberRef member;
  unsigned distance; ///< From the wanted member; less is nearer.
};

/// The owner, its superclasses and its interfaces. A constructor can only be the owner's.
SmallVector<const Class *, 16> searched_classes(const Class &owner, Signature wanted) {
  if (wanted.name == known::init)
    return {&owner};
  SmallVector<const Class *, 16> classes;
  for (const Class *next = &owner; next; next = next->super())
    classes.push_back(next);
  llvm::append_range(classes, owner.all_interfaces);
  return classes;
}

ArrayRef<Member> members_like(const Class &holder, Signature wanted) {
  return (is_method_descriptor(wanted.descriptor) ? holder.methods : holder.fields).all();
}

std::string without_package(StringRef type) {
  return java_type(type, [](StringRef name) { return simple_name_of(name).str(); });
}

/// Types that differ only in their packages are nearest, and another count of parameters is farthest.
unsigned distance_between(Symbol wanted, Symbol present) {
  SmallVector<StringRef, 8> left = types_in(wanted.text()), right = types_in(present.text());
  unsigned distance = 0;
  for (auto [one, other] : llvm::zip(left, right))
    distance += one == other ? 0 : without_package(one) == without_package(other) ? 1 : 4;
  return distance + 8 * (std::max(left.size(), right.size()) - std::min(left.size(), right.size()));
}

/// Says how two descriptors differ, if that is one type or only packages. Sets `is_relocated` for the latter.
std::string difference_between(Symbol wanted, Symbol present, bool &is_relocated) {
  SmallVector<StringRef, 8> left = types_in(wanted.text()), right = types_in(present.text());
  SmallVector<size_t, 4> places;
  for (size_t i = 0; i < left.size() && left.size() == right.size(); ++i)
    if (left[i] != right[i])
      places.push_back(i);
  is_relocated = !places.empty() && llvm::all_of(places, [&](size_t i) {
    return without_package(left[i]) == without_package(right[i]);
  });
  if (is_relocated)
    return format(", with `{0}` in place of `{1}`", java_type(right[places[0]]), java_type(left[places[0]]));
  if (places.size() != 1)
    return "";
  return !is_method_descriptor(wanted)  ? "; only the type differs"
         : places[0] + 1 == left.size() ? "; only the return type differs"
                                        : format("; only parameter {0} differs", places[0] + 1);
}

bool find_other_descriptors(Advice &advice, const Class &owner, Signature wanted) {
  std::vector<Candidate> candidates;
  llvm::DenseSet<uint64_t> descriptors{wanted.descriptor.id()};
  for (const Class *holder : searched_classes(owner, wanted))
    for (const Member &member : members_like(*holder, wanted))
      if (member.signature.name == wanted.name && (holder == &owner || !member.flags.has(acc::Private)) &&
          descriptors.insert(member.signature.descriptor.id()).second)
        candidates.push_back({{holder->name, member.signature},
                              2 * distance_between(wanted.descriptor, member.signature.descriptor) +
                                  member.flags.has(acc::Synthetic)});
  if (candidates.empty())
    return false;
  llvm::stable_sort(
      candidates, [](const Candidate &one, const Candidate &other) { return one.distance < other.distance; });
  MemberRef nearest = candidates[0].member;
  bool is_relocated = false;
  std::string difference = difference_between(wanted.descriptor, nearest.signature.descriptor, is_relocated);
  std::vector<std::string> spelled;
  for (const Candidate &candidate :
       ArrayRef<Candidate>(candidates).take_front(difference.empty() ? most_candidates : 1))
    spelled.push_back("`" + spell(candidate.member) + "`");
  advice.notes.push_back((spelled.size() == 1 ? "there is " : "there are ") +
                         enumerate(spelled, difference.empty() ? candidates.size() : 1) + difference);
  advice.help =
      is_relocated
          ? format("use builds of this class and of `{0}` that are relocated in the same way, or not at all",
                   simple_name_of(nearest.owner.text()))
          : format("compile against {0} that will run; a generator must write {1}",
                   owner.is_platform ? "the Java release"
                                     : format("the version of `{0}`", simple_name_of(owner.name.text())),
                   difference.empty() && candidates.size() > 1
                       ? "a descriptor exactly as it is declared"
                       : format("the descriptor `{0}`", nearest.signature.descriptor));
  return true;
}

/// A supertype has the very member, but does not hand it down.
bool find_uninherited(Advice &advice, const Class &owner, Signature wanted) {
  for (const Class *holder : searched_classes(owner, {})) {
    const Member *member = holder == &owner ? nullptr : declared_in(*holder->summary, wanted);
    if (!member || (wanted.name == known::init && (holder != owner.super() || holder->name == known::object)))
      continue;
    bool is_constructor = wanted.name == known::init;
    advice.notes.push_back(format("`{0}` has it, but {1}", spell(holder->name),
                                  is_constructor ? "a constructor is not inherited"
                                  : holder->is_interface()
                                      ? "an interface's static and private methods are not inherited"
                                      : "an interface inherits only its public methods"));
    if (is_constructor)
      advice.help =
          format("declare that constructor in `{0}` too, or call one that it has", spell(owner.name));
    else if (!holder->is_interface())
      advice.help = format("declare the method in `{0}`, or cast the object to a class that makes it public",
                           spell(owner.name));
    else if (!member->flags.has(acc::Private))
      advice.help = format("name `{0}` as the method's owner, in an InterfaceMethodref", spell(holder->name));
    return true;
  }
  return false;
}

bool find_misspelling(Advice &advice, const Class &owner, Signature wanted) {
  constexpr size_t characters_per_slip = 6, longest_compared = 256;
  StringRef name = wanted.name.text();
  unsigned slips = std::min<size_t>(2, name.size() / characters_per_slip);
  for (const Class *holder : searched_classes(owner, wanted)) {
    for (const Member &member : members_like(*holder, wanted)) {
      StringRef other = member.signature.name.text();
      if (member.signature.descriptor != wanted.descriptor || other == name ||
          name.size() > longest_compared ||
          (other.lower() != name.lower() && (slips == 0 || name.edit_distance(other, true, slips) > slips)))
        continue;
      advice.notes.push_back(
          format("there is `{0}`, with a similar name", spell(MemberRef{holder->name, member.signature})));
      advice.help = format("use `{0}` if that is what is meant, or run with the version of `{1}` that this "
                           "was compiled against",
                           other, simple_name_of(owner.name.text()));
      return true;
    }
  }
  return false;
}

} // namespace

void NearMisses::for_missing_member(Advice &advice, const Class &owner, Signature wanted) {
  if (owner.name == known::method_handle || owner.name == known::var_handle) {
    for (const Member &method : owner.methods.all()) {
      if (method.signature.name != wanted.name || !method.flags.has_all(acc::Native | acc::Varargs) ||
          !is_method_descriptor(wanted.descriptor))
        continue;
      advice.help = format("call it with `{0}`; it is signature-polymorphic, so any descriptor will do",
                           method.flags.has(acc::Static) ? "invokestatic" : "invokevirtual");
      return;
    }
  }
  for (const Class *holder : searched_classes(owner, wanted)) {
    auto declares = [&](const ClassSummary &version) {
      const Member *member = declared_in(version, wanted);
      return member &&
             (holder == &owner ||
              !member->flags.has(holder->is_interface() ? acc::Private | acc::Static : acc::Private));
    };
    if (Advice other;
        !declared_in(*holder->summary, wanted) && find_in_other_version(other, *holder, "it", declares)) {
      advice = {};
      if (holder->is_platform)
        find_other_descriptors(advice, owner, wanted);
      llvm::append_range(advice.notes, other.notes);
      advice.help = other.help;
      return;
    }
  }
  if (find_uninherited(advice, owner, wanted) || find_other_descriptors(advice, owner, wanted) ||
      wanted.name == known::init || find_in_subtype(advice, owner, wanted) ||
      find_misspelling(advice, owner, wanted))
    return;
  if (owner.is_platform)
    advice.help = format(
        "compile with `--release {0}`; if the member is from a later Java, run on that and give classlint "
        "its `--jdk`",
        program_.release.number());
}

bool NearMisses::find_in_subtype(Advice &advice, const Class &owner, Signature wanted) {
  // Any class at all may extend one of the JDK's.
  if (owner.is_platform)
    return false;
  std::vector<const ClassSummary *> subtypes{owner.summary};
  for (size_t i = 0; i < subtypes.size() && i < most_subtypes; ++i) {
    if (i > 0 && declared_in(*subtypes[i], wanted)) {
      std::string holder = spell(subtypes[i]->name);
      advice.notes.push_back(format("its subtype `{0}` has it; it may have been moved down", holder));
      advice.help =
          format("compile against the version that will run, and use the member through `{0}`", holder);
      return true;
    }
    if (subtypes.size() < most_subtypes)
      llvm::append_range(subtypes, index_.direct_subtypes(subtypes[i]->name, most_subtypes));
  }
  return false;
}

} // namespace classlint
