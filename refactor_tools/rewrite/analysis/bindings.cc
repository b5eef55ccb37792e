// Records which overloads, specialisations and trait values each function got,
// under names that a rewrite does not change. If they differ afterwards, the
// code still compiles but no longer means the same.
#include "base/files.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"
#include "rewrite/analysis/find_uses.h"
#include "syntax/ast_queries.h"
#include "syntax/invocation.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {

using namespace clang;

namespace {

uint64_t LinkerName(const FunctionDecl& function) {
  std::string name = function.getType().getCanonicalType().getAsString();
  llvm::raw_string_ostream stream(name);
  function.getNameForDiagnostic(
      stream, function.getASTContext().getPrintingPolicy(), /*Qualified=*/true);
  return ContentHash(name);
}

class BindingVisitor : public RecursiveASTVisitor<BindingVisitor> {
 public:
  BindingVisitor(const Rules& rules, Unit* unit)
      : rules_(rules), unit_(*unit), bindings_(unit->facts().bindings) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(Decl* declaration) {
    const bool is_scope =
        isa_and_nonnull<FunctionDecl, CXXRecordDecl>(declaration) &&
        declaration->getParentFunctionOrMethod() == nullptr;
    const llvm::SaveAndRestore scope(
        scope_, is_scope ? cast<NamedDecl>(declaration) : scope_);
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitNamedDecl(NamedDecl* declaration) {
    if (isa<FunctionDecl, CXXRecordDecl>(declaration) ||
        declaration->isCXXClassMember())
      Identify(*declaration);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl* function) {
    const TemplateSpecializationKind kind =
        function->getTemplateSpecializationKind();
    const bool is_emitted =
        kind == TSK_ExplicitInstantiationDefinition ||
        (kind != TSK_ImplicitInstantiation && !function->isInlined());
    if (is_emitted && !function->isTemplated() && function->isDefined() &&
        function->isExternallyVisible())
      bindings_.exports.insert(LinkerName(*function));
    return true;
  }

  // A fork's source file instantiates the templates of its header.
  bool VisitFunctionTemplateDecl(FunctionTemplateDecl* pattern) {
    if (unit_.IsUsers(*pattern)) return true;
    for (FunctionDecl* instance : pattern->specializations())
      VisitFunctionDecl(instance);
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr* reference) {
    return Choose(*reference->getDecl(), reference->getLocation());
  }
  bool VisitMemberExpr(MemberExpr* access) {
    return Choose(*access->getMemberDecl(), access->getMemberLoc());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr* made) {
    return Choose(*made->getConstructor(), made->getLocation());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc type) {
    return Choose(*type.getTypedefNameDecl(), type.getNameLoc());
  }

  void Finish() {
    const auto node_of = [this](const Written& written) {
      const std::set<SourceLocation>& namesakes = places_[written.first];
      return ContentHash(written.first + std::to_string(std::distance(
                                             namesakes.begin(),
                                             namesakes.find(written.second))));
    };
    for (const auto& [scope, found] : scopes_) {
      Bindings::Choices& choices =
          bindings_.choices[node_of(scope)] = {found.where};
      for (const Written& target : found.targets)
        choices.digest += node_of(target);
    }
  }

 private:
  // A declaration by its name and place, which its instantiations share.
  using Written = std::pair<std::string, SourceLocation>;
  struct Scope {
    Span where;
    std::set<Written> targets;
  };

  const Written& Identify(const NamedDecl& declaration) {
    const auto [entry, is_new] = written_.try_emplace(&declaration);
    if (!is_new) return entry->second;
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const Decl& first = function != nullptr
                            ? *PatternOf(*function).getCanonicalDecl()
                            : static_cast<const Decl&>(declaration);
    // The name of a conversion or a constructor may spell a type that changes.
    const bool has_plain_name = declaration.getIdentifier() != nullptr ||
                                !declaration.isCXXClassMember();
    const std::string name =
        has_plain_name
            ? QualifiedName(declaration)
            : QualifiedName(*cast<NamedDecl>(declaration.getDeclContext())) +
                  "::operator";
    entry->second = {
        StringRef(name).take_until([](char c) { return c == '<'; }).str(),
        first.getLocation()};
    if (!declaration.isImplicit())
      places_[entry->second.first].insert(first.getLocation());
    return entry->second;
  }

  bool IsReplaced(const NamedDecl& declaration) const {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    return declaration.getIdentifier() != nullptr &&
           (declaration.getName() == "GetValue" ||
            (unit_.fork() && function != nullptr &&
             IsNamedLikeInferMeta(*function)) ||
            rules_.UserRuleMentions(declaration.getName()));
  }

  void Import(const FunctionDecl& function, SourceLocation at) {
    if (!function.isTemplated() && IsDefinedElsewhere(function) &&
        imported_.insert(&function).second)
      bindings_.imports.try_emplace(
          LinkerName(function),
          Bindings::Import{QualifiedName(function), unit_.ExpandedSpan(at)});
  }

  // A fork's phi has these for a list of types, which may lack one that fluid's
  // function took.
  bool IsInstantiatedForSomeTypes(const FunctionDecl& function) {
    return unit_.fork() && function.getPrimaryTemplate() != nullptr &&
           function.getIdentifier() != nullptr &&
           llvm::is_contained({"Alloc", "HostAlloc", "GetValue"},
                              function.getName()) &&
           unit_.OriginOf(function) == Origin::kPhi;
  }

  bool Choose(const NamedDecl& target, SourceLocation at) {
    const auto* function = dyn_cast<FunctionDecl>(&target);
    if (function != nullptr && IsInstantiatedForSomeTypes(*function))
      Import(*function, at);
    if (scope_ == nullptr || scope_->isTemplated() || IsReplaced(*scope_) ||
        IsReplaced(target) || target.isImplicit())
      return true;
    const auto* variable = dyn_cast<VarDecl>(&target);
    if (function == nullptr &&
        !(target.isCXXClassMember() && !isa<FieldDecl>(target)) &&
        !isa<VarTemplateSpecializationDecl>(target))
      return true;
    if (unit_.IsUsers(target)) {
      Add(Identify(target));
      if (function != nullptr) Import(*function, at);
    } else if (variable != nullptr && variable->getType()->isBooleanType() &&
               variable->isUsableInConstantExpressions(unit_.ast()) &&
               unit_.IsWrittenByUser(at)) {
      // A trait, such as std::is_same.
      const VarDecl* definition = nullptr;
      const APValue* value = variable->getAnyInitializer(definition) != nullptr
                                 ? definition->evaluateValue()
                                 : nullptr;
      if (value != nullptr && value->isInt()) {
        const std::string outcome =
            QualifiedName(*scope_) +
            (value->getInt().isZero() ? " false" : " true");
        for (const char* each : {" false", " true"})
          places_[QualifiedName(*scope_) + each].insert(at);
        Add({outcome, at});
      }
    }
    return true;
  }

  void Add(const Written& target) {
    const auto [entry, is_new] = scopes_.try_emplace(Identify(*scope_));
    if (is_new)
      entry->second.where = unit_.ExpandedSpan(scope_->getSourceRange());
    entry->second.targets.insert(target);
  }

  const Rules& rules_;
  Unit& unit_;
  Bindings& bindings_;
  const NamedDecl* scope_ = nullptr;
  std::map<const NamedDecl*, Written> written_;
  std::map<std::string, std::set<SourceLocation>> places_;
  std::map<Written, Scope> scopes_;
  llvm::DenseSet<const FunctionDecl*> imported_;
};

}  // namespace

void FindBindings(const std::vector<Decl*>& declarations, const Rules& rules,
                  Unit* unit) {
  BindingVisitor visitor(rules, unit);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
  visitor.Finish();
}

}  // namespace fluid2phi
