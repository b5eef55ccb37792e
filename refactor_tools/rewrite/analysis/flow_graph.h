// Which values of one file must change type together. Most are expressions,
// which no other file knows; Export() keeps only how they join the others.
#pragma once

#include <utility>
#include <vector>

#include "facts/use_facts.h"
#include "llvm/ADT/DenseMap.h"

namespace fluid2phi {

class FlowGraph {
 public:
  using Id = unsigned;

  // An AST node gets one id for each family that its type mentions.
  Id Local(const void* thing, int family);
  Id Global(Node node);
  Id Fresh();

  // Both change, or neither.
  void Tie(Id a, Id b);
  // If `cause` stays fluid's, so does `effect`.
  void Imply(Id cause, Id effect) { implications_.emplace_back(cause, effect); }
  void MustStay(Id id, StayReason reason) {
    stay_reasons_.emplace_back(id, std::move(reason));
  }

  // Those of `nodes` that are tied to a global node which is not among them.
  std::set<Node> TiedToOthers(const std::set<Node>& nodes);
  void Export(UseFacts* facts);

 private:
  Id Root(Id id);

  std::vector<Id> parents_;
  llvm::DenseMap<std::pair<const void*, int>, Id> locals_;
  std::map<Node, Id> globals_;
  std::vector<std::pair<Id, Id>> implications_;
  std::vector<std::pair<Id, StayReason>> stay_reasons_;
};

}  // namespace fluid2phi
