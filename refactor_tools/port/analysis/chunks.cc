#include "port/analysis/declaration_kinds.h"
#include "port/analysis/passes.h"
#include "port/analysis/unnamed_uses.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

bool IsExplicitInstantiation(const Decl& declaration) {
  const auto* special = dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
  return special != nullptr && special->getSpecializationKind() ==
                                   TSK_ExplicitInstantiationDefinition;
}

bool IsExplicitInstantiation(const FunctionDecl* instance) {
  return instance->getTemplateSpecializationKind() ==
         TSK_ExplicitInstantiationDefinition;
}

// Null unless it is a function, or a template of one, that the linker sees.
const FunctionDecl* LinkedFunction(const Decl& declaration) {
  const FunctionDecl* function = declaration.getAsFunction();
  return function != nullptr &&
                 !isa<CXXMethodDecl, CXXDeductionGuideDecl>(function) &&
                 function->isExternallyVisible() && !function->isInlined()
             ? function
             : nullptr;
}

bool HasOwnSpecialisation(const FunctionDecl& function) {
  const FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
  return pattern != nullptr &&
         llvm::any_of(pattern->specializations(), [](const FunctionDecl* each) {
           return each->isDefined();
         });
}

bool HasCodeForOtherFiles(const FunctionDecl& function) {
  const FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
  if (pattern == nullptr) pattern = function.getPrimaryTemplate();
  return pattern == nullptr ||
         llvm::any_of(pattern->specializations(), [](const FunctionDecl* each) {
           return IsExplicitInstantiation(each) ||
                  each->getTemplateSpecializationKind() ==
                      TSK_ExplicitSpecialization;
         });
}

class Chunker {
 public:
  explicit Chunker(Unit* unit) : unit_(*unit) {}

  std::vector<Decl*> Run() {
    Visit(*unit_.ast().getTranslationUnitDecl());
    for (const Directives::MacroChange& change : unit_.directives.macro_changes)
      AddMacro(change);
    llvm::stable_sort(chunks_, [this](const auto& a, const auto& b) {
      return unit_.sources().isBeforeInTranslationUnit(a.first, b.first);
    });
    for (auto& entry : chunks_) Append(entry.first, std::move(entry.second));
    return std::move(declarations_);
  }

 private:
  void Visit(const DeclContext& context) {
    for (Decl* declaration : context.noload_decls()) {
      if (declaration->isImplicit() ||
          !unit_.IsUsers(declaration->getLocation()))
        continue;
      switch (TreatmentOf(declaration->getKind())) {
        case Treatment::kEntered:
          Visit(*cast<DeclContext>(declaration));
          break;
        case Treatment::kCarried:
          declarations_.push_back(declaration);
          AddChunk(*cast<NamedDecl>(declaration));
          break;
        case Treatment::kRefused:
          Refuse(*declaration);
          break;
        case Treatment::kWithAnother:
        case Treatment::kNeedless:
          break;
      }
    }
  }

  // It is not known which code relies on it, so all code of the unit is
  // refused.
  void Refuse(const Decl& declaration) {
    Chunk chunk{unit_.ExpandedSpan(declaration.getSourceRange())};
    if (chunk.span.file.empty()) return;
    chunk.defines = chunk.serves = {kWholeUnit};
    unit_.Annotate(
        declaration.getBeginLoc(),
        Refusal{Diag::kNotCarried,
                std::string("a port cannot hold a declaration of the kind ") +
                    declaration.getDeclKindName() +
                    "; move it to a source file without operators"});
    chunks_.emplace_back(
        unit_.sources().getExpansionLoc(declaration.getBeginLoc()),
        std::move(chunk));
  }

  void AddMacro(const Directives::MacroChange& change) {
    Span span = unit_.ExpandedSpan(change.at);
    span.range = unit_.TextOf(span.file).Directive(span.range.begin);
    // A macro that is defined inside a declaration travels with that.
    if (llvm::none_of(chunks_, [&](const auto& other) {
          return other.second.span.range.Contains(span.range) &&
                 other.second.span.range != span.range &&
                 other.second.span.file == span.file;
        }))
      chunks_.emplace_back(
          change.at,
          Chunk{span, Chunk::Role::kShared, {}, {Entity::Macro(change.name)}});
  }

