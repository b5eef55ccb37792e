#include "syntax/call_template.h"

#include <map>
#include "api/headers.h"
#include "syntax/device_contexts.h"
#include "syntax/edit_builder.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Calls that only look something up do not count.
bool MayHaveEffects(const Expr& operand, const ASTContext& ast) {
  bool found = operand.HasSideEffects(ast, /*IncludePossibleEffects=*/false);
  for (const Call& call : CallsIn(&operand)) {
    const auto* method =
        dyn_cast_or_null<CXXMethodDecl>(call.expression->getDirectCallee());
    found |=
        method == nullptr ||
        !(method->isConst() || (method->getParent()->getName() == "vector" &&
                                call.name == "operator[]"));
  }
  return found;
}

bool IsLooseExpression(StringRef text) {
  int depth = 0;
  for (const auto& [index, c] : llvm::enumerate(text)) {
    const bool is_arrow = c == '-' && text.substr(index).starts_with("->");
    depth += static_cast<int>(StringRef("([{").contains(c)) -
             static_cast<int>(StringRef(")]}").contains(c));
    if (depth == 0 && !is_arrow && StringRef(" +-*/%&|^!=?~").contains(c))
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

class TemplateFiller {
 public:
  TemplateFiller(const Rule& rule, const Call& call, SourceLocation at,
                 Cursor* cursor)
      : rule_(rule),
        call_(call),
        at_(at),
        cursor_(*cursor),
        edit_(result_.replacement) {
    edit_.tokens = call.expression->getSourceRange();
    edit_.includes = rule.includes;
  }

  FilledTemplate Fill(const std::string& text) {
    const std::vector<TemplatePiece> pieces = *ParseTemplate(FittedIn(text));
    for (const auto& [index, piece] : llvm::enumerate(pieces))
      edit_.text += TextOf(
          piece, index + 1 < pieces.size() ? pieces[index + 1].text : "");
    CheckSideEffects();
    return result_;
  }

 private:
  // The template with the parentheses that it needs where the call stands. A
  // test takes in a `!` before it.
  std::string FittedIn(std::string text) {
    // A macro may put its argument among different operators, and a port must
    // write one text for all.
    const bool is_open =
        cursor_.is_porting && edit_.tokens.getBegin().isMacroID();
    const bool is_test = !rule_.negated.empty();
    if (is_open && IsLooseExpression(text)) text = "(" + text + ")";
    const auto* negation = dyn_cast_or_null<UnaryOperator>(cursor_.Parent());
    const bool is_negated =
        is_test && negation != nullptr && negation->getOpcode() == UO_LNot &&
        EditBuilder(at_, &cursor_.unit).RangeOf(negation->getSourceRange());
    if (is_negated) {
      text = rule_.negated;
      edit_.tokens = negation->getSourceRange();
    }
    const Stmt* parent = cursor_.Parent(is_negated ? 2 : 1);
    const auto* logical = dyn_cast_or_null<BinaryOperator>(parent);
    const bool is_condition =
        is_test && ((logical != nullptr && logical->isLogicalOp()) ||
                    isa_and_nonnull<ConditionalOperator>(parent));
    return IsLooseExpression(text) && !is_condition &&
                   !StandsAlone(parent, *call_.expression)
               ? "(" + text + ")"
               : text;
  }

  std::string TextOf(const TemplatePiece& piece, StringRef following) {
    switch (piece.kind) {
      case TemplatePiece::Kind::kText:
        return piece.text;
      case TemplatePiece::Kind::kArgument:
        return Operand(*call_.arguments[piece.index], following);
      case TemplatePiece::Kind::kMemberAccess:
      case TemplatePiece::Kind::kObject:
      case TemplatePiece::Kind::kSelf:
        return Object(piece.kind);
      case TemplatePiece::Kind::kTypes:
        if (call_.template_arguments.empty()) return "";
        return "<" +
               edit_.Hole({call_.template_arguments.front()
                               .getSourceRange()
                               .getBegin(),
                           call_.template_arguments.back()
                               .getSourceRange()
                               .getEnd()}) +
               ">";
      case TemplatePiece::Kind::kContext:
        return Use(FindAnyContext(at_, &cursor_));
      case TemplatePiece::Kind::kCopyContext:
        break;
    }
    return CopyContext();
  }

  std::string Operand(const Expr& argument, StringRef following) {
    const StringRef before = StringRef(edit_.text).rtrim();
    const bool is_delimited =
        (before.ends_with("(") || before.ends_with(",")) &&
        (following.starts_with(")") || following.starts_with(","));
    // A macro's parameter may stand for anything.
    const SourceManager& sources = cursor_.unit.sources();
    const bool is_parameter =
        at_.isMacroID() && !sources.isMacroArgExpansion(at_) &&
        sources.isMacroArgExpansion(argument.getBeginLoc());
    ++times_used_[&argument];
    edit_.argument_holes.push_back(edit_.holes.size());
    const std::string hole = edit_.Hole(argument.getSourceRange());
    return is_delimited || (BindsTightly(argument) && !is_parameter)
               ? hole
               : "(" + hole + ")";
  }

  std::string Object(TemplatePiece::Kind form) {
    if (call_.object == nullptr)
      return Refuse(Diag::kChangesMeaning,
                    "the rule needs an object, and the call has none");
    ++times_used_[call_.object];
    const bool is_access = form == TemplatePiece::Kind::kMemberAccess;
    if (is_access && call_.object->isImplicitCXXThis()) return "this->";
    const SourceRange object = call_.ObjectRange();
    // A port may turn a slot's pointer into a reference, and edits its arrow
    // with it.
    if (const auto arrow =
            is_access && cursor_.is_porting
                ? Lexer::findNextToken(object.getEnd(), cursor_.unit.sources(),
                                       cursor_.unit.ast().getLangOpts())
                : std::nullopt)
      return edit_.Hole({object.getBegin(), arrow->getLocation()});
    return (form == TemplatePiece::Kind::kObject && call_.arrow ? "*" : "") +
           edit_.Hole(object) + (is_access ? call_.access() : "");
  }

  // phi::Copy must be given the context of whichever side is on a GPU: the
  // source's for a copy to the host, and else the target's.
  std::string CopyContext() {
    const Expr& source = *call_.arguments[0];
    const Expr* target = call_.arguments[1]->IgnoreUnlessSpelledInSource();
    if (call_.arguments.size() == 2 ||
        IsEitherClass(target->getType(), "platform::CPUPlace")) {
      ++times_used_[&source];
      edit_.includes.emplace_back(header::kContextPool);
      const std::string hole = edit_.Hole(source.getSourceRange());
      return "*phi::DeviceContextPool::Instance().Get(" +
             (BindsTightly(source) ? hole : "(" + hole + ")") + ".place())";
    }
    const FunctionDecl* function = cursor_.OutermostFunction();
    if (function == nullptr || !function->hasBody()) return Use(std::nullopt);
    const Expr* place =
        cursor_.constants().Resolve(target)->IgnoreUnlessSpelledInSource();
    if (const auto context = FindContextOnPlace(place, at_, &cursor_, nullptr))
      return Use(context);
    // The place may be that of a device context which is itself at hand.
    const std::optional<Call> getter = AsCall(place);
    const VarDecl* owner = getter && getter->name == "GetPlace"
                               ? NamedVariable(getter->object)
                               : nullptr;
    const std::optional<ContextAtHand> context = FindAnyContext(at_, &cursor_);
    return Use(owner != nullptr && context &&
                       context->expression == owner->getNameAsString()
                   ? context
                   : std::nullopt);
  }

  std::string Use(const std::optional<ContextAtHand>& context) {
    if (!context)
      return Refuse(
          Diag::kNoContext,
          "phi's form needs a device context, and none is known to fit");
    if (context->introduction) result_.introduction = context->introduction;
    return context->expression;
  }

  void CheckSideEffects() {
    std::vector<const Expr*> operands = call_.arguments;
    if (call_.object != nullptr) operands.push_back(call_.object);
    for (const Expr* operand : operands) {
      if (times_used_[operand] != 1 && !operand->isInstantiationDependent() &&
          MayHaveEffects(*operand, cursor_.unit.ast()))
        Refuse(
            Diag::kChangesMeaning,
            "the rule would repeat or drop an operand that has side effects");
    }
  }

  std::string Refuse(Diag id, const char* message) {
    result_.obstacle = {id, message};
    return "";
  }

  const Rule& rule_;
  const Call& call_;
  SourceLocation at_;
  Cursor& cursor_;
  FilledTemplate result_;
  Replacement& edit_;
  std::map<const Expr*, int> times_used_;
};

}  // namespace

FilledTemplate FillTemplate(const Rule& rule, const std::string& text,
                            const Call& call, SourceLocation at,
                            Cursor* cursor) {
  return TemplateFiller(rule, call, at, cursor).Fill(text);
}

bool ArgumentsFit(Rule::When condition, const Call& call) {
  if (call.arguments.empty()) return false;
  const QualType first =
      call.arguments[0]->IgnoreUnlessSpelledInSource()->getType();
  return (condition == Rule::When::kTakesContext &&
          DerivesFromEither(first, "platform::DeviceContext")) ||
         (condition == Rule::When::kTakesPlace &&
          DerivesFromEither(first, "platform::Place"));
}

}  // namespace fluid2phi
