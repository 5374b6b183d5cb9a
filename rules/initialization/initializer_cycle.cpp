// Cycles among static initialisers (JVMS 5.5).
#include "rules/analysis/triggers.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SCCIterator.h>

namespace classlint {
namespace {

/// A class, and those whose initialisation its own waits for.
struct InitializationNode {
  const Class *type = nullptr;
  ArrayRef<const InitializationNode *> next;
};

} // namespace
} // namespace classlint

template <>
struct llvm::GraphTraits<const classlint::InitializationNode *> {
  using NodeRef = const classlint::InitializationNode *;
  using ChildIteratorType = const NodeRef *;
  // NOLINTNEXTLINE(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef node) { return node->next.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->next.end(); }
};

namespace classlint {
namespace {

class CycleSearch {
public:
  explicit CycleSearch(PathView &view) : view_(view) {}

  void run() {
    std::vector<const Node *> starts;
    for (size_t input = 0; input < view_.facts.size(); ++input)
      if (llvm::any_of(triggers_of(input),
                       [](const InitializationTrigger &trigger) { return trigger.initialized; }))
        starts.push_back(node_of(*view_.classes[input]));
    while (!unconnected_.empty())
      connect(*unconnected_.pop_back_val());
    const Node root{nullptr, starts};
    std::vector<Component> cycles;
    for (auto component = llvm::scc_begin(&root); !component.isAtEnd(); ++component)
      if (component->size() > 1)
        cycles.push_back(*component);
    if (!cycles.empty())
      find_outside_uses(cycles);
    for (const Component &cycle : cycles)
      report(cycle);
  }

private:
  using Node = InitializationNode;
  using Component = std::vector<const Node *>;

  ArrayRef<InitializationTrigger> triggers_of(size_t input) const {
    const Initialization *initialization = view_.facts[input].initialization;
    return initialization ? ArrayRef<InitializationTrigger>(initialization->triggers)
                          : ArrayRef<InitializationTrigger>();
  }
  ArrayRef<InitializationTrigger> triggers_of(const Node &node) const {
    return triggers_of(node.type->entry->input);
  }

  const Node *node_of(const Class &type) {
    Node *&node = nodes_[&type];
    if (!node)
      unconnected_.push_back(node = arena_.make<Node>(&type));
    return node;
  }

  /// A class is initialised after its superclass, and after the interfaces that have default methods.
  void connect(Node &node) {
    SmallVector<const Node *, 16> next;
    for (const InitializationTrigger &trigger : triggers_of(node))
      if (trigger.initialized)
        next.push_back(node_of(*trigger.initialized));
    if (!node.type->is_interface() && is_loaded_input(node.type->super()))
      next.push_back(node_of(*node.type->super()));
    auto is_default = [](const Member &method) { return !method.flags.has(acc::Abstract | acc::Static); };
    if (!node.type->is_interface())
      for (const Class *interface : node.type->added_interfaces())
        if (is_loaded_input(interface) && !triggers_of(interface->entry->input).empty() &&
            llvm::any_of(interface->methods.all(), is_default))
          next.push_back(node_of(*interface));
    node.next = arena_.copy(next);
  }

  /// Finds the classes of cycles that their package, in their jar, uses from outside the cycle. Nobody else
  /// can use one that is not public.
  void find_outside_uses(ArrayRef<Component> components) {
    llvm::DenseMap<uint32_t, size_t> component_of;
    llvm::DenseSet<uint32_t> packages;
    llvm::DenseSet<const Source *> sources;
    for (size_t index = 0; index < components.size(); ++index)
      for (const Node *node : components[index]) {
        component_of[node->type->name.id()] = index;
        packages.insert(node->type->package.id());
        sources.insert(node->type->entry->source);
      }
    for (const Entry *input : view_.program.class_path.inputs()) {
      const Class *user = sources.contains(input->source) ? view_.classes[input->input] : nullptr;
      if (!user || !packages.contains(user->package.id()) || !user->is_loaded)
        continue;
      auto own = component_of.find(user->name.id());
      for (const Reference &reference : user->summary->references)
        if (reference.uses & (static_uses | Instantiate))
          if (auto used = component_of.find(reference.owner.id());
              used != component_of.end() && (own == component_of.end() || own->second != used->second))
            used_from_outside_.insert(reference.owner.id());
    }
  }

  /// Whether code outside the cycle can be the first to use the class. A cycle that can be entered at only
  /// one class always runs in the order that its author has seen. `may_be_unseen` counts any top-level class.
  bool is_way_in(const Node &node, bool may_be_unseen) const {
    const Class &type = *node.type;
    const Nesting *nesting = view_.facts[type.entry->input].nesting;
    bool is_nested = nesting && nesting->kind != Nesting::Kind::TopLevel;
    if (type.flags.has(acc::Synthetic) ||
        (is_nested && (nesting->kind == Nesting::Kind::Local || nesting->flags.has(acc::Private))))
      return false;
    if (used_from_outside_.contains(type.name.id()) || (!is_nested && may_be_unseen))
      return true;
    auto initializes = [](const Member &member) {
      return member.flags.has(acc::Public | acc::Protected) && !member.flags.has(acc::Synthetic) &&
             (member.flags.has(acc::Static) || member.signature.name == known::init);
    };
    return type.flags.has(acc::Public) &&
           (llvm::any_of(type.methods.all(), initializes) || llvm::any_of(type.fields.all(), initializes));
  }

