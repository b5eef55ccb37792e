// Decides which uses change. All do, but those that have a reason to stay and
// those that depend on one that stays.
#pragma once

#include "rewrite/plan/unparsed_code.h"

namespace fluid2phi {

class Decisions {
 public:
  Decisions(const TreeUses& all_uses, const UnparsedCode& unparsed,
            const Devices& devices, SourceTree* tree);

  // Those of the given files, each once.
  const std::map<std::string, std::vector<const Use*>>& uses() const {
    return uses_;
  }
  // Null if the node changes. The reason may lie elsewhere.
  const Problem* WhyStays(Node node) const { return reasons_.lookup(node); }
  // Empty if it stays.
  ArrayRef<Edit> EditsOf(const Use& use) const;

  void MustStay(Node node, Problem why);
  // Whether keeping it would keep more than that many nodes.
  bool TakesAlongMoreThan(size_t count, Node node) const;

 private:
  void Note(Node node, Problem why);
  void Spread();
  void Judge(const std::string& path, const FileUses& file, SourceTree* tree);
  void JudgeText(const Use& use, const SourceText& text);

  std::map<std::string, std::vector<const Use*>> uses_;
  llvm::DenseMap<Node, std::vector<Node>> effects_;
  std::deque<Problem> problems_;
  llvm::DenseMap<Node, const Problem*> reasons_;
  std::deque<Node> unspread_;
};

}  // namespace fluid2phi
