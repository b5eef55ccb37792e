#include "port/analysis/lod_levels.h"

namespace fluid2phi {
namespace {

using namespace clang;

// As the enforce macros expand.
bool IsEnforce(const Stmt& statement) {
  return isa<DoStmt>(statement) && statement.getBeginLoc().isMacroID();
}

}  // namespace

bool LodLevelCode::IsAllOf(const Stmt& statement) {
  if (!Touches(statement)) return false;
  if (IsEnforce(statement)) return true;
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
    levels_.insert(declarations->decl_begin(), declarations->decl_end());
    return true;
  }
  if (const auto* block = dyn_cast<CompoundStmt>(&statement)) {
    return llvm::all_of(block->body(), [this](const Stmt* each) {
      return isa<NullStmt>(each) || IsAllOf(*each);
    });
  }
  if (const auto* choice = dyn_cast<IfStmt>(&statement))
    return IsAllOf(*choice->getThen()) &&
           (choice->getElse() == nullptr || IsAllOf(*choice->getElse()));
  if (const auto* loop = dyn_cast<ForStmt>(&statement))
    return isa_and_nonnull<DeclStmt>(loop->getInit()) &&
           IsAllOf(*loop->getBody());
  const std::optional<Call> call = AsCall(Strip(dyn_cast<Expr>(&statement)));
  // With an index it also checks a list's entry, as nothing else may have.
  return call && call->name == "SetLoDLevel" && call->arguments.size() < 3;
}

bool LodLevelCode::HasCheck(const Stmt& statement) {
  return ContainsStatement(&statement, IsEnforce);
}

bool LodLevelCode::Touches(const Stmt& statement) const {
  return ContainsStatement(&statement, [&](const Stmt& each) {
    const auto* use = dyn_cast<DeclRefExpr>(&each);
    const std::optional<Call> call = AsCall(&each);
    return (use != nullptr && levels_.contains(use->getDecl())) ||
           (call &&
            (call->name == "GetLoDLevel" || call->name == "SetLoDLevel" ||
             IsClass(call->TypeArgument(), "framework::VarDesc")));
  });
}

}  // namespace fluid2phi
