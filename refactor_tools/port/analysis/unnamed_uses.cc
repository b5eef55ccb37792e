#include "port/analysis/unnamed_uses.h"

#include "api/headers.h"
#include "llvm/Support/Path.h"
#include "port/analysis/name_rules.h"
#include "port/analysis/passes.h"
#include "port/analysis/table_rows.h"
#include "syntax/ast_queries.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {
namespace {

using namespace clang;

// The user's classes and enums that types are made of.
class UserTypes {
 public:
  explicit UserTypes(Unit* unit) : unit_(*unit) {}

  void Add(QualType type) {
    if (type.isNull()) return;
    type = type.getCanonicalType();
    if (!seen_.insert(type.getTypePtr()).second) return;
    if (const auto* function = type->getAs<FunctionProtoType>()) {
      for (const QualType each : function->param_types()) Add(each);
    } else if (const auto* special =
                   type->getAs<TemplateSpecializationType>()) {
      Add(special->getTemplateName().getAsTemplateDecl());
      Add(special->template_arguments());
    } else if (const TagDecl* tag = type->getAsTagDecl()) {
      Add(tag);
      if (const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(tag))
        Add(instance->getTemplateArgs().asArray());
    } else if (type->isArrayType()) {
      Add(QualType(type->getArrayElementTypeNoTypeQual(), 0));
    } else {
      Add(type->getPointeeType());
    }
  }

  void Add(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument& each : arguments) {
      if (each.getKind() == TemplateArgument::Type) Add(each.getAsType());
      if (each.getKind() == TemplateArgument::Pack) Add(each.pack_elements());
    }
  }

  std::set<Entity> entities;
  bool any_in_header = false;

 private:
  void Add(const NamedDecl* type) {
    if (type == nullptr || isa<TemplateTemplateParmDecl>(type) ||
        !unit_.IsUsers(FirstDeclaration(*type)))
      return;
    entities.insert(EntityOf(*type));
    any_in_header |= !unit_.IsInMainFile(FirstDeclaration(*type).getLocation());
  }

  Unit& unit_;
  llvm::DenseSet<const Type*> seen_;
};

// Without the `template <...>` around it.
const NamedDecl& Templated(const NamedDecl& declaration) {
  const auto* wrapper = dyn_cast<TemplateDecl>(&declaration);
  return wrapper != nullptr && wrapper->getTemplatedDecl() != nullptr
             ? *wrapper->getTemplatedDecl()
             : declaration;
}

class UnnamedUseFinder {
 public:
  UnnamedUseFinder(const std::vector<Decl*>& declarations, Unit* unit)
      : unit_(*unit) {
    for (const Decl* each : declarations) {
      const auto& named = *cast<NamedDecl>(each);
      if (IsCandidate(named) && !unit_.IsInMainFile(named.getLocation()))
        in_headers_.insert(named.getDeclName());
    }
    for (const Decl* each : declarations) {
      if (Chunk* chunk = unit_.ChunkAt(each->getLocation()))
        Examine(*cast<NamedDecl>(each), chunk);
    }
    for (const Decl* each : declarations) KeepVisible(*cast<NamedDecl>(each));
  }

 private:
  static bool IsCandidate(const NamedDecl& declaration) {
    return isa<UsingDecl>(declaration) ||
           (declaration.getAsFunction() != nullptr &&
            !declaration.isCXXClassMember());
  }

