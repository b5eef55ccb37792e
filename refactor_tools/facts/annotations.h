// What a piece of source text needs in a port. An annotation only counts if its
// text survives the edits, so code that is dropped needs nothing.
#pragma once

#include <string>
#include <variant>
#include <vector>
#include "report/diagnostic.h"

namespace fluid2phi {

// Something in the user's code that other code can depend on.
struct Entity {
  enum class Kind {
    kMacro,
    // Every piece of code in the source file depends on it. It has no name.
    kWholeUnit,
    // All overloads of a method, which can be left out of its class.
    kMethod,
    // All top-level declarations of a qualified name.
    kDeclaration,
    // The registration of the operator `name`.
    kRegistration,
    // The #includes that the parse skipped in the file `name`.
    kSkippedIncludes,
    // The declaration without a name at the position `name`.
    kUnnamed,
    // The using-directives and namespace aliases of the file `name`.
    kUsingDirectives,
  };
  Kind kind = Kind::kMacro;
  std::string name;

  static Entity Macro(std::string_view name) {
    return {Kind::kMacro, std::string(name)};
  }
  bool is_macro() const { return kind == Kind::kMacro; }
  bool is_declaration() const { return kind == Kind::kDeclaration; }
  // The name without its qualifiers.
  std::string word() const { return name.substr(name.find_last_of(": ") + 1); }
  FLUID2PHI_FIELDS(Entity, kind, name)
};
inline const Entity kWholeUnit{Entity::Kind::kWholeUnit};

struct UsesEntity {
  Entity entity;
  FLUID2PHI_FIELDS(UsesEntity, entity)
};
// This header of the user's must come before the text.
struct NeedsUserHeader {
  std::string path;
  FLUID2PHI_FIELDS(NeedsUserHeader, path)
};
struct NeedsInclude {
  // With its quotes or angle brackets. Empty if no header is needed.
  std::string include;
  FLUID2PHI_FIELDS(NeedsInclude, include)
};
// The text cannot be ported.
struct Refusal {
  Diag id{};
  std::string message;
  FLUID2PHI_FIELDS(Refusal, id, message)
};
// Code that the parse skipped spells the entity's name.
struct MayUseEntity {
  Entity entity;
  FLUID2PHI_FIELDS(MayUseEntity, entity)
};
// The text declares the variable that UnitFacts::states has under `key`.
struct DeclaresState {
  std::string key;
  FLUID2PHI_FIELDS(DeclaresState, key)
};
// The port uses a default value in place of a flag of the framework.
struct ReadsFlag {
  std::string flag;
  FLUID2PHI_FIELDS(ReadsFlag, flag)
};

using Annotation =
    std::variant<UsesEntity, NeedsUserHeader, NeedsInclude, Refusal,
                 MayUseEntity, DeclaresState, ReadsFlag>;
using Annotations = std::vector<Annotation>;

inline Annotations Including(const std::vector<std::string>& headers) {
  Annotations annotations;
  for (const std::string& each : headers)
    annotations.emplace_back(NeedsInclude{each});
  return annotations;
}

}  // namespace fluid2phi
