// Reads an operator's slots and attributes from its OpMaker.
#include "absl/strings/str_join.h"
#include "facts/diagnostic_ids.h"
#include "llvm/Support/Format.h"
#include "parse/ast_queries.h"
#include "parse/passes.h"
#include "text/quoting.h"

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
std::string DefaultText(const Expr* value, llvm::StringRef type,
                        const Constants& constants, const ASTContext& ast) {
  if (type.consume_front("std::vector<")) {
    value = constants.Resolve(value);
    while (const auto* cast = dyn_cast<ExplicitCastExpr>(value))
      value = Strip(cast->getSubExpr());
    if (const auto* made = dyn_cast<CXXConstructExpr>(value)) {
      if (made->getNumArgs() == 0) return "{}";
      const bool single =
          made->getNumArgs() == 1 || isa<CXXDefaultArgExpr>(made->getArg(1));
      return single ? DefaultText(made->getArg(0), "std::vector<" + type.str(),
                                  constants, ast)
                    : "";
    }
    const auto* list = dyn_cast<CXXStdInitializerListExpr>(value);
    const auto* elements =
        list != nullptr ? dyn_cast<InitListExpr>(Strip(list->getSubExpr()))
                        : nullptr;
    if (elements == nullptr) return "";
    std::vector<std::string> texts;
    for (const Expr* element : elements->inits())
      texts.push_back(DefaultText(element, type.drop_back(), constants, ast));
    return llvm::is_contained(texts, "")
               ? ""
               : "{" + absl::StrJoin(texts, ", ") + "}";
  }
  if (type == "std::string") {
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
                          type == "float")
               : "";
  }
  if (!result.Val.isInt()) return "";
  const int64_t number = result.Val.getInt().getExtValue();
  return type != "bool" ? std::to_string(number)
         : number != 0  ? "true"
                        : "false";
}

// Of a formatted text, the format, with "..." for a value that is no constant.
std::string CommentText(const Expr* value, const Constants& constants) {
  if (const std::optional<std::string> text = constants.String(value))
    return *text;
  const std::optional<Call> call = AsCall(constants.Resolve(value));
  if (!call || !llvm::StringRef(call->name).ends_with("::Sprintf") ||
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

class MakerReader {
 public:
  MakerReader(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op)
      : maker_(maker), unit_(*unit), op_(*op) {}

  void Read(const CXXMethodDecl& method) {
    if (!visited_.insert(&method).second) return;
    const Constants constants(method);
    ForEachStatement(method.getBody(), [&](const Stmt& statement) {
      const std::optional<Call> call = AsCall(&statement);
      if (!call || call->object == nullptr ||
          !isa<CXXThisExpr>(Strip(call->object)))
        return;
      if (call->name == "AddInput" || call->name == "AddOutput" ||
          call->name == "AddAttr") {
        ReadArgument(*call, constants);
        return;
      }
      if (call->name == "AddComment" && call->arguments.size() == 1) {
        op_.comment = CommentText(call->arguments[0], constants);
        return;
      }
      // A maker may share declarations through its base class.
      const auto* callee =
          dyn_cast_or_null<CXXMethodDecl>(call->expression->getDirectCallee());
      if (callee == nullptr || unit_.OriginOf(*callee) != Origin::kUser) return;
      const bool is_qualified =
          cast<MemberExpr>(call->expression->getCallee()->IgnoreParenImpCasts())
              ->hasQualifier();
      if (callee->isVirtual() && !is_qualified)
        callee = callee->getCorrespondingMethodInClass(&maker_);
      const FunctionDecl* definition =
          callee != nullptr ? callee->getDefinition() : nullptr;
      if (definition != nullptr) {
        Read(*cast<CXXMethodDecl>(definition));
      } else {
        op_.problems.push_back({unit_.ExpandedSpan(statement.getSourceRange()),
                                id::kUnknownSignature,
                                "the OpMaker calls " + call->name +
                                    ", which is defined in another file"});
      }
    });
  }

 private:
  void ReadArgument(const Call& declaration, const Constants& constants) {
    const Span where =
        unit_.ExpandedSpan(declaration.expression->getSourceRange());
    const std::optional<std::string> name =
        constants.String(declaration.arguments[0]);
    if (!name) {
      op_.problems.push_back({where, id::kComputedName,
                              "the name given to " + declaration.name +
                                  " is only known at run time"});
      return;
    }
    const auto kind = declaration.name == "AddInput" ? Argument::Kind::kInput
                      : declaration.name == "AddOutput"
                          ? Argument::Kind::kOutput
                          : Argument::Kind::kAttribute;
    DeclaredArgument argument{{kind, *name}};
    if (declaration.arguments.size() > 1)
      argument.comment = CommentText(declaration.arguments[1], constants);
    argument.type = AttributeTypeName(declaration.TypeArgument(), unit_.ast());
    for (const Stmt* link = declaration.expression; link != nullptr;
         link = constants.parents().getParent(link)) {
      if (const std::optional<Call> call = AsCall(link))
        ReadModifier(*call, constants, where, &argument);
    }
    op_.arguments.push_back(std::move(argument));
  }

  void ReadModifier(const Call& call, const Constants& constants,
                    const Span& where, DeclaredArgument* argument) {
    argument->list |= call.name == "AsDuplicable";
    argument->extra |= call.name == "AsExtra";
    argument->dispensable |=
        call.name == "AsDispensable" || call.name == "AsExtra";
    if (call.name == "SetDefault") {
      argument->has_default = true;
      argument->default_value = DefaultText(call.arguments[0], argument->type,
                                            constants, unit_.ast());
    } else if (call.name == "InEnum" || call.name == "AddCustomChecker" ||
               llvm::StringRef(call.name).ends_with("GreaterThan")) {
      op_.notes.push_back(
          {where, id::kStaysInOperator,
           "the OpMaker checks attribute " + argument->argument.name +
               "; a caller of the phi kernel alone gets no such check"});
    }
  }

  const CXXRecordDecl& maker_;
  Unit& unit_;
  OperatorFacts& op_;
  llvm::DenseSet<const CXXMethodDecl*> visited_;
};

}  // namespace

void ReadOpMaker(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op) {
  const CXXMethodDecl* make = FindMethod(maker, "Make");
  if (make == nullptr) {
    op->problems.push_back({op->where, id::kUnknownSignature,
                            "the OpMaker's Make() is defined in another file"});
    return;
  }
  op->maker = unit->ExpandedSpan(make->getBody()->getSourceRange());
  MakerReader(maker, unit, op).Read(*make);
}

}  // namespace fluid2phi
