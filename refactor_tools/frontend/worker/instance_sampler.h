// A helper's source often instantiates one template for every rank and number
// type, and that is most of its parse. This leaves one of each such series its
// body, which is enough to tell what the helper needs.
#pragma once

#include <set>
#include <vector>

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
            .insert({pattern, ClassesIn(*llvm::cast<clang::FunctionDecl>(
                                  context.Entity))})
            .second)
      return;
    pattern->setHasSkippedBody(true);
    skipped_.insert(context.Entity);
  }
  void atTemplateEnd(const clang::Sema& /*sema*/,
                     const Context& context) override {
    if (PatternOf(context) != nullptr && skipped_.erase(context.Entity) > 0)
      PatternOf(context)->setHasSkippedBody(false);
  }

 private:
  // Null unless the body of an explicit instantiation is being made, and
  // nothing else depends on that body.
  static clang::FunctionDecl* PatternOf(const Context& context) {
    const auto* function =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(context.Entity);
    if (context.Kind != Context::TemplateInstantiation || function == nullptr ||
        function->getTemplateSpecializationKind() !=
            clang::TSK_ExplicitInstantiationDefinition ||
        function->isConstexpr() ||
        llvm::isa<clang::CXXConstructorDecl>(function) ||
        function->getDeclaredReturnType()->getContainedAutoType() != nullptr)
      return nullptr;
    return function->getTemplateInstantiationPattern();
  }

  // The template arguments that may lead to other code than numbers do.
  static std::vector<const void*> ClassesIn(
      const clang::FunctionDecl& function) {
    const auto* record = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(
        function.getDeclContext());
    std::vector<const void*> classes;
    for (const clang::TemplateArgumentList* list :
         {function.getTemplateSpecializationArgs(),
          record != nullptr ? &record->getTemplateArgs() : nullptr}) {
      if (list == nullptr) continue;
      for (const clang::TemplateArgument& each : list->asArray()) {
        if (each.getKind() == clang::TemplateArgument::Type &&
            !each.getAsType()->isBuiltinType())
          classes.push_back(
              each.getAsType().getCanonicalType().getAsOpaquePtr());
      }
    }
    return classes;
  }

  std::set<std::pair<const clang::FunctionDecl*, std::vector<const void*>>>
      series_;
  std::set<const clang::Decl*> skipped_;
};

}  // namespace fluid2phi
