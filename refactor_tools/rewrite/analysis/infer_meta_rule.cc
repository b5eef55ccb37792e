// An InferMeta that returns a DenseTensorMeta becomes one that fills a
// MetaTensor.
#include "api/headers.h"
#include "base/files.h"
#include "rewrite/analysis/call_rules.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kAdapters[] = "\"fluid2phi/value_infer_meta.h\"";

bool IsMeta(QualType type) {
  return !type->isPointerType() && IsClass(type, "phi::DenseTensorMeta");
}

bool IsMetaList(QualType type) {
  return IsStdVector(type) && IsMeta(ElementOfVector(type));
}

class MetaTensorForm {
 public:
  MetaTensorForm(const FunctionDecl& function, UseFinder* finder)
      : function_(function), unit_(finder->unit) {
    const Span whole = unit_.ExpandedSpan(function.getSourceRange());
    const SourceText& text = unit_.TextOf(whole.file);
    while (llvm::any_of(text.Tokens(whole.range), [&](const Token& token) {
      return text.Text(token) == out_;
    }))
      out_ += "_meta";
    RewriteSignature();
    if (function.doesThisDeclarationHaveABody())
      RewriteBody(function.getBody());
  }

  Edits edits;
  // Null if there is none.
  const char* obstacle = nullptr;

 private:
  void Replace(SourceRange tokens, const std::string& text,
               SourceRange kept = {},
               const std::vector<std::string>& includes = {}) {
    EditBuilder builder(function_.getLocation(), &unit_);
    if (kept.isValid()) builder.Hole(kept);
    edits.push_back(builder.Replace(tokens, text, includes));
  }

  void RewriteSignature() {
    if (function_.isTemplated() || function_.isConstexpr() ||
        function_.getDeclaredReturnType().hasQualifiers() ||
        function_.getMinRequiredArguments() != function_.getNumParams() ||
        !function_.getDeclContext()
             ->getRedeclContext()
             ->lookup(function_.getDeclName())
             .isSingleResult()) {
      obstacle = "it is a template, is overloaded, or has default arguments";
    }
    Replace(function_.getReturnTypeSourceRange(), "void", {},
            {header::kMetaTensor});
    for (const ParmVarDecl* parameter : function_.parameters()) {
      const QualType type = parameter->getType();
      if (!IsMeta(type) && !IsMetaList(type)) continue;
      if (!type->isLValueReferenceType() ||
          !type->getPointeeType().isConstQualified())
        obstacle = "it does not take each DenseTensorMeta by const reference";
      Replace({parameter->getBeginLoc(), parameter->getTypeSpecEndLoc()},
              IsMeta(type) ? "const phi::MetaTensor&"
                           : "const std::vector<const phi::MetaTensor*>&");
    }
    Replace(function_.getFunctionTypeLoc().getRParenLoc(),
            (function_.param_empty() ? "" : ", ") +
                ("phi::MetaTensor* " + out_ + ")"));
  }

  bool IsParameter(const Expr* expression, bool (*has_type)(QualType)) const {
    const VarDecl* variable = NamedVariable(expression);
    return variable != nullptr &&
           llvm::is_contained(function_.parameters(), variable) &&
           has_type(variable->getType());
  }

  // The index in `list[index]`. Null for anything else.
  const Expr* EntryIndex(const Expr* expression) const {
    const std::optional<Call> call = AsCall(Strip(expression));
    return call && (call->name == "operator[]" || call->name == "at") &&
                   IsParameter(call->object, IsMetaList)
               ? call->arguments[0]
               : nullptr;
  }

  // Returns whether the expression is dealt with.
  bool RewriteRead(const Expr& expression) {
    const auto* access = dyn_cast<MemberExpr>(&expression);
    const std::string member =
        access != nullptr ? access->getMemberDecl()->getNameAsString() : "";
    const bool is_field =
        member == "dims" || member == "dtype" || member == "layout";
    const Expr* tensor = is_field ? access->getBase() : &expression;
    const Expr* index = EntryIndex(tensor);
    if (index == nullptr && !IsParameter(tensor, IsMeta))
      return (member == "size" || member == "empty") &&
             IsParameter(access->getBase(), IsMetaList);
    if (is_field) {
      Replace(expression.getSourceRange(),
              (index != nullptr ? "$0->" : "$0.") + member + "()",
              tensor->getSourceRange());
    } else {
      Replace(
          expression.getSourceRange(),
          index != nullptr ? "fluid2phi::MetaOf(*$0)" : "fluid2phi::MetaOf($0)",
          tensor->getSourceRange(), {kAdapters});
    }
    RewriteBody(index);
    return true;
  }

