// Reads an operator's slots and attributes from its OpMaker.
#include "base/quoting.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "port/analysis/code_slice.h"
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// The fewest digits that give the same number back.
std::string RealText(double value, bool is_float) {
  std::string text;
  for (int digits = 1; digits <= 17; ++digits) {
    text.clear();
    llvm::raw_string_ostream(text) << llvm::format("%.*g", digits, value);
    const double read = std::strtod(text.c_str(), nullptr);
    if (is_float ? static_cast<float>(read) == static_cast<float>(value)
                 : read == value)
      break;
  }
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

// Empty if the value is not a constant.
std::string DefaultText(const Expr* value, AttributeType type,
                        const Constants& constants, const ASTContext& ast) {
  if (type.is_list()) {
    value = constants.Resolve(value);
    while (const auto* cast = dyn_cast<ExplicitCastExpr>(value))
      value = Strip(cast->getSubExpr());
    if (const auto* made = dyn_cast<CXXConstructExpr>(value)) {
      if (made->getNumArgs() == 0) return "{}";
      const bool single =
          made->getNumArgs() == 1 || isa<CXXDefaultArgExpr>(made->getArg(1));
      return single ? DefaultText(made->getArg(0), type, constants, ast) : "";
    }
    const auto* list = dyn_cast<CXXStdInitializerListExpr>(value);
    const auto* elements =
        list != nullptr ? dyn_cast<InitListExpr>(Strip(list->getSubExpr()))
                        : nullptr;
    if (elements == nullptr) return "";
    std::vector<std::string> texts;
    for (const Expr* element : elements->inits())
      texts.push_back(DefaultText(element, type.Entry(), constants, ast));
    return llvm::is_contained(texts, "") ? ""
                                         : "{" + StrJoin(texts, ", ") + "}";
  }
  if (type.Is(AttributeType::Element::kString)) {
    const std::optional<std::string> text = constants.String(value);
    return text ? CppString(*text) : "";
  }
  if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(value))
    value = temporary->getSubExpr();
  Expr::EvalResult result;
  if (!value->EvaluateAsRValue(result, ast)) return "";
  if (result.Val.isFloat()) {
    return result.Val.getFloat().isFinite()
               ? RealText(result.Val.getFloat().convertToDouble(),
                          type.Is(AttributeType::Element::kFloat))
               : "";
  }
  if (!result.Val.isInt()) return "";
  const int64_t number = result.Val.getInt().getExtValue();
  return !type.Is(AttributeType::Element::kBool) ? std::to_string(number)
         : number != 0                           ? "true"
                                                 : "false";
}

// Of a formatted text, the format, with "..." for a value that is no constant.
std::string CommentText(const Expr* value, const Constants& constants) {
  if (const std::optional<std::string> text = constants.String(value))
    return *text;
  const std::optional<Call> call = AsCall(constants.Resolve(value));
  if (!call || !StringRef(call->name).ends_with("::Sprintf") ||
      call->arguments.empty())
    return "";
  std::string text = constants.String(call->arguments[0]).value_or("");
  size_t at = 0;
  for (const Expr* each : llvm::drop_begin(call->arguments)) {
    at = text.find("%s", at);
    if (at == std::string::npos) break;
    const std::string part = constants.String(each).value_or("...");
    text.replace(at, 2, part);
    at += part.size();
  }
  return text;
}

// The calls on what AddInput, AddOutput and AddAttr return, as they are made.
std::vector<Call> ModifiersIn(const FunctionDecl& function) {
  std::vector<Call> calls = CallsIn(function.getBody());
  llvm::erase_if(calls, [](const Call& call) {
    const QualType type =
        call.object != nullptr ? call.object->getType() : QualType();
    return !IsClass(type, "framework::TypedAttrChecker") &&
           !IsClass(type, "framework::OpProtoAndCheckerMaker::VariableBuilder");
  });
  const SourceManager& sources = function.getASTContext().getSourceManager();
  llvm::stable_sort(calls, [&sources](const Call& a, const Call& b) {
    return sources.isBeforeInTranslationUnit(a.expression->getRParenLoc(),
                                             b.expression->getRParenLoc());
  });
  return calls;
}

