#include "uses/call_rules.h"

#include "absl/strings/str_cat.h"
#include "facts/api_table.h"
#include "llvm/ADT/StringExtras.h"
#include "uses/device_contexts.h"

namespace fluid2phi {

using namespace clang;

namespace {

// The smart pointer or iterator in `pointer->member`. Null for a plain object.
const Expr* ArrowOperand(const Call& call) {
  const auto* arrow =
      dyn_cast<CXXOperatorCallExpr>(call.object->IgnoreImpCasts());
  return arrow != nullptr && arrow->getOperator() == OO_Arrow ? arrow->getArg(0)
                                                              : nullptr;
}

// Calls that only look something up do not count.
bool MayHaveEffects(const Expr& operand, const ASTContext& ast) {
  bool found = operand.HasSideEffects(ast, /*IncludePossibleEffects=*/false);
  ForEachStatement(&operand, [&found](const Stmt& statement) {
    const std::optional<Call> call = AsCall(&statement);
    if (!call) return;
    const auto* method =
        dyn_cast_or_null<CXXMethodDecl>(call->expression->getDirectCallee());
    found |=
        method == nullptr ||
        !(method->isConst() || (method->getParent()->getName() == "vector" &&
                                call->name == "operator[]"));
  });
  return found;
}

bool IsLooseExpression(llvm::StringRef text) {
  int depth = 0;
  for (const auto& [index, c] : llvm::enumerate(text)) {
    const bool is_arrow = c == '-' && text.substr(index).starts_with("->");
    depth += static_cast<int>(llvm::StringRef("([{").contains(c)) -
             static_cast<int>(llvm::StringRef(")]}").contains(c));
    if (depth == 0 && !is_arrow && llvm::StringRef(" +-*/%&|^!=?~").contains(c))
      return true;
  }
  return false;
}

// Whether anything but an assignment or a comma can take the call's place.
bool StandsAlone(const Stmt* parent, const Expr& call) {
  const auto* outer = dyn_cast_or_null<CallExpr>(parent);
  if (outer != nullptr)
    return !isa<CXXOperatorCallExpr>(outer) &&
           outer->getCallee()->IgnoreImplicit() != &call;
  const auto* binary = dyn_cast_or_null<BinaryOperator>(parent);
  if (binary != nullptr) return binary->isAssignmentOp();
  return parent == nullptr || !isa<Expr>(parent) ||
         isa<ParenExpr, CXXNamedCastExpr>(parent);
}

// Fills in the rule's `to`.
class CallTemplate {
 public:
  CallTemplate(const RuledCall& ruled, Survey* survey)
      : ruled_(ruled),
        call_(ruled.call),
        survey_(*survey),
        builder_(ruled.name.at, &survey->unit) {}

  Edits Fill(std::string text) {
    SourceRange replaced = call_.expression->getSourceRange();
    const auto* negation = dyn_cast_or_null<UnaryOperator>(survey_.Parent());
    const bool is_test =
        ruled_.rule->built_in && llvm::StringRef(text).contains(" == ");
    const bool is_negated = is_test && negation != nullptr &&
                            negation->getOpcode() == UO_LNot &&
                            builder_.RangeOf(negation->getSourceRange());
    if (is_negated) {
      text.replace(text.find(" == "), 4, " != ");
      replaced = negation->getSourceRange();
    }
    const Stmt* parent = survey_.Parent(is_negated ? 2 : 1);
    const auto* logical = dyn_cast_or_null<BinaryOperator>(parent);
    const bool is_condition =
        is_test && ((logical != nullptr && logical->isLogicalOp()) ||
                    isa_and_nonnull<ConditionalOperator>(parent));
    if (IsLooseExpression(text) && !is_condition &&
        !StandsAlone(parent, *call_.expression))
      text = "(" + text + ")";
    const std::string filled = Substitute(text);
    edits_.push_back(builder_.Replace(replaced, filled, ruled_.rule->include));
    if (edits_.back() && llvm::StringRef(text).contains("phi::CPUContext"))
      edits_.back()->marks.push_back(
          IncludeMark("\"paddle/phi/backends/cpu/cpu_context.h\""));
    if (edits_.back() && needs_pool_)
      edits_.back()->marks.push_back(IncludeMark(header::kContextPool));
    CheckSideEffects();
    return edits_;
  }

