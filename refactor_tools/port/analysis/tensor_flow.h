// Collects as which element types a kernel reads or allocates each slot,
// following tensors into the helpers that they are passed to.
#pragma once

#include "port/analysis/supposition.h"
#include "syntax/unit.h"

namespace fluid2phi {

// Stands among the names of types for one that is not known.
inline constexpr char kVariousTypes[] = "various";

struct Evidence {
  std::set<std::string> read_as;
  std::set<std::string> allocated_as;
  std::set<std::string> copied_from;
  // Attributes that give the type, and whether another source stands in for
  // one.
  std::set<std::string> typed_by;
  bool has_fallback = false;

  bool IsEmpty() const {
    return read_as.empty() && allocated_as.empty() && copied_from.empty() &&
           typed_by.empty();
  }
  void Merge(Evidence other) {
    read_as.merge(other.read_as);
    allocated_as.merge(other.allocated_as);
    copied_from.merge(other.copied_from);
    typed_by.merge(other.typed_by);
    has_fallback |= other.has_fallback;
  }
};

// Under this name goes what happens to tensors that were not traced to a slot.
inline const Argument kUntraced{Argument::Kind::kAttribute, ""};

using EvidenceBySlot = std::map<Argument, Evidence>;

// All that any path through the kernel does.
EvidenceBySlot FollowTensors(const clang::FunctionDecl& compute, Unit* unit);
// Leaves out the branches that the supposition rules out, and the allocations
// that a later one always replaces.
EvidenceBySlot FollowTensors(const clang::FunctionDecl& compute,
                             const Supposition& supposition, Unit* unit,
                             Dependencies* dependencies);

}  // namespace fluid2phi
