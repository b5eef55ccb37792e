// Records the uses of fluid's names in one file for `rewrite`. All rules share
// it.
#pragma once

#include "rewrite/analysis/families.h"
#include "rewrite/analysis/flow_graph.h"
#include "syntax/cursor.h"
#include "syntax/edit_builder.h"
#include "syntax/invocation.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {

using Id = FlowGraph::Id;
using Known = Families::Known;
using Edits = std::vector<std::optional<Edit>>;

Node NodeAt(const Span& token, std::string_view aspect = "");

class UseFinder : public Cursor {
 public:
  UseFinder(const Rules& table, Unit* parsed)
      : Cursor(parsed), rules(table), families(table) {}

  const Rules& rules;
  Families families;
  FlowGraph flow;

  // Uses that are only made if a written type depends on them.
  std::set<Node> on_demand;
  // Names that have a use already, although their rule refuses others.
  std::set<Span> excepted;
  // The user's aliases by name, for text that has no AST.
  std::multimap<std::string, const clang::NamedDecl*, std::less<>> aliases;
  // Their uses so far, by the class that they declare.
  std::multimap<const clang::Decl*, Id> forward_declarations;

  UseFacts& facts() const { return unit.facts().uses; }

  // The type of an expression or a declaration, as far as it is of the family.
  Id Of(const clang::Expr& expression, int family) {
    return flow.Local(&expression, family);
  }
  Id Of(const clang::Expr& expression, Known family) {
    return Of(expression, families.IndexOf(family));
  }
  // For a function, its result; for a class, its template arguments.
  Id Of(const clang::Decl& declaration, int family);
  Id ParameterOf(const clang::FunctionDecl& callee, unsigned index, int family);
  Id ArgumentsOf(const clang::NamedDecl& pattern, int family);
  Id Named(const std::string& key);

  void MustStay(Id id, clang::SourceLocation at, Diag diagnostic,
                const std::string& message);
  // Makes `node` stay if unparsed code names the declaration.
  void StayIfUnparsedCodeNames(const clang::NamedDecl& declaration, Node node,
                               const std::string& family = "",
                               bool for_all_code = false);

  // Records a use of the token at `at`. It stays if an edit could not be made.
  // An empty `rule` only goes along with others, and is not counted.
  Id AddUse(clang::SourceLocation at, const std::string& rule,
            const Edits& edits, std::optional<Id> choice = std::nullopt,
            const Edits& otherwise = {});
  Id AddUse(const Span& token, const std::string& rule, const Edits& edits,
            std::optional<Id> choice = std::nullopt,
            const Edits& otherwise = {});
  Id Refuse(clang::SourceLocation at, const std::string& rule, Diag diagnostic,
            const std::string& message);
  void NoteLookAlike(clang::SourceLocation at, StringRef word);

 private:
  std::string KeyOf(const clang::NamedDecl& declaration);
  // The family that unparsed code must spell, beside a name, to depend on its
  // type. Empty where it can get such a value from fluid's functions without
  // spelling one.
  std::string FamilyToSpell(int family) const;
  void StayIfBranchNames(const clang::VarDecl& variable, int family);
  bool InTemplate() const {
    return function != nullptr && function->isTemplated();
  }

  llvm::DenseMap<std::tuple<const void*, int, int>, Id> named_;
};

}  // namespace fluid2phi
