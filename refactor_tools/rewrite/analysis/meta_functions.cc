#include "rewrite/analysis/meta_functions.h"

#include "base/files.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace fluid2phi {

using namespace clang;

namespace {

bool IsMetaFunction(const FunctionDecl& function, Unit* unit) {
  return IsNamedLikeInferMeta(function) && CountOfResults(function) > 0 &&
         unit->IsUsers(function);
}

Node KeyOfMetaFunction(const FunctionDecl& function) {
  return ContentHash("fills " + QualifiedName(function));
}

// Reads templates as they are written, since one text must serve all their
// instantiations.
class MetaFunctionVisitor : public RecursiveASTVisitor<MetaFunctionVisitor> {
 public:
  explicit MetaFunctionVisitor(UseFinder* finder) : finder_(*finder) {}

  bool VisitFunctionDecl(FunctionDecl* function) {
    if (IsMetaFunction(*function, &finder_.unit)) {
      RewriteMetaFunction(*function, &finder_);
      finder_.StayIfUnparsedCodeNames(*function, KeyOfMetaFunction(*function));
    } else if (function->doesThisDeclarationHaveABody()) {
      RewriteMetaCalls(*function, &finder_);
    }
    return true;
  }

  // A function is visited before its body, so the calls that can change have
  // their uses by now.
  bool VisitExpr(Expr* name) {
    const FunctionDecl* named = NamedMetaFunction(*name, &finder_.unit);
    if (named == nullptr) return true;
    const Span token = SpelledToken(name->getEndLoc(), &finder_.unit);
    const auto use = finder_.facts().uses.lower_bound({token});
    if (use == finder_.facts().uses.end() || use->where != token)
      finder_.MustStay(MetaFunctionNode(*named, &finder_), name->getEndLoc(),
                       Diag::kChangesMeaning,
                       "its result is used in another way than to initialise "
                       "a local variable");
    return true;
  }

 private:
  UseFinder& finder_;
};

}  // namespace

bool IsTensorMeta(QualType type) {
  const CXXRecordDecl* record =
      type.isNull() ? nullptr
                    : type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && record->getName() == "DenseTensorMeta";
}

bool IsTensorMetaList(QualType type) {
  return !type.isNull() && !type->isPointerType() && IsStdVector(type) &&
         IsTensorMeta(ElementOfVector(type));
}

size_t CountOfResults(const FunctionDecl& function) {
  const QualType result = function.getReturnType();
  if (result->isReferenceType()) return 0;
  if (IsTensorMeta(result)) return 1;
  const auto* tuple = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      result->getAsCXXRecordDecl());
  if (tuple == nullptr ||
      (tuple->getName() != "tuple" && tuple->getName() != "pair"))
    return 0;
  const std::vector<QualType> parts =
      TypesAmong(tuple->getTemplateArgs().asArray());
  return parts.size() > 1 && llvm::all_of(parts, IsTensorMeta) ? parts.size()
                                                               : 0;
}

const FunctionDecl* NamedMetaFunction(const Expr& name, Unit* unit) {
  std::vector<const NamedDecl*> named;
  if (const auto* one = dyn_cast<DeclRefExpr>(&name)) named = {one->getDecl()};
  if (const auto* overloads = dyn_cast<UnresolvedLookupExpr>(&name))
    named.assign(overloads->decls_begin(), overloads->decls_end());
  for (const NamedDecl* each : named) {
    const FunctionDecl* function = each->getUnderlyingDecl()->getAsFunction();
    if (function != nullptr && IsMetaFunction(*function, unit)) return function;
  }
  return nullptr;
}

Id MetaFunctionNode(const FunctionDecl& function, UseFinder* finder) {
  return finder->flow.Global(KeyOfMetaFunction(function));
}

MetaEditor::MetaEditor(const FunctionDecl& edited, UseFinder* finder)
    : function_(edited),
      finder_(*finder),
      rule_(*finder->rules.Find("InferMeta")) {
  const Span whole = finder->unit.ExpandedSpan(edited.getSourceRange());
  if (whole.file.empty()) return;
  const SourceText& text = finder->unit.TextOf(whole.file);
  for (const Token& token : text.Tokens(whole.range))
    taken_.emplace(text.Text(token));
}

void MetaEditor::Record(SourceLocation at, const FunctionDecl& tied) {
  const Id use = finder_.AddUse(at, rule_.from, edits_);
  const Span token = SpelledToken(at, &finder_.unit);
  const auto stay = [&](Diag id, const std::string& why) {
    finder_.facts().stay_reasons.insert(
        {NodeAt(token, rule_.from), {token, id, why}});
  };
  if (!rule_.refusal.empty()) {
    stay(Diag::kNotInTree, rule_.refusal);
  } else if (obstacle_ != nullptr) {
    stay(Diag::kChangesMeaning, obstacle_);
  }
  finder_.flow.Tie(use, MetaFunctionNode(tied, &finder_));
  edits_.clear();
  obstacle_ = nullptr;
}

std::string MetaEditor::PhiName(const char* name) const {
  const std::string space = finder_.unit.fork().phi + "::";
  return StringRef(QualifiedName(function_)).starts_with(space) ? name
                                                                : space + name;
}

std::string MetaEditor::FreshName(std::string name) {
  const std::string wanted = name;
  for (int number = 2; !taken_.insert(name).second; ++number)
    name = StrCat(wanted, number);
  return name;
}

std::string MetaEditor::NewLineAt(SourceLocation at) const {
  const Span where = finder_.unit.ExpandedSpan(at);
  return "\n" + finder_.unit.TextOf(where.file).Indentation(where.range.begin);
}

// Not at its name, which a macro such as GoogleTest's TEST may have made.
EditBuilder MetaEditor::Builder() const {
  return {function_.getEndLoc(), &finder_.unit};
}

void MetaEditor::Replace(SourceRange tokens, const std::string& text,
                         const std::vector<SourceRange>& holes) {
  EditBuilder builder = Builder();
  for (const SourceRange hole : holes) builder.Hole(hole);
  edits_.push_back(builder.Replace(tokens, text));
}

void MetaEditor::AppendArgument(const CallExpr& call, const std::string& text) {
  Replace(call.getRParenLoc(),
          StrCat(AsCall(&call)->arguments.empty() ? "" : ", ", text, ")"));
}

void FindMetaFunctions(const std::vector<Decl*>& declarations,
                       UseFinder* finder) {
  MetaFunctionVisitor visitor(finder);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
}

}  // namespace fluid2phi
