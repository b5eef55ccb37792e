// What one parse finds out for `rewrite`: each use of a fluid name with its
// edit, and which of them must change together.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "facts/edits.h"

namespace fluid2phi {

// Something that either becomes phi's or stays fluid's: a use, a parameter, a
// template's arguments. It is a hash of a position or a name, so that all files
// agree on it. Zero is none.
using Node = uint64_t;

struct Use {
  // The name's last token.
  Span where;
  // The rule's `from`. Empty for an edit that only goes along with others.
  std::string rule;
  Node node = 0;
  std::vector<Edit> edits;
  // Made in place of `edits` if the node `choice` stays.
  Node choice = 0;
  std::vector<Edit> otherwise;
  // Seen in a template as it is written. An instantiation knows better.
  bool guessed = false;
  FLUID2PHI_FIELDS(Use, where, rule, node, edits, choice, otherwise, guessed)
};

// If `cause` stays, so does `effect`.
struct Implication {
  Node cause = 0;
  Node effect = 0;
  FLUID2PHI_FIELDS(Implication, cause, effect)
};

// A node that stays, and why.
struct Hold {
  Node node = 0;
  Problem why;
  // A template: the hold is void if any file instantiates it.
  Node unless_instantiated = 0;
  FLUID2PHI_FIELDS(Hold, node, why, unless_instantiated)
};

// A node that stays if code which no parse saw spells `name`. Without a name,
// the family is enough.
struct Anchor {
  Node node = 0;
  std::string name;
  // The file that declares it, and for a variable its function's range.
  Span scope;
  // If set, that code must also spell a type of this family.
  std::string family;
  // Whether even code that --devices rules out counts.
  bool for_all_code = false;
  // Whether a file can declare it for itself, without including `scope`.
  bool is_linked = false;
  // If set, that code must also name a template that leads to others.
  bool through_templates = false;
  FLUID2PHI_FIELDS(Anchor, node, name, scope, family, for_all_code, is_linked,
                   through_templates)
};

// Which kernels reach which functions, by qualified name.
struct CallGraph {
  std::map<std::string, std::set<std::string>> callers;
  // The libraries for which each Compute is registered, as "CPU" or "NPU".
  std::map<std::string, std::set<std::string>> kernels;
  // Uses that are right for CPU and GPU tensors only, with their functions.
  std::map<Span, std::set<std::string>> device_bound;
  FLUID2PHI_FIELDS(CallGraph, callers, kernels, device_bound)
};

// By a template's name and file, the names that only its instantiations look
// up.
using DependentNames =
    std::map<std::string, std::map<std::string, std::set<std::string>>,
             std::less<>>;

struct UseFacts {
  std::set<Use> uses;
  // Tokens that spell a rule's name and mean something else.
  std::set<Span> look_alikes;
  // Macro arguments that are turned into strings or pasted.
  std::set<Span> quoted;
  std::set<Implication> links;
  std::set<Hold> holds;
  std::set<Anchor> anchors;
  std::set<Node> instantiated;
  CallGraph calls;
  DependentNames leads_to;
  FLUID2PHI_FIELDS(UseFacts, uses, look_alikes, quoted, links, holds, anchors,
                   instantiated, calls, leads_to)
};

// What the compiler chose in one file. A rewrite must leave it as it was.
struct Bindings {
  struct Choices {
    Span where;
    // Of the overloads, specialisations and trait values that it uses.
    uint64_t digest = 0;
    FLUID2PHI_FIELDS(Choices, where, digest)
  };
  struct Import {
    std::string name;
    Span used_at;
    FLUID2PHI_FIELDS(Import, name, used_at)
  };
  // By function or class.
  std::map<Node, Choices> choices;
  // For the linker, by a hash of the full signature.
  std::map<uint64_t, Import> imports;
  std::set<uint64_t> exports;
  FLUID2PHI_FIELDS(Bindings, choices, imports, exports)
};

}  // namespace fluid2phi
