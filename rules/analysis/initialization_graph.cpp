#include "rules/analysis/initialization_graph.h"

#include <llvm/ADT/SCCIterator.h>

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

class GraphBuilder {
public:
  GraphBuilder(const PathView &view, Arena &arena) : view_(view), arena_(arena) {}

  /// A node that stands for no class, and leads to every cycle.
  InitializationNode build() {
    std::vector<const InitializationNode *> starts;
    for (size_t input = 0; input < view_.facts.size(); ++input)
      if (const Initialization *initialization = view_.facts[input].initialization;
          initialization && initialization->is_awaited && view_.classes[input])
        starts.push_back(node_of(*view_.classes[input]));
    while (!unconnected_.empty())
      connect(*unconnected_.pop_back_val());
    return {.next = arena_.copy(starts)};
  }

private:
  const Initialization *initialization_of(const Class &type) const {
    return view_.facts[type.entry->input].initialization;
  }

  const InitializationNode *node_of(const Class &type) {
    InitializationNode *&node = nodes_[&type];
    if (!node)
      unconnected_.push_back(node = arena_.make<InitializationNode>(&type));
    return node;
  }

  /// A class is initialised after its superclass, and after the interfaces that have default methods.
  void connect(InitializationNode &node) {
    const Class &type = *node.type;
    if (const Initialization *initialization = initialization_of(type))
      node.triggers = initialization->triggers;
    SmallVector<const InitializationNode *, 16> next;
    for (const InitializationTrigger &trigger : node.triggers)
      if (trigger.initialized)
        next.push_back(node_of(*trigger.initialized));
    if (!type.is_interface()) {
      if (is_loaded_input(type.super()))
        next.push_back(node_of(*type.super()));
      auto is_default = [](const Member &method) { return !method.flags.has(acc::Abstract | acc::Static); };
      for (const Class *interface : type.added_interfaces())
        if (is_loaded_input(interface) && initialization_of(*interface) &&
            llvm::any_of(interface->methods.all(), is_default))
          next.push_back(node_of(*interface));
    }
    node.next = arena_.copy(next);
  }

  const PathView &view_;
  Arena &arena_;
  llvm::DenseMap<const Class *, InitializationNode *> nodes_;
  SmallVector<InitializationNode *, 0> unconnected_;
};

/// The nodes of a shortest way, with `from` and without `to`.
std::vector<const InitializationNode *>
shortest_way(const InitializationNode *from, const InitializationNode *to,
             const llvm::DenseSet<const InitializationNode *> &within) {
  llvm::DenseMap<const InitializationNode *, const InitializationNode *> came_from;
  std::vector<const InitializationNode *> queue{from}, way;
  for (size_t i = 0; !came_from.count(to); ++i)
    for (const InitializationNode *next : queue[i]->next)
      if (within.contains(next) && next != from && came_from.try_emplace(next, queue[i]).second)
        queue.push_back(next);
  while (to != from)
    way.push_back(to = came_from[to]);
  std::reverse(way.begin(), way.end());
  return way;
}

} // namespace

const InitializationTrigger *InitializationNode::trigger_of(const InitializationNode &other) const {
  const auto *found = llvm::find_if(
      triggers, [&](const InitializationTrigger &trigger) { return trigger.initialized == other.type; });
  return found == triggers.end() ? nullptr : found;
}

std::vector<InitializationKnot> find_knots(const PathView &view, Arena &arena) {
  const InitializationNode root = GraphBuilder(view, arena).build();
  std::vector<InitializationKnot> knots;
  for (auto component = llvm::scc_begin(&root); !component.isAtEnd(); ++component)
    if (component->size() > 1)
      knots.push_back(*component);
  return knots;
}

std::vector<const InitializationNode *>
round_trip(const InitializationKnot &knot, const InitializationNode &from, const InitializationNode &to) {
  llvm::DenseSet<const InitializationNode *> within(knot.begin(), knot.end());
  std::vector<const InitializationNode *> trip = shortest_way(&from, &to, within);
  llvm::append_range(trip, shortest_way(&to, &from, within));
  return trip;
}

} // namespace classlint