  void Examine(const NamedDecl& declaration, Chunk* chunk) {
    const NamedDecl& inner = Templated(declaration);
    AddSymbol(inner, chunk);
    RefuseLinkerTricks(inner);
    if (const auto* directive = dyn_cast<UsingDirectiveDecl>(&inner)) {
      const NamespaceDecl& space = *directive->getNominatedNamespace();
      chunk->adds_candidates |=
          !IsRuntime(unit_.OriginOf(space)) && !PortNamespaces(space).empty();
      return;
    }
    if (isa<NamespaceAliasDecl>(inner)) return;
    chunk->adds_candidates |= IsCandidate(inner) && inner.isFirstDecl();

    const UserTypes types = TypesOf(inner);
    const auto* guide = dyn_cast<CXXDeductionGuideDecl>(&inner);
    const Origin home =
        unit_.OriginOf(guide != nullptr ? *guide->getDeducedTemplate()
                                        : FirstDeclaration(inner));
    if (IsRuntime(home) && IsSpecialisation(inner)) {
      chunk->serves.insert(types.entities.begin(), types.entities.end());
      unit_.AddProblem(inner.getLocation(), Diag::kNotCarried,
                       "this specialises " + QualifiedName(inner) +
                           ", which phi has otherwise; give the specialisation "
                           "a name of your own, and call that");
    } else if (ExtendsLibrary(inner, home) ||
               (IsAllocation(inner) && !types.entities.empty())) {
      PlaceOutside(inner, types, chunk);
    } else if (guide != nullptr) {
      chunk->serves.insert(EntityOf(*guide->getDeducedTemplate()));
    } else if (const auto* used = dyn_cast<UsingEnumDecl>(&inner)) {
      chunk->serves.insert(EntityOf(*used->getEnumDecl()));
    } else if (IsCandidate(inner)) {
      ExamineFunction(inner, types, chunk);
    }
  }

  // C++ allows these in no namespace but the global one.
  static bool IsAllocation(const NamedDecl& declaration) {
    return IsCandidate(declaration) &&
           llvm::is_contained(
               {OO_New, OO_Array_New, OO_Delete, OO_Array_Delete},
               declaration.getDeclName().getCXXOverloadedOperator());
  }