bool HasOnlyUtf8(const Expr& value) {
  return !ContainsStatement(&value, [](const Stmt& statement) {
    const auto* literal = dyn_cast<clang::StringLiteral>(&statement);
    return literal != nullptr &&
           ValidUtf8(literal->getBytes()) != literal->getBytes();
  });
}

bool RunsWheneverReached(const Stmt& call, const ParentMap& parents) {
  for (const Stmt* each = &call; each != nullptr;
       each = parents.getParent(each)) {
    if (!isa<Expr, CompoundStmt, DeclStmt>(each) ||
        isa<ConditionalOperator, LambdaExpr>(each))
      return false;
  }
  return true;
}

class MakerReader {
 public:
  MakerReader(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op)
      : maker_(maker), unit_(*unit), op_(*op) {}

  void Read(const CXXMethodDecl& method) {
    if (!visited_.insert(&method).second) return;
    const Constants constants(method);
    for (const Call& call : CallsIn(method.getBody())) {
      if (call.object == nullptr || !isa<CXXThisExpr>(Strip(call.object)))
        continue;
      if (call.name == "AddInput" || call.name == "AddOutput" ||
          call.name == "AddAttr") {
        ReadArgument(call, constants);
        continue;
      }
      if (call.name == "AddComment" && call.arguments.size() == 1) {
        op_.comment = CommentText(call.arguments[0], constants);
        continue;
      }
      // A maker may share declarations through its base class.
      const auto* callee =
          dyn_cast_or_null<CXXMethodDecl>(call.expression->getDirectCallee());
      if (callee == nullptr || !unit_.IsUsers(*callee)) continue;
      const bool is_qualified =
          cast<MemberExpr>(call.expression->getCallee()->IgnoreParenImpCasts())
              ->hasQualifier();
      if (callee->isVirtual() && !is_qualified)
        callee = callee->getCorrespondingMethodInClass(&maker_);
      const FunctionDecl* definition =
          callee != nullptr ? callee->getDefinition() : nullptr;
      if (definition != nullptr) {
        Read(*cast<CXXMethodDecl>(definition));
      } else {
        op_.is_schema_known = false;
        op_.problems.push_back(
            {unit_.ExpandedSpan(call.expression->getSourceRange()),
             Diag::kUnknownSignature,
             "the OpMaker calls " + call.name +
                 ", which is defined in another file"});
      }
    }
    for (const Call& call : ModifiersIn(method))
      ReadModifier(call, method, constants);
    // A function that is handed what AddAttr returned may go on with the chain.
    ForEachCallee(
        method,
        [this](const FunctionDecl& callee) {
          return unit_.IsUsers(callee) && !isa<CXXMethodDecl>(callee);
        },
        [&](const FunctionDecl& helper) {
          if (&helper == &method) return;
          for (const Call& call : ModifiersIn(helper))
            ReadModifier(call, method, constants);
        });
  }

 private:
  void ReadArgument(const Call& declaration, const Constants& constants) {
    const Span where =
        unit_.ExpandedSpan(declaration.expression->getSourceRange());
    const std::optional<std::string> name =
        constants.String(declaration.arguments[0]);
    if (!name) {
      op_.is_schema_known = false;
      op_.problems.push_back({where, Diag::kComputedName,
                              "the name given to " + declaration.name +
                                  " is only known at run time"});
      return;
    }
    const auto kind = declaration.name == "AddInput" ? Argument::Kind::kInput
                      : declaration.name == "AddOutput"
                          ? Argument::Kind::kOutput
                          : Argument::Kind::kAttribute;
    DeclaredArgument argument{{kind, *name}};
    if (!PathInAdditions(where.file).empty() &&
        llvm::any_of(op_.arguments, [&argument](const DeclaredArgument& each) {
          return each.argument == argument.argument;
        }))
      return;
    if (declaration.arguments.size() > 1)
      argument.comment = CommentText(declaration.arguments[1], constants);
    argument.type = AttributeTypeOf(declaration.TypeArgument(), unit_.ast());
    declared_by_[declaration.expression] = op_.arguments.size();
    op_.arguments.push_back(std::move(argument));
  }

  // The argument that a chain of calls starts by declaring, also where a
  // variable holds the start of the chain. Null if there is none.
  DeclaredArgument* DeclaredBy(const Expr* chain) {
    chain = Strip(chain);
    if (const auto found = declared_by_.find(chain);
        found != declared_by_.end())
      return &op_.arguments[found->second];
    if (const VarDecl* variable = NamedVariable(chain))
      return variable->isLocalVarDecl() ? DeclaredBy(variable->getInit())
                                        : nullptr;
    const std::optional<Call> link = AsCall(chain);
    return link ? DeclaredBy(link->object) : nullptr;
  }