  void AddChunk(const NamedDecl& declaration) {
    Chunk chunk{unit_.ExpandedSpan(WithOuterTemplates(declaration)),
                Chunk::Role::kShared,
                PortNamespaces(*declaration.getLexicalDeclContext()),
                {EntityOf(declaration)}};
    if (chunk.span.file.empty()) return;
    chunk.span.range =
        unit_.TextOf(chunk.span.file).WithSemicolon(chunk.span.range);
    TakeInBlankSpecifiers(&chunk.span);
    const SourceLocation at =
        unit_.sources().getExpansionLoc(declaration.getLocation());
    const SourceLocation first = unit_.sources().getExpansionLoc(
        FirstDeclaration(declaration).getLocation());
    unit_.AddDependency(at, first);

    if (isa<UsingDirectiveDecl, NamespaceAliasDecl>(declaration)) {
      chunk.defines = {Entity{Entity::Kind::kUsingDirectives, chunk.span.file}};
    } else if (!unit_.sources().isWrittenInMainFile(at)) {
      MakeSafeToIncludeTwice(declaration, &unit_);
    } else if (unit_.sources().isWrittenInMainFile(first)) {
      const FunctionDecl* linked = LinkedFunction(declaration);
      const bool is_prototype = linked != nullptr && !linked->isDefined() &&
                                !HasOwnSpecialisation(*linked);
      // In an unnamed namespace, a using-declaration would find less, and a
      // prototype would miss the other file's definition.
      if (!isa<UsingDecl>(declaration) && !is_prototype)
        chunk.role = Chunk::Role::kLocal;
      // A member that is defined outside its namespace must follow its class
      // into the unnamed one.
      if (declaration.isCXXClassMember())
        chunk.namespaces = PortNamespaces(*declaration.getDeclContext());
      chunk.is_linkable =
          linked != nullptr && !is_prototype && HasCodeForOtherFiles(*linked);
    } else if (IsCompiledOnce(declaration) ||
               IsExplicitInstantiation(declaration)) {
      chunk.role = Chunk::Role::kDefinition;
    }
    if (const auto* function = dyn_cast<FunctionTemplateDecl>(&declaration))
      AddInstantiations(*function);
    chunks_.emplace_back(at, std::move(chunk));
  }

  // The AST starts a declaration after macros such as __device__, which are
  // empty here.
  void TakeInBlankSpecifiers(Span* span) const {
    for (;;) {
      const auto before = unit_.blank_specifiers.find(
          {span->file,
           unit_.TextOf(span->file).TokenBefore(span->range.begin).end});
      if (before == unit_.blank_specifiers.end()) return;
      span->range.begin = before->second;
    }
  }

  // `template void F<float>(...);` leaves no node in the AST, only a position.
  void AddInstantiations(const FunctionTemplateDecl& function) {
    if (!function.isCanonicalDecl()) return;
    for (const FunctionDecl* instance : function.specializations()) {
      const SourceLocation at = instance->getPointOfInstantiation();
      if (!IsExplicitInstantiation(instance) || at.isMacroID()) continue;
      Span span = unit_.ExpandedSpan(at);
      if (span.file.empty()) continue;
      const SourceText& text = unit_.TextOf(span.file);
      while (span.range.begin > 0 &&
             text.WordAfter(span.range.begin) != "template") {
        span.range.begin = text.TokenBefore(span.range.begin).begin;
      }
      while (text.WordBefore(span.range.end) != ";")
        span.range.end = text.TokenAfter(span.range.end).end;
      RenameByText(span);
      Chunk chunk{span,
                  Chunk::Role::kDefinition,
                  PortNamespaces(*function.getDeclContext()),
                  {EntityOf(function)}};
      chunk.is_linkable = unit_.IsInMainFile(function.getLocation());
      if (chunk.is_linkable) chunk.role = Chunk::Role::kUnneeded;
      chunks_.emplace_back(at, std::move(chunk));
    }
  }

  // A wrong guess here cannot compile, as it would match no template.
  void RenameByText(const Span& span) {
    const SourceText& text = unit_.TextOf(span.file);
    for (const Range first : text.FreeIdentifiers(span.range)) {
      const Range last = text.LastOfQualifiedName(first);
      for (const char* space : {"paddle::framework::", "paddle::platform::"}) {
        const std::string name = space + std::string(text.Text(last));
        const Rule* rule = unit_.port_rules->FindRename(name);
        // Only fluid's own types: a parameter may be named like one of its
        // functions.
        if (rule != nullptr &&
            llvm::any_of(LookUp(name, unit_.ast()),
                         llvm::IsaPred<TypeDecl, ClassTemplateDecl,
                                       TypeAliasTemplateDecl>))
          unit_.AddEdit({span.file, {first.begin, last.end}}, rule->to, {},
                        Including(rule->includes));
      }
    }
  }

  // One macro call or one statement may hold several declarations.
  void Append(SourceLocation at, Chunk chunk) {
    std::vector<Chunk>& chunks = unit_.facts().chunks;
    if (chunks.empty() || chunks.back().span.file != chunk.span.file ||
        chunks.back().span.range.end <= chunk.span.range.begin) {
      chunks.push_back(std::move(chunk));
      unit_.chunk_locations.push_back(at);
      return;
    }
    Chunk& merged = chunks.back();
    merged.span.range = {
        std::min(merged.span.range.begin, chunk.span.range.begin),
        std::max(merged.span.range.end, chunk.span.range.end)};
    merged.role = std::max(merged.role, chunk.role);
    merged.defines.merge(chunk.defines);
    merged.serves.merge(chunk.serves);
  }

  Unit& unit_;
  std::vector<Decl*> declarations_;
  std::vector<std::pair<SourceLocation, Chunk>> chunks_;
};

}  // namespace

std::vector<Decl*> CollectChunks(Unit* unit) { return Chunker(unit).Run(); }

}  // namespace fluid2phi