  std::optional<Problem> obstacle;

 private:
  std::string Substitute(llvm::StringRef text) {
    std::string filled;
    for (size_t at = text.find('$'); at != llvm::StringRef::npos;
         at = text.find('$')) {
      filled += text.take_front(at);
      text = text.drop_front(at + 1);
      if (text.consume_front("this.")) {
        filled += Object();
      } else if (text.consume_front("types")) {
        filled += TemplateArguments();
      } else if (text.consume_front("context")) {
        filled += Context();
      } else {
        const size_t index = text.front() - '0';
        text = text.drop_front();
        const llvm::StringRef before = llvm::StringRef(filled).rtrim();
        const bool is_delimited =
            (before.ends_with("(") || before.ends_with(",")) &&
            (text.starts_with(")") || text.starts_with(","));
        const Expr& argument = *call_.arguments[index];
        // A macro's parameter may stand for anything.
        const bool is_parameter =
            ruled_.name.at.isMacroID() &&
            !survey_.unit.sources().isMacroArgExpansion(ruled_.name.at) &&
            survey_.unit.sources().isMacroArgExpansion(argument.getBeginLoc());
        const std::string hole = builder_.KeepArgument(argument);
        filled += is_delimited || (BindsTightly(argument) && !is_parameter)
                      ? hole
                      : "(" + hole + ")";
        ++times_used_[&argument];
      }
    }
    return filled + text.str();
  }

  std::string Object() {
    if (call_.object == nullptr) {
      obstacle = {{},
                  id::kChangesMeaning,
                  "the rule needs an object, and the call has none"};
      return "";
    }
    ++times_used_[call_.object];
    return call_.object->isImplicitCXXThis() ? "this->"
                                             : KeepObject(call_, &builder_);
  }

  std::string TemplateArguments() {
    if (call_.template_arguments.empty()) return "";
    return "<" +
           builder_.Keep(SourceRange(
               call_.template_arguments.front().getSourceRange().getBegin(),
               call_.template_arguments.back().getSourceRange().getEnd())) +
           ">";
  }

  // Then the context of the source's place is the one that does the work.
  bool CopiesToHost() const {
    return ruled_.rule->built_in &&
           (call_.arguments.size() == 2 ||
            IsEitherClass(
                call_.arguments[1]->IgnoreUnlessSpelledInSource()->getType(),
                "platform::CPUPlace"));
  }

  std::string Context() {
    const std::optional<ContextAtHand> context =
        FindAnyContext(ruled_.name.at, &survey_);
    if (!context && CopiesToHost()) {
      ++times_used_[call_.arguments[0]];
      needs_pool_ = true;
      const std::string source =
          builder_.Keep(call_.arguments[0]->getSourceRange());
      return "*phi::DeviceContextPool::Instance().Get(" +
             (BindsTightly(*call_.arguments[0]) ? source : "(" + source + ")") +
             ".place())";
    }
    if (!context) {
      obstacle = {
          {},
          id::kNoContext,
          "phi's form needs a device context, and this function has none"};
      return "";
    }
    if (context->introduction) edits_.push_back(context->introduction);
    return context->expression;
  }

  void CheckSideEffects() {
    std::vector<const Expr*> operands = call_.arguments;
    if (call_.object != nullptr) operands.push_back(call_.object);
    for (const Expr* operand : operands) {
      if (times_used_[operand] != 1 && !operand->isInstantiationDependent() &&
          MayHaveEffects(*operand, survey_.unit.ast())) {
        obstacle = {
            {},
            id::kChangesMeaning,
            "the rule would repeat or drop an operand that has side effects"};
      }
    }
  }

