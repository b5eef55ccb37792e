// Walks the user's code, templates with their instantiations, and hands each
// node to its rule. An instantiation has its template's locations, so it edits
// the template.
#include "port/analysis/class_rules.h"
#include "port/analysis/context_pointers.h"
#include "port/analysis/name_rules.h"
#include "port/analysis/passes.h"
#include "port/analysis/reshaping_rules.h"
#include "port/analysis/unnamed_uses.h"
#include "port/analysis/variable_rules.h"
#include "syntax/cursor_visitor.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {
namespace {

using namespace clang;

class Visitor : public CursorVisitor<Visitor> {
 public:
  Visitor(const std::vector<Decl*>& declarations, Cursor* cursor)
      : CursorVisitor(cursor),
        cursor_(*cursor),
        unit_(&cursor->unit),
        lookups_(declarations, unit_) {}

  void TraverseTopLevel(Decl* declaration) {
    const Chunk* chunk = unit_->ChunkAt(declaration->getLocation());
    is_outside_ = chunk != nullptr && chunk->place == Chunk::Place::kOutside;
    TraverseDecl(declaration);
  }

  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc qualifier) {
    if (qualifier) lookups_.NoteQualifier(qualifier);
    return CursorVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc& argument) {
    if (argument.getArgument().getKind() == TemplateArgument::Template) {
      if (const TemplateDecl* named =
              argument.getArgument().getAsTemplate().getAsTemplateDecl()) {
        Name(argument.getTemplateQualifierLoc(), argument.getTemplateNameLoc(),
             *named);
      }
    }
    return RecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

  bool VisitConceptReference(ConceptReference* reference) {
    Name(reference->getNestedNameSpecifierLoc(), reference->getConceptNameLoc(),
         *reference->getFoundDecl());
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr* reference) {
    Name(reference->getQualifierLoc(), reference->getLocation(),
         *reference->getFoundDecl());
    NoteValue(reference->getLocation(), *reference->getDecl());
    DropPlaceClasses(*reference->getDecl(), reference->template_arguments(),
                     {reference->getLAngleLoc(), reference->getRAngleLoc()},
                     unit_);
    return true;
  }

  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr* lookup) {
    for (const NamedDecl* candidate : lookup->decls()) {
      Name(lookup->getQualifierLoc(), lookup->getNameLoc(), *candidate);
      DropPlaceClasses(*candidate, lookup->template_arguments(),
                       {lookup->getLAngleLoc(), lookup->getRAngleLoc()}, unit_);
    }
    return true;
  }

  bool VisitMemberExpr(MemberExpr* access) {
    PortMember(access->getMemberLoc(), *access->getMemberDecl(), unit_);
    // In the port, a device context's type is a template parameter.
    if (access->hasExplicitTemplateArgs() && !access->hasTemplateKeyword() &&
        DerivesFromEither(access->getBase()->getType(),
                          "platform::DeviceContext") &&
        unit_->IsWrittenByUser(access->getMemberLoc())) {
      unit_->Replace(access->getMemberLoc(), "template $0",
                     {access->getMemberLoc()});
    }
    NoteValue(access->getMemberLoc(), *access->getMemberDecl());
    return true;
  }

  bool VisitUnresolvedMemberExpr(UnresolvedMemberExpr* access) {
    for (const NamedDecl* candidate : access->decls())
      NoteUseOfMethod(access->getMemberLoc(), *candidate, unit_);
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr* construction) {
    NoteIfUndefined(*construction->getConstructor(), unit_);
    RefuseKeptContextAsArgument(
        construction->getConstructor(),
        {construction->getArgs(), construction->getNumArgs()}, unit_);
    return true;
  }

  bool VisitPointerTypeLoc(PointerTypeLoc pointer) {
    PortContextPointerType(pointer, unit_);
    return true;
  }

