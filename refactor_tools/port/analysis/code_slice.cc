#include "port/analysis/code_slice.h"

namespace fluid2phi {

using namespace clang;

void AddLocalsNamedIn(const Stmt* statement, Variables* variables) {
  for (const auto* use : AllIn<DeclRefExpr>(statement)) {
    const auto* variable = dyn_cast<VarDecl>(use->getDecl());
    if (variable != nullptr && variable->isLocalVarDecl())
      variables->insert(variable);
  }
}

bool MaySet(const Stmt& statement, const Variables& variables,
            const ParentMap& parents) {
  bool sets = false;
  ForEachStatement(&statement, [&](const Stmt& inner) {
    if (const auto* declarations = dyn_cast<DeclStmt>(&inner)) {
      sets |= llvm::any_of(declarations->decls(), [&](const Decl* each) {
        return variables.contains(dyn_cast<VarDecl>(each));
      });
    }
    const auto* use = dyn_cast<DeclRefExpr>(&inner);
    if (use == nullptr || use->getType().isConstQualified() ||
        !variables.contains(dyn_cast<VarDecl>(use->getDecl())))
      return;
    const auto* read =
        dyn_cast_or_null<ImplicitCastExpr>(parents.getParentIgnoreParens(use));
    sets |= read == nullptr || (read->getCastKind() != CK_LValueToRValue &&
                                !read->getType().isConstQualified());
  });
  return sets;
}

std::vector<const Stmt*> StatementsThatPrepare(const Expr& value,
                                               const FunctionDecl& function) {
  const ParentMap parents(function.getBody());
  Variables needed;
  AddLocalsNamedIn(&value, &needed);
  std::vector<const Stmt*> earlier;
  const Stmt* inner = &value;
  for (const Stmt* outer = parents.getParent(inner); outer != nullptr;
       outer = parents.getParent(inner = outer)) {
    if (const auto* block = dyn_cast<CompoundStmt>(outer))
      earlier.insert(earlier.begin(), block->body_begin(),
                     llvm::find(block->body(), inner));
  }
  std::vector<const Stmt*> found;
  for (size_t known = 0;
       std::exchange(known, needed.size()) != needed.size();) {
    found.clear();
    for (const Stmt* each : earlier) {
      if (!MaySet(*each, needed, parents)) continue;
      found.push_back(each);
      AddLocalsNamedIn(each, &needed);
    }
  }
  return found;
}

Span StatementSpan(const Stmt& statement, Unit* unit) {
  Span span = unit->ExpandedSpan(statement.getSourceRange());
  if (!span.file.empty() && !isa<DeclStmt, CompoundStmt>(statement))
    span.range = unit->TextOf(span.file).WithSemicolon(span.range);
  return span;
}

}  // namespace fluid2phi