  static bool IsSpecialisation(const NamedDecl& declaration) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const auto* special =
        dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
    const auto* variable = dyn_cast<VarDecl>(&declaration);
    return (function != nullptr  ? function->getTemplateSpecializationKind()
            : special != nullptr ? special->getSpecializationKind()
            : variable != nullptr
                ? variable->getTemplateSpecializationKind()
                : TSK_Undeclared) == TSK_ExplicitSpecialization;
  }

  UserTypes TypesOf(const NamedDecl& declaration) const {
    UserTypes types(&unit_);
    const Decl* owner = declaration.isCXXClassMember()
                            ? cast<Decl>(declaration.getDeclContext())
                            : &declaration;
    if (const auto* special = dyn_cast<ClassTemplateSpecializationDecl>(owner))
      types.Add(special->getTemplateArgs().asArray());
    if (const auto* special = dyn_cast<VarTemplateSpecializationDecl>(owner))
      types.Add(special->getTemplateArgs().asArray());
    if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
      types.Add(function->getType());
      if (const auto* arguments = function->getTemplateSpecializationArgs())
        types.Add(arguments->asArray());
    }
    return types;
  }

  bool ExtendsLibrary(const NamedDecl& declaration, Origin home) const {
    if (home == Origin::kExternal && IsSpecialisation(declaration)) return true;
    const NamespaceDecl* outermost = nullptr;
    for (const DeclContext* scope = declaration.getDeclContext();
         scope != nullptr; scope = scope->getParent()) {
      if (const auto* space = dyn_cast<NamespaceDecl>(scope)) outermost = space;
    }
    // gflags has users declare their own flags in its namespaces.
    return outermost != nullptr && !outermost->isAnonymousNamespace() &&
           !isa<VarDecl>(declaration) &&
           unit_.OriginOf(outermost->getFirstDecl()->getLocation()) ==
               Origin::kExternal;
  }

  void PlaceOutside(const NamedDecl& declaration, const UserTypes& types,
                    Chunk* chunk) {
    chunk->place = Chunk::Place::kOutside;
    if (unit_.IsInMainFile(declaration.getLocation())) {
      chunk->role = Chunk::Role::kShared;
      MakeSafeToIncludeTwice(declaration, &unit_);
    }
    chunk->serves.insert(types.entities.begin(), types.entities.end());
    // These traits take other arguments in each release of CUB, which does not
    // compile for a type that lacks them.
    const bool describes_number =
        QualifiedName(declaration) == "cub::NumericTraits";
    if (types.entities.empty() && !describes_number &&
        (IsSpecialisation(declaration) || IsCandidate(declaration)))
      chunk->serves.insert(kWholeUnit);
  }

  void ExamineFunction(const NamedDecl& function, const UserTypes& types,
                       Chunk* chunk) {
    if (in_headers_.contains(function.getDeclName()))
      kept_visible_.insert(EntityOf(function));
    if (isa<UsingDecl>(function)) return;
    const bool is_operator = function.getIdentifier() == nullptr;
    if (types.entities.empty()) {
      // As in `template <class T> bool operator<(const T&, const T&)`.
      if (is_operator && function.isTemplated() &&
          llvm::any_of(cast<FunctionDecl>(function).parameters(),
                       [](const ParmVarDecl* each) {
                         return each->getType()
                             .getNonReferenceType()
                             ->isTemplateTypeParmType();
                       }))
        chunk->serves.insert(kWholeUnit);
      return;
    }
    const bool is_for_library = is_operator || LibraryMayCall(function);
    if (is_for_library) {
      chunk->serves.insert(types.entities.begin(), types.entities.end());
      NoteIfUndefined(cast<FunctionDecl>(function), &unit_);
    }
    if (types.any_in_header && unit_.IsInMainFile(function.getLocation()) &&
        (is_for_library || HeaderSpells(function.getName())))
      kept_visible_.insert(EntityOf(function));
  }

  // The parse skips the bodies of libraries' templates, so their calls are
  // known by name alone.
  bool LibraryMayCall(const NamedDecl& function) {
    const auto [known, is_new] =
        library_names_.try_emplace(function.getDeclName());
    if (!is_new) return known->second;
    ASTContext& ast = unit_.ast();
    for (const NamedDecl* each :
         ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("std"))) {
      if (const auto* space = dyn_cast<NamespaceDecl>(each))
        known->second |= !space->lookup(function.getDeclName()).empty();
    }
    const std::string call = function.getNameAsString() + "(";
    return known->second =
               known->second ||
               LibrarySpells(
                   function.getName(), /*with_precompiled=*/false,
                   [&call](StringRef line) { return line.contains(call); },
                   &unit_);
  }

  bool HeaderSpells(std::string_view word) const {
    return llvm::any_of(unit_.facts().files, [&](const auto& file) {
      const SourceText& text = unit_.TextOf(file.first);
      return file.first != unit_.facts().source &&
             text.bytes().find(word) != std::string::npos &&
             llvm::any_of(text.Tokens(), [&](const Token& token) {
               return text.Text(token) == word;
             });
    });
  }

  // In an unnamed namespace, a source file's function would hide the overloads
  // of headers, and argument-dependent lookup would miss it.
  void KeepVisible(const NamedDecl& declaration) {
    if (!IsCandidate(declaration) ||
        kept_visible_.count(EntityOf(declaration)) == 0)
      return;
    Chunk* chunk = unit_.ChunkAt(declaration.getLocation());
    if (chunk == nullptr || chunk->role != Chunk::Role::kLocal) return;
    chunk->role = Chunk::Role::kShared;
    MakeSafeToIncludeTwice(declaration, &unit_);
  }

  static void AddSymbol(const NamedDecl& declaration, Chunk* chunk) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const auto* variable = dyn_cast<VarDecl>(&declaration);
    const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
    const bool is_definition =
        function != nullptr ? function->isThisDeclarationADefinition()
        : variable != nullptr
            ? variable->isThisDeclarationADefinition() !=
                  VarDecl::DeclarationOnly
            : record != nullptr && record->isThisDeclarationADefinition();
    if (!is_definition || !declaration.isExternallyVisible()) return;
    std::string symbol;
    llvm::raw_string_ostream stream(symbol);
    const PrintingPolicy policy =
        declaration.getASTContext().getPrintingPolicy();
    if (const auto* parameters = declaration.getDescribedTemplateParams())
      parameters->print(stream, declaration.getASTContext());
    declaration.getNameForDiagnostic(stream, policy, /*Qualified=*/true);
    if (function != nullptr)
      stream << " " << function->getType().getCanonicalType().getAsString();
    chunk->symbols.insert(std::move(symbol));
  }

  // With these the linker, and not the text, says which code a name stands for.
  void RefuseLinkerTricks(const NamedDecl& declaration) const {
    for (const Attr* attribute : declaration.attrs()) {
      if (isa<WeakAttr, WeakRefAttr, AliasAttr, IFuncAttr, AsmLabelAttr>(
              attribute))
        unit_.AddProblem(declaration.getLocation(), Diag::kNotCarried,
                         "the linker chooses the definition of " +
                             declaration.getNameAsString() +
                             "; give it one plain definition");
    }
  }

  Unit& unit_;
  llvm::DenseSet<DeclarationName> in_headers_;
  llvm::DenseMap<DeclarationName, bool> library_names_;
  std::set<Entity> kept_visible_;
};

}  // namespace

