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
  // The first global node of each tied group speaks for it.
  std::vector<Node> speakers(parents_.size());
  for (const auto& [node, id] : globals_) {
    Node& speaker = speakers[Root(id)];
    if (speaker == 0) speaker = node;
    if (speaker != node)
      facts->links.insert({{speaker, node}, {node, speaker}});
  }
  llvm::DenseMap<Id, std::vector<Id>> effects;
  for (const auto& [cause, effect] : implications_)
    effects[Root(cause)].push_back(Root(effect));

  const auto nearest_speakers = [&](std::vector<Id> pending) {
    std::vector<Node> found;
    llvm::DenseSet<Id> seen;
    while (!pending.empty()) {
      const Id group = pending.back();
      pending.pop_back();
      if (!seen.insert(group).second) continue;
      if (speakers[group] != 0) {
        found.push_back(speakers[group]);
      } else if (const auto next = effects.find(group); next != effects.end()) {
        pending.insert(pending.end(), next->second.begin(), next->second.end());
      }
    }
    return found;
  };
  for (const auto& [cause, direct] : effects) {
    if (speakers[cause] == 0) continue;
    for (const Node effect : nearest_speakers(direct))
      facts->links.insert({speakers[cause], effect});
  }
  for (auto& [id, hold] : holds_) {
    for (const Node node : nearest_speakers({Root(id)})) {
      hold.node = node;
      facts->holds.insert(hold);
    }
  }
}

}  // namespace fluid2phi