  void ReadModifier(const Call& call, const CXXMethodDecl& method,
                    const Constants& constants) {
    using Kind = AttributeRule::Kind;
    const auto kind = llvm::StringSwitch<std::optional<Kind>>(call.name)
                          .Case("SetDefault", Kind::kDefault)
                          .Case("AddCustomChecker", Kind::kCustomChecker)
                          .Case("InEnum", Kind::kInEnum)
                          .Case("GreaterThan", Kind::kGreaterThan)
                          .Case("EqualGreaterThan", Kind::kEqualGreaterThan)
                          .Default(std::nullopt);
    const Span where = unit_.ExpandedSpan(call.expression->getSourceRange());
    DeclaredArgument* argument = DeclaredBy(call.object);
    // The YAML repeats an attribute of the OpMaker, which comes first.
    if (argument == nullptr && !PathInAdditions(where.file).empty()) return;
    if (kind && (argument == nullptr ||
                 !RunsWheneverReached(*call.expression, constants.parents())))
      Obstruct(where, "the OpMaker calls " + call.name +
                          " in a branch, a loop or a helper");
    if (argument == nullptr) return;
    argument->list |= call.name == "AsDuplicable";
    argument->extra |= call.name == "AsExtra";
    argument->dispensable |=
        call.name == "AsDispensable" || call.name == "AsExtra";
    if (!kind) return;

    const Expr* value = call.arguments[0];
    AttributeRule rule{*kind, argument->argument.name};
    if (kind == Kind::kDefault && !HasOnlyUtf8(*constants.Resolve(value))) {
      op_.checks.problems.push_back(
          {where, Diag::kNotInPaddle,
           "the default of attribute " + rule.attribute +
               " is not UTF-8, and Python passes no other text; save the file "
               "as UTF-8"});
    }
    if (kind != Kind::kCustomChecker) {
      rule.constant = DefaultText(
          value, kind == Kind::kInEnum ? argument->type.List() : argument->type,
          constants, unit_.ast());
    }
    if (kind == Kind::kDefault) {
      argument->has_default = true;
      argument->default_value = rule.constant;
      if (!rule.constant.empty()) return;
    } else {
      op_.checks.notes.push_back(
          {where, Diag::kStaysInOperator,
           "the OpMaker checks attribute " + rule.attribute +
               "; a caller of the phi kernel alone gets no such check"});
    }
    rule.expression = where;
    if (rule.constant.empty()) {
      rule.expression =
          unit_.PlainSpan(value->getSourceRange()).value_or(Span());
      if (rule.expression.file.empty())
        return Obstruct(where, "a macro's definition holds the " + call.name +
                                   " of attribute " + rule.attribute);
      for (const Stmt* each : StatementsThatPrepare(*value, method))
        rule.preparation.push_back(StatementSpan(*each, &unit_));
    }
    op_.checks.attribute_rules.push_back(std::move(rule));
  }

  void Obstruct(const Span& where, const std::string& why) {
    op_.checks.problems.push_back(
        {where, Diag::kNotInPaddle,
         why + ", so the package cannot apply it; write it after AddAttr"});
  }

  const CXXRecordDecl& maker_;
  Unit& unit_;
  OperatorFacts& op_;
  llvm::DenseSet<const CXXMethodDecl*> visited_;
  // By the call of AddInput, AddOutput or AddAttr, its place in op_.arguments.
  llvm::DenseMap<const Expr*, size_t> declared_by_;
};

}  // namespace

void ReadOpMaker(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op) {
  const CXXMethodDecl* make = FindMethod(maker, "Make");
  if (make == nullptr) {
    op->is_schema_known = false;
    op->problems.push_back({op->where, Diag::kUnknownSignature,
                            "the OpMaker's Make() is defined in another file"});
    return;
  }
  // A second one has the attributes of a fork's YAML.
  if (op->maker.file.empty())
    op->maker = unit->ExpandedSpan(make->getBody()->getSourceRange());
  MakerReader(maker, unit, op).Read(*make);
}

}  // namespace fluid2phi
