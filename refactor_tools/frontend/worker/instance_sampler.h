// Operators instantiate one template for every rank, and a helper's source also
// for every number type. That is most of their parse. This leaves one of each
// such series its body, which is enough to tell what the code needs.
#pragma once

#include <set>

#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

namespace fluid2phi {

class InstanceSampler : public clang::TemplateInstantiationCallback {
 public:
  using Context = clang::Sema::CodeSynthesisContext;

  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}

  // Clang gives an instance no body if its pattern's was skipped.
  void atTemplateBegin(const clang::Sema& /*sema*/,
                       const Context& context) override {
    clang::FunctionDecl* pattern = PatternOf(context);
    if (pattern == nullptr || pattern->hasSkippedBody() ||
        series_
            .insert({pattern, SeriesOf(*llvm::cast<clang::FunctionDecl>(
                                  context.Entity))})
            .second)
      return;
    SetSkipped(context, true);
    skipped_.insert(context.Entity);
  }
  void atTemplateEnd(const clang::Sema& /*sema*/,
                     const Context& context) override {
    if (PatternOf(context) != nullptr && skipped_.erase(context.Entity) > 0)
      SetSkipped(context, false);
  }

 private:
  // Even without a body, Clang would complete the type of each valid parameter.
  // For one of Eigen's tensors, that declares hundreds of methods.
  static void SetSkipped(const Context& context, bool is_skipped) {
    PatternOf(context)->setHasSkippedBody(is_skipped);
    for (clang::ParmVarDecl* parameter :
         llvm::cast<clang::FunctionDecl>(context.Entity)->parameters())
      parameter->setInvalidDecl(is_skipped);
  }

  // Null unless the body of an instance is being made, and
  // nothing else depends on that body.
  static clang::FunctionDecl* PatternOf(const Context& context) {
    const auto* function =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(context.Entity);
    if (context.Kind != Context::TemplateInstantiation || function == nullptr ||
        function->getPointOfInstantiation().isInvalid() ||
        function->isConstexpr() ||
        llvm::isa<clang::CXXConstructorDecl>(function) ||
        function->getDeclaredReturnType()->getContainedAutoType() != nullptr)
      return nullptr;
    return function->getTemplateInstantiationPattern();
  }

  // Whether the argument leads to the same code as others of its kind.
  static bool IsSampled(const clang::TemplateArgument& argument,
                        const clang::FunctionDecl& function) {
    if (argument.getKind() == clang::TemplateArgument::Integral)
      return !argument.getIntegralType()->isBooleanType() &&
             !argument.getIntegralType()->isEnumeralType();
    return argument.getKind() == clang::TemplateArgument::Type &&
           argument.getAsType()->isBuiltinType() &&
           function.getTemplateSpecializationKind() ==
               clang::TSK_ExplicitInstantiationDefinition;
  }

  // The other arguments, with those of all templates around the function.
  static llvm::FoldingSetNodeID SeriesOf(const clang::FunctionDecl& function) {
    llvm::FoldingSetNodeID series;
    for (const clang::DeclContext* scope = &function; scope != nullptr;
         scope = scope->getParent()) {
      const clang::TemplateArgumentList* list = nullptr;
      if (const auto* outer = llvm::dyn_cast<clang::FunctionDecl>(scope))
        list = outer->getTemplateSpecializationArgs();
      if (const auto* record =
              llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(scope))
        list = &record->getTemplateArgs();
      if (list == nullptr) continue;
      for (const clang::TemplateArgument& each : list->asArray()) {
        if (!IsSampled(each, function))
          each.Profile(series, function.getASTContext());
      }
    }
    return series;
  }

  std::set<std::pair<const clang::FunctionDecl*, llvm::FoldingSetNodeID>>
      series_;
  std::set<const clang::Decl*> skipped_;
};

}  // namespace fluid2phi
