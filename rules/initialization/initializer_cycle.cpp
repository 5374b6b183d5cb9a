// Cycles among static initialisers (JVMS 5.5). One that can be entered at only one class always runs in the
// order that its author has seen, so only those with two ways in are reported.
#include "rules/analysis/initialization_graph.h"

#include <llvm/ADT/MapVector.h>

namespace classlint {
namespace {

/// Who can be the first to use a class.
enum class Exposure : uint8_t { OnlyItsNest, ItsPackage, Anyone };

bool is_nested_input(const Class &type, const PathView &view) {
  const Nesting *nesting = view.facts[type.entry->input].nesting;
  return nesting && nesting->kind != Nesting::Kind::TopLevel;
}

Exposure exposure_of(const Class &type, const PathView &view) {
  const Nesting *nesting = view.facts[type.entry->input].nesting;
  if (type.flags.has(acc::Synthetic) ||
      (is_nested_input(type, view) &&
       (nesting->kind == Nesting::Kind::Local || nesting->flags.has(acc::Private))))
    return Exposure::OnlyItsNest;
  auto initializes = [](const Member &member) {
    return member.flags.has(acc::Public | acc::Protected) && !member.flags.has(acc::Synthetic) &&
           (member.flags.has(acc::Static) || member.signature.name == known::init);
  };
  return type.flags.has(acc::Public) && (llvm::any_of(type.methods.all(), initializes) ||
                                         llvm::any_of(type.fields.all(), initializes))
             ? Exposure::Anyone
             : Exposure::ItsPackage;
}

/// The names of the knots' classes that their package, in their jar, uses from outside their knot.
llvm::DenseSet<uint32_t> find_outside_uses(ArrayRef<InitializationKnot> knots, const PathView &view) {
  struct Packages {
    uint32_t some_input;
    llvm::SmallDenseSet<uint32_t> names;
  };
  llvm::DenseMap<uint32_t, const InitializationKnot *> knot_of;
  llvm::MapVector<const Source *, Packages> searched;
  for (const InitializationKnot &knot : knots) {
    for (const InitializationNode *node : knot) {
      const Class &type = *node->type;
      knot_of[type.name.id()] = &knot;
      if (exposure_of(type, view) == Exposure::ItsPackage)
        searched.insert({type.entry->source, {type.entry->input}})
            .first->second.names.insert(type.package.id());
    }
  }
  llvm::DenseSet<uint32_t> used;
  for (const auto &[source, packages] : searched) {
    for (const Class *user : view.classes_beside(packages.some_input)) {
      if (!user || !packages.names.contains(user->package.id()) || !user->is_loaded)
        continue;
      const InitializationKnot *own = knot_of.lookup(user->name.id());
      for (const Reference &reference : user->summary->references)
        if (reference.uses & (static_uses | Instantiate))
          if (const InitializationKnot *knot = knot_of.lookup(reference.owner.id()); knot && knot != own)
            used.insert(reference.owner.id());
    }
  }
  return used;
}

/// The classes that code outside the knot can be the first to use, by name.
InitializationKnot ways_into(const InitializationKnot &knot,
                             const llvm::DenseSet<uint32_t> &used_from_outside, const PathView &view) {
  auto is_sure = [&](const InitializationNode *node) {
    Exposure exposure = exposure_of(*node->type, view);
    return exposure == Exposure::Anyone ||
           (exposure == Exposure::ItsPackage && used_from_outside.contains(node->type->name.id()));
  };
  bool is_public = llvm::any_of(knot, [&](const InitializationNode *node) {
    return node->type->flags.has(acc::Public) && is_sure(node);
  });
  llvm::DenseSet<const Class *> members;
  for (const InitializationNode *node : knot)
    members.insert(node->type);
  // A top-level class may have users that are not seen. It counts if the knot has no public way in, or if it
  // sees another class half initialised wherever the cycle starts.
  auto is_likely = [&](const InitializationNode *node) {
    auto reaches_back = [&](const InitializationTrigger &trigger) {
      return members.contains(trigger.initialized);
    };
    return !is_nested_input(*node->type, view) && !node->type->flags.has(acc::Synthetic) &&
           (!is_public || llvm::any_of(node->triggers, reaches_back));
  };
  InitializationKnot ways;
  llvm::copy_if(knot, std::back_inserter(ways),
                [&](const InitializationNode *node) { return is_sure(node) || is_likely(node); });
  llvm::sort(ways, [](const InitializationNode *left, const InitializationNode *right) {
    return left->type->name.text() < right->type->name.text();
  });
  return ways;
}

std::string describe_wait(const InitializationNode &from, const InitializationNode &to) {
  const InitializationTrigger *trigger = from.trigger_of(to);
  if (!trigger)
    return format("`{0}` waits for its supertype `{1}`", spell(from.type->name), spell(to.type->name));
  return trigger->target.signature.name
             ? format("`{0}` uses `{1}`", spell(from.type->name), spell(trigger->target))
             : format("`{0}` creates a `{1}`", spell(from.type->name), spell(to.type->name));
}

/// One finding stands for all cycles of the knot.
void report_knot(const InitializationKnot &knot, const InitializationNode &one,
                 const InitializationNode &other, PathView &view) {
  std::vector<const InitializationNode *> cycle = round_trip(knot, one, other);
  auto after = [&](size_t index) -> const InitializationNode & { return *cycle[(index + 1) % cycle.size()]; };
  // Supertypes alone make no cycle, so some step has an instruction.
  while (!cycle.front()->trigger_of(after(0)))
    std::rotate(cycle.begin(), cycle.begin() + 1, cycle.end());

  const Class &first = *cycle.front()->type;
  Fault fault = view.report("the static initialisers of `{0}` and `{1}` wait for each other",
                            spell(one.type->name), spell(other.type->name));
  about(on_input(fault, *first.entry), after(0).type->name.text())
      .help("two threads can deadlock here, and one can read a field before it is set; move the constants "
            "to a class of their own");
  constexpr size_t most_steps = 12;
  for (size_t i = 0; i < std::min(cycle.size(), most_steps); ++i)
    fault.note("{0}", describe_wait(*cycle[i], after(i)));
  if (cycle.size() > most_steps)
    fault.note("and {0} back to `{1}`", count_of(cycle.size() - most_steps, "more step"), spell(first.name));
  const InitializationTrigger &trigger = *cycle.front()->trigger_of(after(0));
  if (Result<const ClassFile *> file = view.worker.input.reopen(*first.entry, view.program.release);
      file && trigger.method < (*file)->methods.size())
    place(fault, **file, (*file)->methods[trigger.method], trigger.offset);
}

void check_initializer_cycles(PathView &view) {
  Arena arena;
  std::vector<InitializationKnot> knots = find_knots(view, arena);
  llvm::erase_if(knots, [&](const InitializationKnot &knot) {
    return llvm::count_if(knot, [&](const InitializationNode *node) {
             return exposure_of(*node->type, view) != Exposure::OnlyItsNest;
           }) < 2;
  });
  llvm::DenseSet<uint32_t> used_from_outside = find_outside_uses(knots, view);
  for (const InitializationKnot &knot : knots)
    if (InitializationKnot ways = ways_into(knot, used_from_outside, view); ways.size() >= 2)
      report_knot(knot, *ways[0], *ways[1], view);
}

} // namespace

template <>
Lint lint<Rule::InitializerCycle>() {
  return {.check_file = gather_triggers,
          .check_class = resolve_triggers,
          .check_path = check_initializer_cycles,
          .needs_nesting = true};
}

} // namespace classlint
