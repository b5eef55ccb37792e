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
  // Set if it was seen in an uninstantiated template. An instantiation
  // overrides it.
  bool guessed = false;
  FLUID2PHI_FIELDS(Use, where, rule, node, edits, choice, otherwise, guessed)
};

// If `cause` stays, so does `effect`.
struct Implication {
  Node cause = 0;
  Node effect = 0;
  FLUID2PHI_FIELDS(Implication, cause, effect)
};

// Why a node must keep fluid's type.
struct StayReason {
  Node node = 0;
  Problem why;
  // If it is set, the reason does not apply once any file instantiates this
  // template.
  Node unless_instantiated = 0;
  FLUID2PHI_FIELDS(StayReason, node, why, unless_instantiated)
};

// A node that must keep fluid's type if unparsed code spells `name`, as that
// code cannot be edited to match. Without a name, the family alone decides.
struct StayIfNamed {
  Node node = 0;
  std::string name;
  // The file that declares it, with an empty range at that place. For a
  // variable, the range is its function's.
  Span scope;
  // If set, that code must also spell a type of this family.
  std::string family;
  // Whether even code that --devices rules out counts.
  bool for_all_code = false;
  // Whether a file can declare it for itself, without including `scope`.
  bool is_linked = false;
  // If set, that code must also name a template that instantiates other
  // templates.
  bool through_templates = false;
  FLUID2PHI_FIELDS(StayIfNamed, node, name, scope, family, for_all_code,
                   is_linked, through_templates)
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

// By a template's name and file, the dependent names that it uses.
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
  std::set<StayReason> stay_reasons;
  std::set<StayIfNamed> stays_if_named;
  std::set<Node> instantiated;
  CallGraph calls;
  DependentNames leads_to;
  FLUID2PHI_FIELDS(UseFacts, uses, look_alikes, quoted, links, stay_reasons,
                   stays_if_named, instantiated, calls, leads_to)
};

// What the compiler chose in one file. A rewrite must leave it as it was.
struct Bindings {
  struct Choices {
    Span where;
    // A hash of the overloads, specialisations and trait values that it uses.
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
