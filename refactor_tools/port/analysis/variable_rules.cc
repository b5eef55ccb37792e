#include "port/analysis/variable_rules.h"

#include "api/headers.h"

namespace fluid2phi {

using namespace clang;

TensorKind TensorKindOf(QualType type) {
  if (type.isNull()) return TensorKind::kOther;
  if (IsClass(type, "framework::Tensor")) return TensorKind::kBare;
  if (DerivesFromEither(type, "framework::Tensor")) return TensorKind::kDense;
  if (IsEitherClass(type, "framework::SelectedRows")) return TensorKind::kRows;
  const bool is_array = IsStdVector(type) &&
                        IsClass(ElementOfVector(type), "framework::LoDTensor");
  return is_array ? TensorKind::kArray : TensorKind::kOther;
}

bool NamesVariableKind(const Expr& expression) {
  const EnumConstantDecl* kind = NamedEnumerator(&expression);
  return kind != nullptr && (kind->getName().contains("LOD_") ||
                             kind->getName().ends_with("SELECTED_ROWS"));
}

bool DealsWithRows(const FunctionDecl& function, Unit* unit) {
  bool found = false;
  ForEachCallee(
      function,
      [unit](const FunctionDecl& callee) { return unit->IsUsers(callee); },
      [&found](const FunctionDecl& each) {
        for (const Call& call : CallsIn(each.getBody()))
          found |= TensorKindOf(call.TypeArgument()) == TensorKind::kRows ||
                   call.name == "paddle::framework::VisitVarType";
      });
  return found;
}

void PortVariableCall(const Call& call, Unit* unit) {
  const FunctionDecl* callee = call.expression->getDirectCallee();
  if (callee == nullptr || call.object == nullptr ||
      unit->OriginOf(*callee) != Origin::kLegacy ||
      !unit->IsWrittenByUser(call.expression->getRParenLoc()))
    return;
  const SourceRange whole = call.expression->getSourceRange();
  const SourceRange object = call.object->getSourceRange();
  if (!IsClass(call.object->getType(), "framework::Variable")) return;
  const TensorKind kind = TensorKindOf(call.TypeArgument());
  const std::string typed = StrCat(
      kind == TensorKind::kRows ? "<phi::SelectedRows>" : "<phi::DenseTensor>",
      call.arrow ? "($0)" : "(&$0)");
  std::string text;
  if (call.name == "Type") {
    text = call.arrow ? "KindOf($0)" : "KindOf(&$0)";
  } else if (kind == TensorKind::kOther || kind == TensorKind::kArray) {
    return;
  } else if (call.name == "IsType") {
    text = kind == TensorKind::kBare ? "false" : "Holds" + typed;
  } else {
    text = call.name == "Get" ? "(*As" + typed + ")" : "As" + typed;
  }
  unit->Replace(whole, text, {object}, {NeedsInclude{header::kTensorKinds}});
}

}  // namespace fluid2phi
