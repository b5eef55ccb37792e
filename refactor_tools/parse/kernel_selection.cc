// Reads from GetExpectedKernelType which argument decides the kernel's type.
#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "parse/ast_queries.h"
#include "parse/passes.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Source = KernelTypeFacts::Source;

std::optional<KernelTypeFacts> Named(Source source, const Expr* name,
                                     const Constants& constants) {
  const std::optional<std::string> text = constants.String(name);
  return text ? std::optional(KernelTypeFacts{source, *text}) : std::nullopt;
}

std::optional<KernelTypeFacts> ReadDataType(const Expr* value,
                                            const Constants& constants) {
  value = constants.Resolve(value);
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(value))
    return ReadDataType(cast->getSubExpr(), constants);
  if (const auto* constant = dyn_cast<DeclRefExpr>(value)) {
    const std::string name = QualifiedName(*constant->getDecl());
    if (llvm::StringRef(name).starts_with("phi::DataType::"))
      return KernelTypeFacts{Source::kConstant, name};
    const ApiRow* row = FindApi(name);
    return row != nullptr ? std::optional(KernelTypeFacts{
                                Source::kConstant, std::string(row->phi)})
                          : std::nullopt;
  }
  if (const auto* key = dyn_cast<CXXConstructExpr>(value)) {
    return key->getNumArgs() > 0 ? ReadDataType(key->getArg(0), constants)
                                 : std::nullopt;
  }
  const std::optional<Call> call = AsCall(value);
  if (!call) return std::nullopt;
  if (call->name == "GetExpectedKernelType" &&
      IsClass(call->object->getType(), "framework::OperatorWithKernel")) {
    return KernelTypeFacts();
  }
  // Promotion only ever widens to complex, which the operator class goes on
  // doing.
  if (call->name == "IndicateVarDataType" ||
      call->name == "IndicateOrPromoteVarDataTypes") {
    return Named(Source::kInput, call->arguments[1], constants);
  }
  if (call->name == "Input" || call->name == "InputVar")
    return Named(Source::kInput, call->arguments[0], constants);
  if (call->name == "Attr")
    return Named(Source::kAttribute, call->arguments[0], constants);
  if (call->name == "paddle::framework::TransToProtoVarType")
    return ReadDataType(call->arguments[0], constants);
  if (call->name == "type" || call->name == "dtype" || call->name == "Get")
    return ReadDataType(call->object, constants);
  return std::nullopt;
}

}  // namespace

void ReadKernelSelection(const CXXRecordDecl& op_class, Unit* unit,
                         OperatorFacts* op) {
  if (const CXXMethodDecl* per_input =
          FindMethod(op_class, "GetKernelTypeForVar")) {
    op->notes.push_back({unit->ExpandedSpan(per_input->getLocation()),
                         id::kStaysInOperator,
                         "GetKernelTypeForVar decides which inputs are moved "
                         "or cast; a caller of the phi "
                         "kernel alone must do that itself"});
  }
  const CXXMethodDecl* method = FindMethod(op_class, "GetExpectedKernelType");
  if (method == nullptr) return;
  const Constants constants(*method);
  std::set<std::optional<KernelTypeFacts>> answers;
  ForEachStatement(method->getBody(), [&](const Stmt& statement) {
    const auto* result = dyn_cast<ReturnStmt>(&statement);
    if (result != nullptr && result->getRetValue() != nullptr)
      answers.insert(ReadDataType(result->getRetValue(), constants));
  });
  const std::optional<KernelTypeFacts> answer =
      answers.size() == 1 ? *answers.begin() : std::nullopt;
  if (answer) {
    op->kernel_type = *answer;
  } else {
    op->problems.push_back(
        {unit->ExpandedSpan(method->getLocation()), id::kKernelSelection,
         "GetExpectedKernelType does not always take the type from one input, "
         "one attribute or a constant"});
  }
}

}  // namespace fluid2phi
