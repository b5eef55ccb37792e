#include "syntax/invocation.h"

#include "syntax/ast_queries.h"

namespace fluid2phi {

using namespace clang;

std::optional<Invocation> AsInvocation(const Expr& expression) {
  Invocation call{&expression};
  if (const auto* made = dyn_cast<CXXConstructExpr>(&expression)) {
    call.callee = made->getConstructor();
    llvm::copy_if(
        made->arguments(), std::back_inserter(call.arguments),
        [](const Expr* each) { return !isa<CXXDefaultArgExpr>(each); });
    return call;
  }
  const std::optional<Call> written = AsCall(&expression);
  if (!written || written->expression->getDirectCallee() == nullptr ||
      expression.isTypeDependent())
    return std::nullopt;
  call.callee = written->expression->getDirectCallee();
  call.name = written->expression->getCallee()->IgnoreParenImpCasts();
  call.object = written->object;
  call.arguments = written->arguments;
  call.explicit_template_arguments = written->template_arguments.size();
  call.found_by_arguments = written->expression->usesADL();
  return call;
}

const FunctionDecl& PatternOf(const FunctionDecl& function) {
  const FunctionDecl* pattern =
      function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return pattern != nullptr ? *pattern : function;
}

const FunctionDecl& FirstOverridden(const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  return method != nullptr && method->size_overridden_methods() > 0
             ? FirstOverridden(**method->begin_overridden_methods())
             : function;
}

QualType WrittenParameterType(const FunctionDecl& callee, size_t index) {
  const FunctionDecl& pattern = PatternOf(callee);
  return pattern
      .getParamDecl(std::min<size_t>(index, pattern.getNumParams() - 1))
      ->getType();
}

std::vector<const FunctionDecl*> CallOperatorsOf(const CXXRecordDecl& record) {
  std::vector<const FunctionDecl*> operators;
  if (!record.hasDefinition()) return operators;
  for (const NamedDecl* each : record.getDefinition()->lookup(
           record.getASTContext().DeclarationNames.getCXXOperatorName(
               OO_Call))) {
    if (const FunctionDecl* one = each->getUnderlyingDecl()->getAsFunction())
      operators.push_back(one);
  }
  return operators;
}

}  // namespace fluid2phi
