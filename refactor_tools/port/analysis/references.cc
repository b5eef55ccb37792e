// Walks the user's code, templates with their instantiations, and hands each
// node to its rule. An instantiation has the locations of its template, so the
// edits that it leads to are edits of the template.
#include "llvm/Support/SaveAndRestore.h"
#include "port/analysis/class_rules.h"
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

  bool TraverseDecl(Decl* declaration) {
    const auto* function = dyn_cast_or_null<FunctionDecl>(declaration);
    const llvm::SaveAndRestore innermost(
        cursor_.function, function != nullptr ? function : cursor_.function);
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc qualifier) {
    if (qualifier &&
        qualifier.getNestedNameSpecifier()->getAsType() != nullptr) {
      TypeName(qualifier.getPrefix(), qualifier.getTypeLoc());
    }
    if (qualifier) lookups_.NoteQualifier(qualifier);
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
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

  bool VisitElaboratedTypeLoc(ElaboratedTypeLoc type) {
    TypeName(type.getQualifierLoc(), type.getNamedTypeLoc());
    return true;
  }

  bool VisitConceptReference(ConceptReference* reference) {
    Name(reference->getNestedNameSpecifierLoc(), reference->getConceptNameLoc(),
         *reference->getFoundDecl());
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr* reference) {
    Name(reference->getQualifierLoc(), reference->getLocation(),
         *reference->getFoundDecl());
    lookups_.NoteSelected(reference->getLocation(), *reference->getDecl());
    NoteIfUndefined(*reference->getDecl(), unit_);
    IncludeDefinition(reference->getLocation(), *reference->getDecl(), unit_);
    NoteUseOfMethod(reference->getLocation(), *reference->getDecl(), unit_);
    return true;
  }

  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr* lookup) {
    for (const NamedDecl* candidate : lookup->decls()) {
      Name(lookup->getQualifierLoc(), lookup->getNameLoc(), *candidate);
    }
    return true;
  }

  bool VisitMemberExpr(MemberExpr* access) {
    RewriteMember(access->getMemberLoc(), *access->getMemberDecl(), unit_);
    // In the port, a device context's type is a template parameter.
    if (access->hasExplicitTemplateArgs() && !access->hasTemplateKeyword() &&
        DerivesFromEither(access->getBase()->getType(),
                          "platform::DeviceContext") &&
        unit_->IsWrittenByUser(access->getMemberLoc())) {
      unit_->Replace(access->getMemberLoc(), "template $0",
                     {access->getMemberLoc()});
    }
    lookups_.NoteSelected(access->getMemberLoc(), *access->getMemberDecl());
    NoteIfUndefined(*access->getMemberDecl(), unit_);
    IncludeDefinition(access->getMemberLoc(), *access->getMemberDecl(), unit_);
    NoteUseOfMethod(access->getMemberLoc(), *access->getMemberDecl(), unit_);
    return true;
  }

  bool VisitUnresolvedMemberExpr(UnresolvedMemberExpr* access) {
    for (const NamedDecl* candidate : access->decls())
      NoteUseOfMethod(access->getMemberLoc(), *candidate, unit_);
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr* construction) {
    NoteIfUndefined(*construction->getConstructor(), unit_);
    return true;
  }

  bool VisitCallExpr(CallExpr* expression) {
    const FunctionDecl* callee = expression->getDirectCallee();
    const bool in_template =
        cursor_.function != nullptr && cursor_.function->isDependentContext();
    if (callee != nullptr && !in_template && cursor_.function != nullptr &&
        unit_->OriginOf(*callee) == Origin::kUser)
      unit_->calls.emplace(callee->getCanonicalDecl(),
                           std::pair(expression, cursor_.function));
    if (const auto call = AsCall(expression)) {
      unit_->is_guessing = in_template;
      RewriteCall(*call, &cursor_);
      RewriteVariableCall(*call, unit_);
      unit_->is_guessing = false;
    }
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator* operation) {
    RewriteTypeComparison(*operation, unit_);
    return true;
  }

  bool VisitSwitchStmt(SwitchStmt* choice) {
    RewriteTypeLabels(*choice, unit_);
    return true;
  }

  bool VisitExplicitCastExpr(ExplicitCastExpr* cast) {
    RewriteCast(*cast, unit_);
    return true;
  }

  bool VisitNamedDecl(NamedDecl* declaration) {
    if (isa<UsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(declaration)) {
      RewriteUsing(*declaration, unit_);
    } else if (const auto* variable = dyn_cast<VarDecl>(declaration)) {
      RewriteVariable(*variable, unit_);
    } else if (const auto* record = dyn_cast<CXXRecordDecl>(declaration)) {
      RewriteClass(*record, unit_);
    } else if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      RewriteMethod(*function, unit_);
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
  void Name(NestedNameSpecifierLoc qualifier, SourceLocation at,
            const NamedDecl& found) {
    RewriteName(qualifier, at, found, unit_);
    lookups_.NoteName(qualifier, at, found, is_outside_);
  }

  void TypeName(NestedNameSpecifierLoc qualifier, TypeLoc type) {
    RewriteTypeName(qualifier, type, unit_);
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
                             !function.isImplicit() &&
                             !isa<CXXConstructorDecl>(function);
    if (ContextParameter(function) == nullptr && !uses_stored) return;
    const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    const FunctionDecl* written = pattern != nullptr ? pattern : &function;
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
