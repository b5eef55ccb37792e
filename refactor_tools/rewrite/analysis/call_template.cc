// Rewrites a call by its rule's `to`.
#include "api/api_table.h"
#include "rewrite/analysis/call_rules.h"
#include "rewrite/analysis/device_contexts.h"

namespace fluid2phi {

using namespace clang;

namespace {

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

  // phi::Copy must be given the context of whichever side is on a GPU. For a
  // copy to a context's own place, that context is the one.
  std::optional<ContextAtHand> ContextOfTarget() {
    const Expr* place = call_.arguments[1]->IgnoreUnlessSpelledInSource();
    const FunctionDecl* function = survey_.OutermostFunction();
    if (function == nullptr || !function->hasBody()) return std::nullopt;
    const std::optional<Call> source = AsCall(
        survey_.constants().Resolve(place)->IgnoreUnlessSpelledInSource());
    const VarDecl* owner = source && source->name == "GetPlace"
                               ? NamedVariable(source->object)
                               : nullptr;
    if (owner == nullptr) return std::nullopt;
    if (IsClass(owner->getType(), "framework::ExecutionContext"))
      return FindContextOf(*owner, ruled_.name.at, &survey_);
    std::optional<ContextAtHand> context =
        FindAnyContext(ruled_.name.at, &survey_);
    return context && context->expression == owner->getNameAsString()
               ? context
               : std::nullopt;
  }

  std::string Context() {
    if (CopiesToHost()) {
      ++times_used_[call_.arguments[0]];
      needs_pool_ = true;
      const std::string source =
          builder_.Keep(call_.arguments[0]->getSourceRange());
      return "*phi::DeviceContextPool::Instance().Get(" +
             (BindsTightly(*call_.arguments[0]) ? source : "(" + source + ")") +
             ".place())";
    }
    const std::optional<ContextAtHand> context =
        ruled_.rule->built_in ? ContextOfTarget()
                              : FindAnyContext(ruled_.name.at, &survey_);
    if (!context) {
      obstacle = {
          {},
          id::kNoContext,
          "phi's form needs a device context, and none is known to fit"};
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

}  // namespace

Edits FillTemplate(const RuledCall& ruled, const std::string& text,
                   Survey* survey) {
  return CallTemplate(ruled, survey).Fill(text);
}

Id FromTemplate(const RuledCall& ruled, Survey* survey,
                std::optional<Id> choice, const std::string& otherwise) {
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

}  // namespace fluid2phi
