#include "port/analysis/messages.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Past this many calls, a function may be calling itself.
constexpr int kDeepestCall = 4;

bool GoesToMessages(const Expr& expression, const Constants& around, int depth,
                    Unit* unit) {
  const Stmt* outer = &expression;
  while (isa_and_nonnull<Expr>(outer) &&
         Strip(cast<Expr>(outer)) == &expression)
    outer = around.parents().getParent(outer);
  const std::optional<Call> call = AsCall(outer);
  const FunctionDecl* callee = outer != nullptr ? CalleeOf(*outer) : nullptr;
  if (callee == nullptr || !unit->IsUsers(*callee) ||
      callee->getDefinition() == nullptr || depth == kDeepestCall)
    return false;
  const auto* method = dyn_cast<CXXMethodDecl>(callee);
  callee = callee->getDefinition();
  const size_t position = llvm::find_if(call->arguments,
                                        [&](const Expr* each) {
                                          return Strip(each) == &expression;
                                        }) -
                          call->arguments.begin();
  if (position == call->arguments.size() ||
      position >= callee->getNumParams() ||
      (method != nullptr && method->isVirtual()))
    return false;

  const Constants inside(*callee);
  return llvm::all_of(
      AllIn<DeclRefExpr>(callee->getBody()), [&](const DeclRefExpr* use) {
        if (use->getDecl() != callee->getParamDecl(position)) return true;
        for (const Stmt* each = use; each != nullptr;
             each = inside.parents().getParent(each)) {
          if (IsErrorMessage(*each) || IsLogMacro(unit->MacroOf(*each)))
            return true;
        }
        return GoesToMessages(*use, inside, depth + 1, unit);
      });
}

}  // namespace

bool IsErrorMessage(const Stmt& statement) {
  const auto* expression = dyn_cast<Expr>(&statement);
  return expression != nullptr && !expression->getType().isNull() &&
         IsClass(expression->getType(), "common::ErrorSummary");
}

bool IsArgumentForMessages(const Expr& expression, const Constants& around,
                           Unit* unit) {
  return GoesToMessages(expression, around, 0, unit);
}

}  // namespace fluid2phi
