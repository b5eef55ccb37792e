// Reads the slots of a gradient operator from the grad maker that makes it.
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

DeclaredArgument SlotFrom(Argument slot, Argument origin, bool is_gradient) {
  DeclaredArgument declared{std::move(slot)};
  declared.origin = std::move(origin);
  declared.is_gradient = is_gradient;
  return declared;
}

GradientFacts DefaultGradient(const OperatorFacts& op) {
  GradientFacts gradient{op.name + "_grad"};
  for (const DeclaredArgument& declared : op.arguments) {
    const Argument& slot = declared.argument;
    if (slot.kind == Argument::Kind::kAttribute) continue;
    gradient.slots.push_back(
        SlotFrom({Argument::Kind::kInput, slot.name}, slot, false));
    gradient.slots.push_back(
        SlotFrom({slot.kind == Argument::Kind::kInput ? Argument::Kind::kOutput
                                                      : Argument::Kind::kInput,
                  slot.name + "@GRAD"},
                 slot, true));
  }
  return gradient;
}

// The first call of Input, Output, InputGrad or OutputGrad in `value`.
void ReadOrigin(const Expr* value, const Constants& constants,
                DeclaredArgument* slot) {
  for (const Call& call : CallsIn(constants.Resolve(value))) {
    StringRef side = call.name;
    const bool is_gradient = side.consume_back("Grad");
    if ((side != "Input" && side != "Output") || !slot->origin.name.empty())
      continue;
    slot->origin = {
        side == "Input" ? Argument::Kind::kInput : Argument::Kind::kOutput,
        constants.String(call.arguments[0]).value_or("")};
    slot->is_gradient = is_gradient;
  }
}

// Whether a SetAttr gives the forward operator's attribute of the same name.
bool PassesOn(const Call& setting, const Constants& constants) {
  const std::optional<Call> getting =
      AsCall(constants.Resolve(setting.arguments.back()));
  return getting && (getting->name == "GetAttr" || getting->name == "Attr") &&
         getting->arguments.size() == 1 &&
         constants.String(getting->arguments[0]) ==
             constants.String(setting.arguments[0]);
}

}  // namespace

void ReadGradMaker(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op) {
  op->has_gradient = !DerivesFrom(maker, "framework::EmptyGradOpMaker");
  if (DerivesFrom(maker, "framework::DefaultGradOpMaker")) {
    op->gradients.push_back(DefaultGradient(*op));
    return;
  }
  const CXXMethodDecl* method = FindMethod(
      maker, DerivesFrom(maker, "framework::SingleGradOpMaker") ? "Apply"
                                                                : "operator()");
  if (method == nullptr || !unit->IsUsers(*method)) return;

  const Constants constants(*method);
  GradientFacts gradient;
  std::set<std::string> types;
  bool understood = true;
  ForEachStatement(method->getBody(), [&](const Stmt& statement) {
    const std::optional<Call> call = AsCall(&statement);
    if (call && call->name == "SetAttr" && !PassesOn(*call, constants))
      gradient.computed_attributes.insert(
          constants.String(call->arguments[0]).value_or(""));
    if (!call || (call->name != "SetType" && call->name != "SetInput" &&
                  call->name != "SetOutput"))
      return;
    std::optional<std::string> name = constants.String(call->arguments[0]);
    if (call->name == "SetType") {
      const std::optional<Call> sum =
          AsCall(constants.Resolve(call->arguments[0]));
      const auto suffix = !name && sum && sum->name == "std::operator+"
                              ? constants.String(sum->arguments[1])
                              : std::nullopt;
      types.insert(suffix ? op->name + *suffix : name.value_or(""));
      return;
    }
    understood &= name.has_value();
    DeclaredArgument slot{{call->name == "SetInput" ? Argument::Kind::kInput
                                                    : Argument::Kind::kOutput,
                           name.value_or("")}};
    ReadOrigin(call->arguments[1], constants, &slot);
    slot.dispensable = constants.IsInside<IfStmt>(&statement);
    const auto same = [&slot](const DeclaredArgument& other) {
      return other.argument == slot.argument;
    };
    if (llvm::none_of(gradient.slots, same))
      gradient.slots.push_back(std::move(slot));
  });
  // A maker that builds its gradient from several operators tells nothing of
  // each.
  if (!understood || types.size() != 1) return;
  gradient.type = *types.begin();
  op->gradients.push_back(std::move(gradient));
}

}  // namespace fluid2phi