void FindUnnamedUses(const std::vector<Decl*>& declarations, Unit* unit) {
  const UnnamedUseFinder finder(declarations, unit);
}

void MakeSafeToIncludeTwice(const Decl& declaration, Unit* unit) {
  if (!IsCompiledOnce(declaration) || declaration.getLocation().isMacroID())
    return;
  Span start =
      unit->ExpandedSpan(cast<DeclaratorDecl>(declaration).getInnerLocStart());
  start.range.end = start.range.begin;
  unit->AddEdit(start,
                declaration.hasAttr<CUDAGlobalAttr>() ? "static " : "inline ");
}

bool LibrarySpells(StringRef word, bool with_precompiled,
                   llvm::function_ref<bool(StringRef)> fits, Unit* unit) {
  const SourceManager& sources = unit->sources();
  const auto spells = [&](const SrcMgr::SLocEntry& entry) {
    if (!entry.isFile() ||
        !SrcMgr::isSystem(entry.getFile().getFileCharacteristic()))
      return false;
    const StringRef text =
        entry.getFile()
            .getContentCache()
            .getBufferOrNone(sources.getDiagnostics(), sources.getFileManager())
            .value_or(llvm::MemoryBufferRef())
            .getBuffer();
    for (size_t at = text.find(word); at != StringRef::npos;
         at = text.find(word, at + 1)) {
      if (at > 0 && !isAsciiIdentifierContinue(text[at - 1]) &&
          !isAsciiIdentifierContinue(text.data()[at + word.size()]) &&
          fits(text.slice(text.rfind('\n', at) + 1, text.find('\n', at))))
        return true;
    }
    return false;
  };
  for (unsigned i = 1; i < sources.local_sloc_entry_size(); ++i) {
    if (spells(sources.getLocalSLocEntry(i))) return true;
  }
  for (unsigned i = 0; with_precompiled && i < sources.loaded_sloc_entry_size();
       ++i) {
    if (spells(sources.getLoadedSLocEntry(i))) return true;
  }
  return false;
}

Lookups::Lookups(const std::vector<Decl*>& declarations, Unit* unit)
    : unit_(*unit) {
  for (const Decl* each : declarations) {
    const auto* directive = dyn_cast<UsingDirectiveDecl>(each);
    if (directive != nullptr &&
        !PortNamespaces(*directive->getNominatedNamespace()).empty())
      directives_.push_back(directive);
  }
}

void Lookups::NoteUsing(SourceLocation at, const Decl& used) {
  const std::string file = unit_.ExpandedSpan(used.getLocation()).file;
  if (file.empty() || !unit_.IsBefore(used.getLocation(), at)) return;
  unit_.Annotate(at, UsesEntity{Entity{Entity::Kind::kUsingDirectives, file}});
  unit_.AddDependency(at, used.getLocation());
}

// The name itself is replaced, so the annotation goes right behind it.
void Lookups::NoteFlag(SourceLocation at, const NamedDecl& found) {
  const auto* flag = dyn_cast<VarDecl>(found.getUnderlyingDecl());
  if (flag == nullptr || !flag->isFileVarDecl() ||
      flag->getType().isConstQualified() || FlagRowOf(*flag, &unit_) == nullptr)
    return;
  unit_.Annotate(unit_.sources().getSpellingLoc(at).getLocWithOffset(
                     static_cast<int>(flag->getName().size())),
                 ReadsFlag{flag->getNameAsString()});
}