  void RewriteBody(const Stmt* statement, bool in_lambda = false) {
    if (statement == nullptr) return;
    if (const auto* result = dyn_cast<ReturnStmt>(statement);
        result != nullptr && !in_lambda) {
      const Expr* value = result->getRetValue();
      const std::string start =
          cast<CompoundStmt>(function_.getBody())->body_back() == result
              ? ""
              : "return ";
      if (IsParameter(value, IsMeta))
        return Replace(result->getSourceRange(),
                       start + out_ + "->share_meta($0)",
                       value->getSourceRange());
      Replace(result->getSourceRange(),
              start + "fluid2phi::SetMeta($0, " + out_ + ")",
              value->getSourceRange(), {kAdapters});
    }
    if (const auto* expression = dyn_cast<Expr>(statement)) {
      if (RewriteRead(*expression)) return;
      if (isa<DeclRefExpr>(expression) && IsParameter(expression, IsMetaList))
        obstacle = "it uses a list of DenseTensorMetas as a whole";
    }
    if (const auto* lambda = dyn_cast<LambdaExpr>(statement))
      return RewriteBody(lambda->getBody(), true);
    for (const Stmt* child : statement->children())
      RewriteBody(child, in_lambda);
  }

  const FunctionDecl& function_;
  Unit& unit_;
  std::string out_ = "out";
};

Node NodeOfInferMeta(const NamedDecl& function) {
  return ContentHash("InferMeta " +
                     QualifiedName(*function.getUnderlyingDecl()));
}

}  // namespace

const Rule* RuleForInferMeta(const NamedDecl& declaration, UseFinder* finder) {
  const FunctionDecl* function =
      declaration.getUnderlyingDecl()->getAsFunction();
  // A fork lacks our adapters, and has meta_functions.h.
  if (function == nullptr || !IsNamedLikeInferMeta(*function) ||
      finder->unit.fork())
    return nullptr;
  const QualType result = function->getReturnType();
  return IsMeta(result) && !result->isReferenceType() &&
                 finder->unit.IsUsers(*function)
             ? finder->rules.Find("InferMeta")
             : nullptr;
}

Id InferMetaNode(const NamedDecl& function, UseFinder* finder) {
  return finder->flow.Global(NodeOfInferMeta(function));
}

void RewriteInferMeta(const FunctionDecl& function, const Rule& rule,
                      UseFinder* finder) {
  const MetaTensorForm form(function, finder);
  const SourceLocation at = function.getLocation();
  finder->flow.Tie(
      InferMetaNode(function, finder),
      form.obstacle != nullptr
          ? finder->Refuse(at, rule.from, Diag::kChangesMeaning, form.obstacle)
          : finder->AddUse(at, rule.from, form.edits));
  finder->StayIfUnparsedCodeNames(function, NodeOfInferMeta(function));
}

Id RewriteInferMetaCall(const RuledCall& ruled, UseFinder* finder) {
  const Rule& rule = *ruled.rule;
  const bool is_users = rule.includes.empty();
  EditBuilder builder(ruled.name.at, &finder->unit);
  std::string text = "fluid2phi::InferMetaByValue(" +
                     (is_users ? builder.Hole(ruled.name.range()) : rule.to);
  bool has_braces = false;
  for (const Expr* argument : ruled.call.arguments) {
    text += ", " + builder.ArgumentHole(argument->getSourceRange());
    has_braces |= *finder->unit.sources().getCharacterData(
                      argument->getBeginLoc()) == '{';
  }
  std::vector<std::string> includes = rule.includes;
  includes.emplace_back(kAdapters);
  const std::optional<Edit> edit = builder.Replace(
      ruled.call.expression->getSourceRange(), text + ")", includes);
  const Id use =
      has_braces
          ? finder->Refuse(ruled.name.at, rule.from, Diag::kChangesMeaning,
                           "an argument in braces has no type of its own")
          : finder->AddUse(ruled.name.at, rule.from, {edit});
  if (is_users) finder->flow.Tie(use, InferMetaNode(*ruled.name.found, finder));
  KeepShorthandFor(*ruled.name.found, use, finder);
  return use;
}

}  // namespace fluid2phi
