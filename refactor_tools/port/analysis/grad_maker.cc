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

// Whether the value is one whole slot of the forward operator, or its gradient.
bool IsWholeSlot(const Expr* value, const Constants& constants) {
  const std::optional<Call> call = AsCall(constants.Resolve(value));
  return call &&
         llvm::is_contained({"Input", "Output", "InputGrad", "OutputGrad"},
                            call->name);
}

// Whether the statement runs always, or whenever some slot is there.
bool DependsOnPresenceAlone(const Stmt& statement, const Constants& constants) {
  const auto asks_more = [](const Stmt& part) {
    const std::optional<Call> call = AsCall(&part);
    return NamedVariable(dyn_cast<Expr>(&part)) != nullptr ||
           (call && StringRef(call->name).contains("Attr"));
  };
  for (const Stmt* each = &statement; each != nullptr;
       each = constants.parents().getParent(each)) {
    const auto* branch = dyn_cast<IfStmt>(each);
    if (branch != nullptr ? ContainsStatement(branch->getCond(), asks_more)
                          : !isa<Expr, CompoundStmt>(each))
      return false;
  }
  return true;
}

std::optional<std::string> TypeSetBy(const Expr* value, const OperatorFacts& op,
                                     const Constants& constants) {
  if (std::optional<std::string> name = constants.String(value)) return name;
  const std::optional<Call> sum = AsCall(constants.Resolve(value));
  const auto suffix = sum && sum->name == "std::operator+"
                          ? constants.String(sum->arguments[1])
                          : std::nullopt;
  return suffix ? std::optional(op.name + *suffix) : std::nullopt;
}

// Also in the maker's helpers. Returns whether one of those sets anything.
bool ReadMadeTypes(const CXXMethodDecl& method, Unit* unit, OperatorFacts* op) {
  bool helper_sets = false;
  ForEachCallee(
      method, [unit](const FunctionDecl& each) { return unit->IsUsers(each); },
      [&](const FunctionDecl& function) {
        const Constants constants(function);
        const auto add = [&](const Expr* type) {
          if (const auto name = TypeSetBy(type, *op, constants))
            op->made_types.insert(*name);
        };
        for (const Call& call : CallsIn(function.getBody())) {
          if (call.name == "SetType") add(call.arguments[0]);
          helper_sets |= &function != &method &&
                         llvm::is_contained(
                             {"SetInput", "SetOutput", "SetAttr"}, call.name);
        }
        for (const auto* made : AllIn<CXXConstructExpr>(function.getBody())) {
          if (IsClass(made->getType(), "framework::OpDesc") &&
              made->getNumArgs() > 1)
            add(made->getArg(0));
        }
      });
  return helper_sets;
}

}  // namespace

void ReadGradMaker(const CXXRecordDecl& maker, Unit* unit, OperatorFacts* op) {
  op->has_gradient = !DerivesFrom(maker, "framework::EmptyGradOpMaker");
  if (DerivesFrom(maker, "framework::DefaultGradOpMaker")) {
    op->gradients.push_back(DefaultGradient(*op));
    op->made_types = {op->gradients.back().type};
    return;
  }
  const CXXMethodDecl* method = FindMethod(
      maker, DerivesFrom(maker, "framework::SingleGradOpMaker") ? "Apply"
                                                                : "operator()");
  if (method == nullptr || !unit->IsUsers(*method)) return;

  const Constants constants(*method);
  GradientFacts gradient;
  gradient.only_passes_on = !ReadMadeTypes(*method, unit, op);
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
    if (call->name == "SetType") {
      gradient.only_passes_on &= types.empty();
      types.insert(TypeSetBy(call->arguments[0], *op, constants).value_or(""));
      return;
    }
    const std::optional<std::string> name =
        constants.String(call->arguments[0]);
    understood &= name.has_value();
    DeclaredArgument slot{{call->name == "SetInput" ? Argument::Kind::kInput
                                                    : Argument::Kind::kOutput,
                           name.value_or("")}};
    ReadOrigin(call->arguments[1], constants, &slot);
    slot.dispensable = constants.IsInside<IfStmt>(&statement);
    const bool is_output = call->name == "SetOutput";
    const auto earlier =
        llvm::find_if(gradient.slots, [&slot](const DeclaredArgument& other) {
          return other.argument == slot.argument;
        });
    // An input that the maker may leave out does no harm.
    gradient.only_passes_on &=
        IsWholeSlot(call->arguments[1], constants) &&
        !slot.origin.name.empty() &&
        is_output ==
            (slot.is_gradient && slot.origin.kind == Argument::Kind::kInput) &&
        (!is_output || DependsOnPresenceAlone(statement, constants)) &&
        (earlier == gradient.slots.end() ||
         (earlier->origin == slot.origin &&
          earlier->is_gradient == slot.is_gradient));
    if (earlier == gradient.slots.end())
      gradient.slots.push_back(std::move(slot));
  });
  // A maker that builds its gradient from several operators tells nothing of
  // each.
  if (!understood || types.size() != 1) return;
  gradient.type = *types.begin();
  op->gradients.push_back(std::move(gradient));
}

}  // namespace fluid2phi
