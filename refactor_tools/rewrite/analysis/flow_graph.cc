#include "rewrite/analysis/flow_graph.h"

#include "llvm/ADT/DenseSet.h"

namespace fluid2phi {

FlowGraph::Id FlowGraph::Fresh() {
  return parents_.emplace_back(parents_.size());
}

FlowGraph::Id FlowGraph::Local(const void* thing, int family) {
  const auto [entry, is_new] = locals_.try_emplace({thing, family});
  if (is_new) entry->second = Fresh();
  return entry->second;
}

FlowGraph::Id FlowGraph::Global(Node node) {
  const auto [entry, is_new] = globals_.try_emplace(node);
  if (is_new) entry->second = Fresh();
  return entry->second;
}

FlowGraph::Id FlowGraph::Root(Id id) {
  while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
  return id;
}

void FlowGraph::Tie(Id a, Id b) {
  const Id root = Root(a);
  parents_[root] = Root(b);
}

std::set<Node> FlowGraph::TiedToOthers(const std::set<Node>& nodes) {
  llvm::DenseSet<Id> with_others;
  for (const auto& [node, id] : globals_) {
    if (nodes.count(node) == 0) with_others.insert(Root(id));
  }
  std::set<Node> tied;
  for (const Node node : nodes) {
    if (with_others.contains(Root(Global(node)))) tied.insert(node);
  }
  return tied;
}

void FlowGraph::Export(UseFacts* facts) {
  // The first global node of each tied group represents the group.
  std::vector<Node> representatives(parents_.size());
  for (const auto& [node, id] : globals_) {
    Node& representative = representatives[Root(id)];
    if (representative == 0) representative = node;
    if (representative != node)
      facts->links.insert({{representative, node}, {node, representative}});
  }
  llvm::DenseMap<Id, std::vector<Id>> effects;
  for (const auto& [cause, effect] : implications_)
    effects[Root(cause)].push_back(Root(effect));

  const auto nearest_representatives = [&](std::vector<Id> pending) {
    std::vector<Node> found;
    llvm::DenseSet<Id> seen;
    while (!pending.empty()) {
      const Id group = pending.back();
      pending.pop_back();
      if (!seen.insert(group).second) continue;
      if (representatives[group] != 0) {
        found.push_back(representatives[group]);
      } else if (const auto next = effects.find(group); next != effects.end()) {
        pending.insert(pending.end(), next->second.begin(), next->second.end());
      }
    }
    return found;
  };
  for (const auto& [cause, direct] : effects) {
    if (representatives[cause] == 0) continue;
    for (const Node effect : nearest_representatives(direct))
      facts->links.insert({representatives[cause], effect});
  }
  for (auto& [id, reason] : stay_reasons_) {
    for (const Node node : nearest_representatives({Root(id)})) {
      reason.node = node;
      facts->stay_reasons.insert(reason);
    }
  }
}

}  // namespace fluid2phi
