#include "port/analysis/name_rules.h"

#include "api/headers.h"
#include "api/refusals.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "port/analysis/table_rows.h"
#include "syntax/ast_queries.h"
#include "syntax/spelled_names.h"

namespace fluid2phi {
namespace {

using namespace clang;

std::string Printed(const TemplateParameterList& parameters,
                    const ASTContext& ast) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  parameters.print(stream, ast);
  return text;
}

// Operator files open with aliases that only shorten a runtime name, such as
// `using Tensor = framework::Tensor`. The port spells phi's name in their
// place.
const NamedDecl& ThroughShorthand(const NamedDecl& found, Unit* unit) {
  const NamedDecl& target = *found.getUnderlyingDecl();
  const auto* alias_template = dyn_cast<TypeAliasTemplateDecl>(&target);
  const auto* alias = alias_template != nullptr
                          ? alias_template->getTemplatedDecl()
                          : dyn_cast<TypedefNameDecl>(&target);
  if (alias == nullptr || !IsTopLevel(target) || !unit->IsUsers(target))
    return target;
  const auto written =
      alias->getTypeSourceInfo()->getTypeLoc().getAs<ElaboratedTypeLoc>();
  const NamedDecl* named =
      written ? NameOf(written.getNamedTypeLoc()).first : nullptr;
  if (named == nullptr) return target;
  const NamedDecl& inner = ThroughShorthand(*named, unit);
  if (!IsRuntime(unit->OriginOf(inner)) ||
      inner.getDeclName() != target.getDeclName())
    return target;
  const auto* inner_template = dyn_cast<TemplateDecl>(&inner);
  if (alias_template == nullptr)
    return inner_template == nullptr ? inner : target;
  if (inner_template == nullptr) return target;

  const TemplateParameterList& parameters =
      *alias_template->getTemplateParameters();
  const auto arguments =
      written.getNamedTypeLoc().castAs<TemplateSpecializationTypeLoc>();
  bool forwards =
      arguments.getNumArgs() == parameters.size() &&
      Printed(parameters, unit->ast()) ==
          Printed(*inner_template->getTemplateParameters(), unit->ast());
  for (unsigned i = 0; forwards && i < parameters.size(); ++i) {
    forwards = IsSpelledAt(arguments.getArgLoc(i).getLocation(),
                           *parameters.getParam(i), unit);
  }
  return forwards ? inner : target;
}

void ReportUnsupported(SourceLocation at, const NamedDecl& declaration,
                       Unit* unit) {
  const std::string name = QualifiedName(declaration);
  const StringRef local =
      StringRef(name).drop_front(StringRef("paddle::").size());
  if (local.contains("ExecutionContext") ||
      local.contains("InferShapeContext")) {
    unit->AddProblem(
        at, Diag::kContextUse,
        local.str() + " is used other than as a function's parameter");
  } else if (local.contains("Variable::") || local.contains("LoDTensorArray")) {
    unit->AddProblem(
        at, Diag::kVariableType,
        "only dense tensors and SelectedRows are ported, and this needs " +
            local.str());
  } else {
    const std::string why = WhyNameIsRefused(name);
    unit->AddProblem(at, Diag::kUnsupportedApi,
                     why.empty() ? "there is no rule for " + name : why);
  }
}

// The user's code declares it, and the framework defines it. For a fork, a weak
// definition stands in for that.
bool IsFrameworkFlag(const NamedDecl& declaration, Unit* unit) {
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  return variable != nullptr &&
         (variable->isWeak() || (variable->hasExternalStorage() &&
                                 variable->getDefinition() == nullptr)) &&
         FlagRowOf(*variable, unit) != nullptr;
}

void PortRuntimeName(NestedNameSpecifierLoc qualifier, SourceLocation at,
                     const NamedDecl& target, Unit* unit) {
  const SourceRange written(qualifier ? qualifier.getBeginLoc() : at, at);
  const std::string name = QualifiedName(target);
  if (unit->OriginOf(target) == Origin::kPhi) {
    const std::string include = unit->IncludeFor(target.getLocation());
    if (IsTopLevel(target) && !include.empty())
      unit->Replace(written, name, {}, {NeedsInclude{include}});
    return;
  }
  const Rule* row = FlagRowOf(target, unit);
  if (row == nullptr) row = unit->port_rules->FindRename(name);
  if (row == nullptr) {
    ReportUnsupported(at, target, unit);
  } else if (!qualifier && target.getAsFunction() != nullptr &&
             StringRef(row->to).starts_with("phi::dtype::is")) {
    // In a template, the name may also serve the built-in types. Lookup by its
    // argument finds phi's.
    return;
  } else if (!isa<CXXMethodDecl, VarDecl, TypedefNameDecl>(target) ||
             IsTopLevel(target)) {
    RenameByRule(*row, written, unit);
  }
}

// Namespaces move: paddle::operators and the global one both become the port's.
void PortUserQualifier(NestedNameSpecifierLoc qualifier, const NamedDecl& found,
                       Unit* unit) {
  bool moves = false;
  for (const NestedNameSpecifier* part = qualifier.getNestedNameSpecifier();
       part != nullptr; part = part->getPrefix()) {
    if (part->getAsType() != nullptr || part->getAsIdentifier() != nullptr)
      return;
    const NamespaceDecl* space = part->getAsNamespace();
    moves |= space == nullptr || PortNamespaces(*space).empty();
  }
  if (!moves) return;
  const std::string inner = PortQualifier(*found.getDeclContext());
  unit->Replace(qualifier.getSourceRange(),
                inner.empty() ? unit->port_namespace() + "::" : inner);
}

void UseEntity(SourceLocation at, const NamedDecl& declaration, Unit* unit) {
  unit->Annotate(at, UsesEntity{EntityOf(declaration)});
  for (const Decl* each : declaration.redecls())
    unit->AddDependency(at, each->getLocation());
}

// Many files have their own function of this name, and argument-dependent
// lookup finds phi's beside it once their tensors are phi's.
bool RivalsPhiFunction(const NamedDecl& function, Unit* unit) {
  return llvm::any_of(
      unit->port_rules->Named(function.getName()),
      [](const Rule* each) { return each->by == Rule::Code::kGetValue; });
}

// Empty if it needs none.
std::string IncludeOfExternal(const NamedDecl& found, const NamedDecl& target,
                              Unit* unit) {
  // Both, as a stand-in for Thrust may be std's, and the user may have a
  // using-declaration.
  for (const NamedDecl* each : {&found, &target}) {
    std::string toolkit = ToolkitHeaderOf(QualifiedName(*each));
    if (!toolkit.empty()) return toolkit;
  }
  // size_t and its kin come with any header.
  if (!IsTopLevel(target) || (isa<TypedefNameDecl>(target) &&
                              target.getDeclContext()->isTranslationUnit()))
    return "";
  static tooling::stdlib::Recognizer recognize;
  const auto symbol = recognize(&target);
  const auto standard = symbol ? symbol->header() : std::nullopt;
  return standard ? standard->name().str()
                  : unit->IncludeFor(target.getLocation());
}

void QualifyWithPort(SourceLocation at, const NamedDecl& function, Unit* unit) {
  unit->Replace(at,
                StrCat(unit->port_namespace(),
                       "::", PortQualifier(*function.getDeclContext()), "$0"),
                {at});
}

}  // namespace