  bool VisitCallExpr(CallExpr* expression) {
    const FunctionDecl* callee = expression->getDirectCallee();
    const bool in_template =
        cursor_.function != nullptr && cursor_.function->isDependentContext();
    if (callee != nullptr && !in_template && cursor_.function != nullptr &&
        unit_->IsUsers(*callee))
      unit_->calls.emplace(callee->getCanonicalDecl(),
                           std::pair(expression, cursor_.function));
    if (!in_template && cursor_.function != nullptr)
      RequireInstructionSet(*expression, *cursor_.function, unit_);
    QualifyIfFoundByArgument(*expression, unit_);
    QualifyIfPhiHasRival(*expression, unit_);
    if (const auto call = AsCall(expression)) {
      unit_->is_guessing = in_template;
      PortCall(*call, &cursor_);
      PortVariableCall(*call, unit_);
      PortCallOnKeptContext(*call, unit_);
      RefuseKeptContextAsArgument(callee, call->arguments, unit_);
      unit_->is_guessing = false;
    }
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator* operation) {
    PortTypeComparison(*operation, unit_);
    return true;
  }

  bool VisitSwitchStmt(SwitchStmt* choice) {
    PortTypeLabels(*choice, unit_);
    return true;
  }

  bool VisitExplicitCastExpr(ExplicitCastExpr* cast) {
    // The compiler spells an enum's value for a template parameter as a cast.
    if (!isa_and_nonnull<SubstNonTypeTemplateParmExpr>(cursor_.Parent()))
      PortCast(*cast, unit_);
    return true;
  }

  bool VisitNamedDecl(NamedDecl* declaration) {
    if (isa<UsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(declaration)) {
      PortUsing(*declaration, unit_);
    } else if (const auto* variable = dyn_cast<VarDecl>(declaration)) {
      PortVariable(*variable, unit_);
    } else if (const auto* record = dyn_cast<CXXRecordDecl>(declaration)) {
      PortClass(*record, unit_);
    } else if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      PortMethod(*function, unit_);
      NoteMethod(*function, unit_);
      DropForOtherDevice(*function, unit_);
      NoteContextFunction(*function);
    }
    return true;
  }

  void CollectAllContextUses() {
    for (const auto& entry : context_functions_)
      CollectContextUses(entry.second, unit_);
  }

 private:
  friend CursorVisitor;

  void Name(NestedNameSpecifierLoc qualifier, SourceLocation at,
            const NamedDecl& found) {
    PortName(qualifier, at, found, unit_);
    lookups_.NoteName(qualifier, at, found, is_outside_);
  }

  void NoteValue(SourceLocation at, const ValueDecl& used) {
    lookups_.NoteSelected(at, used);
    NoteIfUndefined(used, unit_);
    IncludeDefinition(at, used, unit_);
    NoteUseOfMethod(at, used, unit_);
  }

  void VisitTypeName(NestedNameSpecifierLoc qualifier, TypeLoc type) {
    PortTypeName(qualifier, type, unit_);
    const auto [found, at] = NameOf(type);
    if (found == nullptr) return;
    lookups_.NoteName(qualifier, at, *found, is_outside_);
    if (const CXXRecordDecl* record = type.getType()->getAsCXXRecordDecl())
      lookups_.NoteSelected(at, *record);
  }

  void NoteContextFunction(const FunctionDecl& function) {
    // Instantiating a class repeats its member templates, without their bodies.
    const FunctionTemplateDecl* described =
        function.getDescribedFunctionTemplate();
    if (described != nullptr &&
        described->getInstantiatedFromMemberTemplate() != nullptr)
      return;
    const bool uses_stored = StoredContext(function) != nullptr &&
                             !isa<CXXConstructorDecl>(function);
    if (function.isImplicit() ||
        (ContextParameter(function) == nullptr && !uses_stored))
      return;
    const FunctionDecl* written = &AsWritten(function);
    std::vector<const FunctionDecl*>& versions = context_functions_[written];
    if (versions.empty()) versions.push_back(written);
    if (written != &function && function.doesThisDeclarationHaveABody())
      versions.push_back(&function);
  }

  Cursor& cursor_;
  Unit* unit_;
  Lookups lookups_;
  bool is_outside_ = false;

  llvm::MapVector<const FunctionDecl*, std::vector<const FunctionDecl*>>
      context_functions_;
};

}  // namespace

void CollectReferences(const std::vector<Decl*>& declarations, Unit* unit) {
  FindUnnamedUses(declarations, unit);
  Cursor cursor(unit, /*for_port=*/true);
  Visitor visitor(declarations, &cursor);
  for (Decl* declaration : declarations) visitor.TraverseTopLevel(declaration);
  visitor.CollectAllContextUses();
  FindState(declarations, unit);
  ReadSkippedCode(unit);
  ApplyPragmas(unit);
  TraceMacros(unit);
}

}  // namespace fluid2phi