void Lookups::NoteName(NestedNameSpecifierLoc qualifier, SourceLocation at,
                       const NamedDecl& found, bool is_outside) {
  if (!IsTopLevel(found) || found.isTemplateParameter() ||
      isa<ParmVarDecl>(found) || !unit_.IsWrittenByUser(at))
    return;
  NoteFlag(at, found);
  const DeclContext* home =
      found.getDeclContext()->getEnclosingNamespaceContext();
  const auto nominates = [home](const NamespaceDecl* space) {
    return space != nullptr && space->InEnclosingNamespaceSetOf(home);
  };
  // One directive may lead to another, so all count if any does.
  if (!(qualifier &&
        nominates(qualifier.getNestedNameSpecifier()->getAsNamespace())) &&
      llvm::any_of(directives_, [&](const UsingDirectiveDecl* each) {
        return nominates(each->getNominatedNamespace());
      })) {
    for (const UsingDirectiveDecl* each : directives_) NoteUsing(at, *each);
  }

  const Origin origin = unit_.OriginOf(found.getLocation());
  if (origin == Origin::kExternal && isa<UsingShadowDecl>(found) &&
      home->isTranslationUnit()) {
    // Without <math.h> or <stdlib.h>, abs(0.5) would be that of an int.
    const StringRef header =
        llvm::sys::path::filename(unit_.sources().getFilename(
            unit_.sources().getExpansionLoc(found.getLocation())));
    if (header == "math.h" || header == "stdlib.h")
      unit_.Annotate(at, NeedsInclude{"<" + header.str() + ">"});
  }
  if (origin != Origin::kUser) return;
  if (found.getDeclName().getNameKind() ==
      DeclarationName::CXXLiteralOperatorName) {
    unit_.Annotate(at, UsesEntity{EntityOf(found)});
    unit_.AddDependency(at, found.getLocation());
  }
  if (const auto* shadow = dyn_cast<UsingShadowDecl>(&found);
      shadow != nullptr && isa<UsingEnumDecl>(shadow->getIntroducer()))
    unit_.Annotate(at, UsesEntity{EntityOf(*shadow->getTargetDecl())});
  if (!is_outside || !IsSpelledAt(at, found, &unit_) ||
      !unit_.IsUsers(*found.getUnderlyingDecl()))
    return;
  const Chunk* chunk = unit_.ChunkAt(found.getLocation());
  if (chunk != nullptr && chunk->place == Chunk::Place::kInPort)
    unit_.Replace({qualifier ? qualifier.getBeginLoc() : at, at},
                  unit_.port_namespace() +
                      "::" + PortQualifier(*found.getDeclContext()) + "$0",
                  {at});
}

void Lookups::NoteQualifier(NestedNameSpecifierLoc qualifier) {
  const NamespaceAliasDecl* alias =
      qualifier.getNestedNameSpecifier()->getAsNamespaceAlias();
  if (alias != nullptr && IsTopLevel(*alias) &&
      unit_.OriginOf(*alias->getNamespace()) == Origin::kExternal)
    NoteUsing(qualifier.getLocalBeginLoc(), *alias);
}

void Lookups::NoteSelected(SourceLocation at, const NamedDecl& selected) {
  const NamedDecl* written = &selected;
  if (const auto* record = dyn_cast<CXXRecordDecl>(written);
      record != nullptr && record->getTemplateInstantiationPattern() != nullptr)
    written = record->getTemplateInstantiationPattern();
  if (!unit_.IsWrittenByUser(written->getLocation()) ||
      unit_.IsUsers(FirstDeclaration(*written)) ||
      unit_.ChunkAt(written->getLocation()) == nullptr)
    return;
  const Chunk& chunk = *unit_.ChunkAt(written->getLocation());
  if (IsRuntime(unit_.OriginOf(FirstDeclaration(*written))) &&
      (isa<ClassTemplateSpecializationDecl>(written) ||
       (written->getAsFunction() != nullptr &&
        written->getAsFunction()->getTemplateSpecializationKind() ==
            TSK_ExplicitSpecialization))) {
    // The name may be replaced, so the annotation goes right behind it.
    unit_.Annotate(unit_.sources().getFileLoc(at).getLocWithOffset(
                       static_cast<int>(written->getNameAsString().size())),
                   UsesEntity{EntityOf(*written)});
  } else if (chunk.place == Chunk::Place::kOutside) {
    unit_.AddDependency(at, written->getLocation());
  }
}

}  // namespace fluid2phi