void PortName(NestedNameSpecifierLoc qualifier, SourceLocation at,
              const NamedDecl& found, Unit* unit) {
  const NamedDecl& target = ThroughShorthand(found, unit);
  const Origin origin =
      IsFrameworkFlag(target, unit) ? Origin::kLegacy : unit->OriginOf(target);
  // As in platform::dynload::cublasSgemm, whose last word may be a macro.
  if (origin == Origin::kExternal && qualifier &&
      unit->OriginOf(found.getLocation()) == Origin::kLegacy &&
      unit->IsWrittenByUser(qualifier.getBeginLoc()))
    unit->Replace(qualifier.getSourceRange(), "::", {},
                  {NeedsInclude{ToolkitHeaderOf(QualifiedName(target))}});
  const bool is_operator =
      found.getDeclName().getNameKind() == DeclarationName::CXXOperatorName;
  if (is_operator ? origin != Origin::kUser : !IsSpelledAt(at, found, unit))
    return;
  if (origin != Origin::kUser && !unit->IsWrittenByUser(at)) return;
  if (const Rule* rule = UsersRenameOf(found, unit))
    return RenameByRule(*rule, {qualifier ? qualifier.getBeginLoc() : at, at},
                        unit);
  if (IsRuntime(origin)) {
    PortRuntimeName(qualifier, at, target, unit);
    return;
  }
  if (origin == Origin::kExternal) {
    const NeedsInclude include =
        NeedsInclude{IncludeOfExternal(found, target, unit)};
    if (!include.include.empty()) unit->Annotate(at, include);
  }
  if (isa<TemplateTemplateParmDecl, NonTypeTemplateParmDecl, ParmVarDecl>(
          found) ||
      !IsTopLevel(found) || !unit->IsUsers(found.getLocation())) {
    return;
  }
  UseEntity(at, found, unit);
  PortUserQualifier(qualifier, found, unit);
  if (!qualifier && !is_operator && target.getAsFunction() != nullptr &&
      RivalsPhiFunction(found, unit))
    QualifyWithPort(at, found, unit);
}

