#include "port/analysis/context_pointers.h"

#include "api/headers.h"

namespace fluid2phi {
namespace {

using namespace clang;

constexpr char kContextClass[] = "framework::ExecutionContext";

bool IsKeptContext(const Expr* expression) {
  return expression != nullptr &&
         IsClass(expression->getType(), kContextClass) &&
         !IsFollowedContext(expression);
}

}  // namespace

bool IsContextPointer(QualType type) {
  return type->isPointerType() && IsClass(type, kContextClass);
}

void PortContextPointerType(PointerTypeLoc pointer, Unit* unit) {
  const TypeLoc pointee = pointer.getPointeeLoc().getUnqualifiedLoc();
  if (IsContextPointer(pointer.getType()) &&
      pointee.getAs<ElaboratedTypeLoc>() &&
      !pointee.getType()->getAs<SubstTemplateTypeParmType>() &&
      unit->IsWrittenByUser(pointee.getBeginLoc()))
    unit->Replace(pointee.getSourceRange(), "phi::DeviceContext", {},
                  Including({header::kDeviceContext}));
}

void PortCallOnKeptContext(const Call& call, Unit* unit) {
  if (!IsKeptContext(call.object) || call.name == "GetPlace") return;
  const SourceRange whole = call.expression->getSourceRange();
  const SourceRange pointer = call.object->getSourceRange();
  const std::string object = call.arrow ? "*$0" : "$0";
  if (call.name == "cuda_device_context") {
    unit->Replace(whole, "static_cast<const phi::GPUContext&>(" + object + ")",
                  {pointer}, Including({header::kGpuContext}));
  } else if (call.name == "device_context" && call.template_arguments.empty()) {
    unit->Replace(whole, "(" + object + ")", {pointer});
  } else if (call.name == "device_context") {
    unit->Replace(whole, "static_cast<const $1&>(" + object + ")",
                  {pointer, call.template_arguments[0].getSourceRange()});
  } else if (call.name == "AllocateTmpTensor") {
    unit->Replace(whole, "NewTensor<$0>($1, $2)",
                  {call.template_arguments[0].getSourceRange(),
                   call.arguments[0]->getSourceRange(),
                   call.arguments[1]->getSourceRange()},
                  Including({header::kSupport}));
  } else {
    unit->AddProblem(
        whole.getBegin(), Diag::kContextUse,
        "a context that is kept behind a pointer only gives its device, and "
        "this calls " +
            call.name + "; pass the context as a parameter, or keep the value");
  }
}

void RefuseKeptContextAsArgument(const FunctionDecl* callee,
                                 ArrayRef<const Expr*> arguments, Unit* unit) {
  const ParmVarDecl* parameter =
      callee != nullptr ? ContextParameter(*callee) : nullptr;
  if (parameter == nullptr ||
      parameter->getFunctionScopeIndex() >= arguments.size())
    return;
  const Expr* given = arguments[parameter->getFunctionScopeIndex()];
  if (IsKeptContext(given))
    unit->AddProblem(given->getBeginLoc(), Diag::kContextUse,
                     "a context that is kept behind a pointer is passed on; "
                     "pass its device context instead");
}

}  // namespace fluid2phi