  const RuledCall& ruled_;
  const Call& call_;
  Survey& survey_;
  EditBuilder builder_;
  Edits edits_;
  std::map<const Expr*, int> times_used_;
  bool needs_pool_ = false;
};

Id FromTemplate(const RuledCall& ruled, Survey* survey,
                std::optional<Id> choice = std::nullopt,
                const std::string& otherwise = "") {
  CallTemplate first(ruled, survey);
  const Edits edits = first.Fill(ruled.rule->to);
  const Id use =
      first.obstacle
          ? survey->Refuse(ruled.name.at, ruled.rule->from,
                           first.obstacle->id.c_str(), first.obstacle->message)
          : survey->AddUse(
                ruled.name.at, ruled.rule->from, edits, choice,
                choice ? CallTemplate(ruled, survey).Fill(otherwise) : Edits());
  HoldShorthand(*ruled.name.found, use, survey);
  return use;
}

// Where the result must stay fluid's enum, it is converted back.
Id RewriteDataType(const RuledCall& ruled, Survey* survey) {
  const Id result =
      survey->Of(*ruled.call.expression, survey->families.IndexOf("data-type"));
  const SourceLocation at = ruled.name.at;
  const std::string converted = FrameworkQualifier(at, *survey) +
                                "TransToProtoVarType(" + ruled.rule->to + ")";
  return survey->AddUse(at, ruled.rule->from,
                        {EditBuilder(at, &survey->unit).Replace(at, "dtype")},
                        result, CallTemplate(ruled, survey).Fill(converted));
}

// phi's function hands the visitor phi's element types.
Id RewriteVisit(const RuledCall& ruled, Survey* survey) {
  const Id type = survey->Of(*ruled.call.arguments[0],
                             survey->families.IndexOf("data-type"));
  std::string converted = ruled.rule->to;
  converted.replace(
      converted.find("$0"), 2,
      FrameworkQualifier(ruled.name.at, *survey) + "TransToPhiDataType($0)");
  const Id use = FromTemplate(ruled, survey, type, converted);
  const CXXRecordDecl* visitor =
      ruled.call.arguments[1]->getType()->getAsCXXRecordDecl();
  if (visitor == nullptr || !visitor->hasDefinition()) return use;
  for (const NamedDecl* apply :
       visitor->lookup(&survey->unit.ast().Idents.get("apply"))) {
    const auto* pattern = dyn_cast<FunctionTemplateDecl>(apply);
    if (pattern == nullptr) continue;
    for (const FunctionDecl* instance : pattern->specializations()) {
      for (const int family : Each(survey->families.In(
               instance->getTemplateSpecializationArgs()->asArray())))
        survey->flow.Tie(use, survey->ArgumentsOf(*pattern, family));
    }
  }
  return use;
}

std::optional<WrittenName> CalleeName(const Expr& callee) {
  if (const auto* function = dyn_cast<DeclRefExpr>(&callee))
    return WrittenName{function->getQualifierLoc(), function->getLocation(),
                       function->getFoundDecl()};
  if (const auto* member = dyn_cast<MemberExpr>(&callee))
    return WrittenName{{}, member->getMemberLoc(), member->getMemberDecl()};
  const auto* overloads = dyn_cast<OverloadExpr>(&callee);
  if (overloads == nullptr || overloads->getNumDecls() == 0)
    return std::nullopt;
  const NamedDecl* first = *overloads->decls_begin();
  const bool is_one_name =
      llvm::all_of(overloads->decls(), [first](const NamedDecl* each) {
        return each->getDeclContext()->getRedeclContext()->Equals(
            first->getDeclContext()->getRedeclContext());
      });
  return is_one_name
             ? std::optional(WrittenName{overloads->getQualifierLoc(),
                                         overloads->getNameLoc(), first})
             : std::nullopt;
}

}  // namespace

std::string KeepObject(const Call& call, EditBuilder* builder) {
  const Expr* pointer = ArrowOperand(call);
  return builder->Keep(
             (pointer != nullptr ? pointer : call.object)->getSourceRange()) +
         (call.arrow ? "->" : ".");
}

std::string KeepAddress(const Call& call, EditBuilder* builder) {
  if (const Expr* pointer = ArrowOperand(call))
    return "&*" + builder->Keep(pointer->getSourceRange());
  return (call.arrow ? "" : "&") + builder->Keep(call.object->getSourceRange());
}

std::string FrameworkQualifier(SourceLocation at, const Survey& survey) {
  const bool in_definition =
      at.isMacroID() && !survey.unit.sources().isMacroArgExpansion(at);
  const bool is_inside =
      survey.function != nullptr &&
      llvm::StringRef(QualifiedName(*survey.function)).starts_with("paddle::");
  return is_inside && !in_definition ? "framework::" : "paddle::framework::";
}

std::optional<RuledCall> FindRuledCall(const CallExpr& expression,
                                       Survey* survey) {
  const std::optional<WrittenName> name =
      CalleeName(*expression.getCallee()->IgnoreParenImpCasts());
  if (!name || name->found->getIdentifier() == nullptr) return std::nullopt;
  RuledCall ruled{*AsCall(&expression), *name,
                  RuleForInferMeta(*name->found, survey)};
  if (const auto* lookup = dyn_cast<UnresolvedLookupExpr>(
          expression.getCallee()->IgnoreParenImpCasts()))
    ruled.call.template_arguments = lookup->template_arguments();
  if (IsCopyOfGetValue(*name->found, survey))
    ruled.rule = survey->rules.Find("paddle::framework::GetValue");
  if (ruled.rule == nullptr)
    ruled.rule = RuleForName(
        *name, static_cast<int>(ruled.call.arguments.size()), survey);
  if (ruled.rule != nullptr && !ruled.call.arguments.empty()) {
    const QualType first =
        ruled.call.arguments[0]->IgnoreUnlessSpelledInSource()->getType();
    for (const Rule* each : survey->rules.Named(ruled.rule->name())) {
      const bool fits =
          each->from == ruled.rule->from &&
          each->arguments == static_cast<int>(ruled.call.arguments.size());
      if (fits && each->takes_context &&
          DerivesFromEither(first, "platform::DeviceContext"))
        ruled.rule = each;
    }
  }
  if (ruled.rule == nullptr || (ruled.rule->by == Rule::Code::kOnDemand &&
                                !ruled.call.template_arguments.empty()))
    return std::nullopt;
  return ruled;
}

bool ApplyCallRule(const RuledCall& ruled, Id* use, Survey* survey) {
  const Rule& rule = *ruled.rule;
  switch (rule.by) {
    case Rule::Code::kAllocation:
    case Rule::Code::kDataType:
      *use = rule.by == Rule::Code::kAllocation
                 ? RewriteAllocation(ruled, survey)
                 : RewriteDataType(ruled, survey);
      for (const int family : Each(survey->families.In(*ruled.call.expression) &
                                   survey->families.identities())) {
        survey->flow.Tie(
            survey->Of(*ruled.call.expression, family),
            survey->Of(
                *ruled.call.expression->getCallee()->IgnoreParenImpCasts(),
                family));
      }
      if (ruled.call.object != nullptr)
        survey->flow.Imply(
            *use,
            survey->Of(*ruled.call.object, survey->families.IndexOf("tensor")));
      return true;
    case Rule::Code::kVisit:
      *use = RewriteVisit(ruled, survey);
      return true;
    case Rule::Code::kGetValue:
      *use = RewriteGetValue(ruled.name, rule, survey);
      return false;
    case Rule::Code::kInferMeta:
      *use = RewriteInferMetaCall(ruled, survey);
      return false;
    case Rule::Code::kOnDemand:
      *use =
          survey->AddUse(ruled.name.at, "",
                         {EditBuilder(ruled.name.at, &survey->unit)
                              .Replace(ruled.name.at, rule.to, rule.include)});
      survey->on_demand.insert(
          NodeAt(SpelledToken(ruled.name.at, &survey->unit)));
      return false;
    default:
      *use = rule.kind == Rule::Kind::kCall ? FromTemplate(ruled, survey)
                                            : Rename(ruled.name, rule, survey);
      return false;
  }
}

}  // namespace fluid2phi