void DropPlaceClasses(const NamedDecl& function,
                      ArrayRef<TemplateArgumentLoc> arguments,
                      SourceRange brackets, Unit* unit) {
  if (brackets.isInvalid() || function.getAsFunction() == nullptr ||
      unit->OriginOf(function) != Origin::kLegacy ||
      !unit->IsWrittenByUser(brackets.getBegin()) ||
      unit->port_rules->FindRename(QualifiedName(function)) == nullptr)
    return;
  if (llvm::all_of(arguments, [](const TemplateArgumentLoc& each) {
        return each.getArgument().getKind() == TemplateArgument::Type &&
               DerivesFromEither(each.getArgument().getAsType(),
                                 "platform::Place");
      }))
    unit->Replace(brackets, "");
}

void QualifyIfFoundByArgument(const CallExpr& call, Unit* unit) {
  const auto* name = dyn_cast<DeclRefExpr>(call.getCallee()->IgnoreImpCasts());
  if (!call.usesADL() || isa<CXXOperatorCallExpr>(call) || name == nullptr ||
      !unit->IsUsers(*name->getDecl()))
    return;
  const auto* home = dyn_cast<NamespaceDecl>(name->getDecl()->getDeclContext());
  if (home != nullptr && unit->OriginOf(*home) == Origin::kLegacy &&
      !PortNamespaces(*home).empty() &&
      unit->IsWrittenByUser(name->getLocation()))
    unit->Replace(name->getLocation(), PortQualifier(*home) + "$0",
                  {name->getLocation()});
}

void QualifyIfPhiHasRival(const CallExpr& call, Unit* unit) {
  const auto* name = dyn_cast<DeclRefExpr>(call.getCallee()->IgnoreImpCasts());
  const NamedDecl* callee = name != nullptr ? name->getDecl() : nullptr;
  if (callee == nullptr || name->hasQualifier() ||
      callee->getIdentifier() == nullptr || !isa<FunctionDecl>(callee) ||
      !IsTopLevel(*callee) || !unit->IsUsers(*callee) ||
      !unit->IsWrittenByUser(name->getLocation()))
    return;
  const bool has_rival = llvm::any_of(
      unit->port_rules->Named(callee->getName()), [callee](const Rule* each) {
        return each->by != Rule::Code::kGetValue && each->built_in &&
               StringRef(each->from).starts_with("paddle::framework::") &&
               each->from != QualifiedName(*callee);
      });
  if (has_rival) QualifyWithPort(name->getLocation(), *callee, unit);
}

void PortTypeName(NestedNameSpecifierLoc qualifier, TypeLoc type, Unit* unit) {
  const auto [declaration, at] = NameOf(type);
  if (declaration == nullptr) return;
  PortName(qualifier, at, *declaration, unit);
  // A specialisation that the type selects must be seen before it is used.
  const CXXRecordDecl* record = type.getType()->getAsCXXRecordDecl();
  if (record == nullptr || !isa<TemplateDecl>(declaration)) return;
  const CXXRecordDecl* pattern = record->getTemplateInstantiationPattern();
  const CXXRecordDecl& selected = pattern != nullptr ? *pattern : *record;
  if (selected.getDeclName() == declaration->getDeclName())
    unit->AddDependency(at, selected.getLocation());
}

void PortMember(SourceLocation at, const NamedDecl& member, Unit* unit) {
  const Rule* users = UsersRenameOf(member, unit);
  if (!member.getDeclContext()->isRecord() ||
      (users == nullptr && unit->OriginOf(member) != Origin::kLegacy) ||
      !IsSpelledAt(at, member, unit) || !unit->IsWrittenByUser(at))
    return;
  if (users != nullptr) return RenameByRule(*users, at, unit);
  // Each use of a context is judged where its function's body is walked.
  const auto& owner = *cast<CXXRecordDecl>(member.getDeclContext());
  if (DerivesFrom(owner, "framework::ExecutionContext") ||
      DerivesFrom(owner, "framework::InferShapeContext"))
    return;
  const Rule* row = unit->port_rules->FindRename(QualifiedName(member));
  if (row == nullptr) {
    ReportUnsupported(at, member, unit);
  } else if (member.getName() != row->to) {
    RenameByRule(*row, at, unit);
  }
}