  /// The nodes after `from` on a shortest way to `to`, within one component.
  static std::vector<const Node *> way(const Node *from, const Node *to,
                                       const llvm::DenseSet<const Node *> &component) {
    llvm::DenseMap<const Node *, const Node *> came_from;
    std::vector<const Node *> queue{from};
    for (size_t i = 0; !came_from.count(to); ++i)
      for (const Node *next : queue[i]->next)
        if (component.contains(next) && next != from && came_from.try_emplace(next, queue[i]).second)
          queue.push_back(next);
    std::vector<const Node *> steps;
    for (; to != from; to = came_from[to])
      steps.push_back(to);
    std::reverse(steps.begin(), steps.end());
    return steps;
  }

  const InitializationTrigger *trigger_between(const Node &from, const Node &to) const {
    ArrayRef<InitializationTrigger> triggers = triggers_of(from);
    const auto *found = llvm::find_if(
        triggers, [&](const InitializationTrigger &trigger) { return trigger.initialized == to.type; });
    return found == triggers.end() ? nullptr : found;
  }

  std::string describe(const Node &from, const Node &to) const {
    const InitializationTrigger *trigger = trigger_between(from, to);
    if (!trigger)
      return format("`{0}` waits for its supertype `{1}`", spell(from.type->name), spell(to.type->name));
    return trigger->target.signature.name
               ? format("`{0}` uses `{1}`", spell(from.type->name), spell(trigger->target))
               : format("`{0}` creates a `{1}`", spell(from.type->name), spell(to.type->name));
  }

  /// One finding stands for all cycles through these classes.
  void report(const Component &members) {
    bool is_public = llvm::any_of(members, [&](const Node *node) {
      return node->type->flags.has(acc::Public) && is_way_in(*node, false);
    });
    llvm::DenseSet<const Node *> component(members.begin(), members.end());
    // Such a class sees another half initialised, wherever the cycle starts.
    auto reaches_back = [&](const Node &node) {
      return llvm::any_of(triggers_of(node), [&](const InitializationTrigger &trigger) {
        return component.contains(nodes_.lookup(trigger.initialized));
      });
    };
    SmallVector<const Node *> ways_in;
    llvm::copy_if(members, std::back_inserter(ways_in),
                  [&](const Node *node) { return is_way_in(*node, !is_public || reaches_back(*node)); });
    if (ways_in.size() < 2)
      return;
    llvm::sort(ways_in, [](const Node *left, const Node *right) {
      return left->type->name.text() < right->type->name.text();
    });

    std::vector<const Node *> cycle = way(ways_in[0], ways_in[1], component);
    llvm::append_range(cycle, way(ways_in[1], ways_in[0], component));
    auto after = [&](size_t index) -> const Node & { return *cycle[(index + 1) % cycle.size()]; };
    // Supertypes alone make no cycle, so some step has an instruction.
    std::rotate(cycle.begin(), cycle.end() - 1, cycle.end());
    while (!trigger_between(*cycle.front(), after(0)))
      std::rotate(cycle.begin(), cycle.begin() + 1, cycle.end());

    const Class &first = *cycle.front()->type;
    Fault fault = view_.report("the static initialisers of `{0}` and `{1}` wait for each other",
                               spell(ways_in[0]->type->name), spell(ways_in[1]->type->name));
    about(on_input(fault, *first.entry), after(0).type->name.text())
        .help("two threads can deadlock here, and one can read a field before it is set; move the constants "
              "to a class of their own");
    constexpr size_t most_steps = 12;
    for (size_t i = 0; i < std::min(cycle.size(), most_steps); ++i)
      fault.note("{0}", describe(*cycle[i], after(i)));
    if (cycle.size() > most_steps)
      fault.note("and {0} back to `{1}`", count_of(cycle.size() - most_steps, "more step"),
                 spell(first.name));
    const InitializationTrigger &trigger = *trigger_between(*cycle.front(), after(0));
    if (Result<const ClassFile *> file = view_.worker.input.reopen(*first.entry, view_.program.release);
        file && trigger.method < (*file)->methods.size())
      place(fault, **file, (*file)->methods[trigger.method], trigger.offset);
  }

  PathView &view_;
  Arena arena_;
  llvm::DenseMap<const Class *, Node *> nodes_;
  SmallVector<Node *, 0> unconnected_;
  llvm::DenseSet<uint32_t> used_from_outside_; ///< Names.
};

void check_initializer_cycles(PathView &view) {
  CycleSearch(view).run();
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