void PortUsing(const NamedDecl& declaration, Unit* unit) {
  bool needless = false;
  if (const auto* single = dyn_cast<UsingDecl>(&declaration)) {
    if (single->shadow_size() == 0 || single->getDeclContext()->isRecord())
      return;
    const NamedDecl& target = *single->shadow_begin()->getTargetDecl();
    needless = IsRuntime(unit->OriginOf(ThroughShorthand(target, unit)));
    if (!needless)
      PortName(single->getQualifierLoc(), single->getLocation(), target, unit);
  } else {
    const auto* directive = dyn_cast<UsingDirectiveDecl>(&declaration);
    const NamespaceDecl& space =
        directive != nullptr
            ? *directive->getNominatedNamespace()
            : *cast<NamespaceAliasDecl>(declaration).getNamespace();
    const Origin origin = unit->OriginOf(space);
    // Names reached through it are spelled out, except after `using namespace
    // mine`.
    needless = IsRuntime(origin) ||
               (origin == Origin::kUser &&
                (directive == nullptr || PortNamespaces(space).empty()));
    if (origin == Origin::kExternal)
      unit->Annotate(
          declaration.getLocation(),
          NeedsInclude{unit->IncludeFor(space.getFirstDecl()->getLocation())});
    if (!needless && origin == Origin::kUser)
      PortUserQualifier(directive->getQualifierLoc(), space, unit);
  }
  const std::optional<Span> span =
      unit->PlainSpan(declaration.getSourceRange());
  if (needless && span)
    unit->AddEdit(
        {span->file, unit->TextOf(span->file).WithSemicolon(span->range)}, "");
}

void IncludeDefinition(SourceLocation at, const ValueDecl& used, Unit* unit) {
  const auto* function = dyn_cast<FunctionDecl>(&used);
  if (function == nullptr || unit->OriginOf(used) != Origin::kExternal ||
      used.getDeclContext()->getEnclosingNamespaceContext()->isStdNamespace())
    return;
  const FunctionDecl* written = function->getTemplateInstantiationPattern();
  if (written == nullptr || !written->isThisDeclarationADefinition()) return;
  const std::string include = unit->IncludeFor(written->getLocation());
  if (include != unit->IncludeFor(written->getFirstDecl()->getLocation()))
    unit->Annotate(at, NeedsInclude{include});
}

void RequireInstructionSet(const CallExpr& call, const FunctionDecl& caller,
                           Unit* unit) {
  const FunctionDecl* callee = call.getDirectCallee();
  const auto* target =
      callee != nullptr ? callee->getAttr<TargetAttr>() : nullptr;
  // Clang does not follow that pragma.
  if (target == nullptr || !callee->hasAttr<AlwaysInlineAttr>() ||
      llvm::any_of(unit->directives.pragmas,
                   [](const Directives::Pragma& each) {
                     return StringRef(each.text).starts_with("GCC target");
                   }))
    return;
  llvm::StringMap<bool> enabled;
  unit->ast().getFunctionFeatureMap(enabled, &caller);
  for (const StringRef feature : llvm::split(target->getFeaturesStr(), ',')) {
    if (llvm::is_contained({"avx", "avx2", "avx512f"}, feature) &&
        !enabled.lookup(feature))
      unit->AddProblem(
          call.getBeginLoc(), Diag::kConflictingFlags,
          StrCat(callee->getNameAsString(), " only compiles with -m",
                 feature.str(), "; give that flag after `--`"));
  }
}

// In a tree that is half ported, it only keeps the phi half linked. The
// original must be built without that half.
bool DeclaresPhiRegistration(const ValueDecl& used, const Unit& unit) {
  const SourceManager& sources = unit.sources();
  for (SourceLocation at = used.getBeginLoc(); at.isMacroID();
       at = sources.getImmediateMacroCallerLoc(at)) {
    if (llvm::is_contained(
            {"PD_DECLARE_ARG_MAPPING_FN", "PD_DECLARE_KERNEL"},
            Lexer::getImmediateMacroName(at, sources, used.getLangOpts())))
      return true;
  }
  return false;
}

void NoteIfUndefined(const ValueDecl& used, Unit* unit) {
  if (used.isTemplated() || used.isImplicit() || IsFrameworkFlag(used, unit) ||
      !unit->IsUsers(used) || DeclaresPhiRegistration(used, *unit))
    return;
  bool undefined = false;
  if (const auto* function = dyn_cast<FunctionDecl>(&used)) {
    undefined = IsDefinedElsewhere(*function);
  } else if (const auto* variable = dyn_cast<VarDecl>(&used)) {
    undefined = variable->getDefinition() == nullptr &&
                variable->getAnyInitializer() == nullptr &&
                variable->getTemplateInstantiationPattern() == nullptr;
  }
  if (!undefined) return;
  unit->facts().undefined.emplace(EntityOf(used),
                                  unit->ExpandedSpan(used.getLocation()));
  std::string spelling = used.getType().getCanonicalType().getAsString();
  llvm::raw_string_ostream stream(spelling);
  used.getNameForDiagnostic(stream, unit->ast().getPrintingPolicy(),
                            /*Qualified=*/true);
  if (StringRef(spelling).contains("CUDADeviceContext") ||
      StringRef(spelling).contains("GPUContext") ||
      StringRef(spelling).contains("GpuDevice")) {
    unit->facts().undefined_for_gpu.insert(EntityOf(used));
  }
}

}  // namespace fluid2phi
