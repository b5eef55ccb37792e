#include "port/analysis/slot_checks.h"

namespace fluid2phi {

using namespace clang;

SlotCheck::SlotCheck(const Stmt& statement, Span macro,
                     const ContextValues& values, Unit* unit)
    : statement_(statement),
      macro_(std::move(macro)),
      values_(values),
      unit_(*unit),
      text_(unit->TextOf(macro_.file)),
      name_(unit->MacroOf(statement)),
      arguments_(text_.Arguments(text_.TokenAfter(macro_.range.begin).end,
                                 &macro_.range.end)) {}

std::vector<SlotCheck::Operand> SlotCheck::OperandsAt(Range range) const {
  std::vector<Operand> operands;
  for (const auto* each : AllIn<Expr>(&statement_)) {
    if (!(unit_.PlainRangeIn(macro_.file, each->getSourceRange()) == range))
      continue;
    if (const std::optional<ContextValue> value = values_.Of(each))
      operands.emplace_back(each, *value);
  }
  return operands;
}

std::string SlotCheck::ErrorClass() const {
  for (const Token& token :
       text_.Tokens({arguments_[0].end, macro_.range.end})) {
    if (text_.Text(token) == "errors" &&
        text_.WordAfter(token.range.end) == "::")
      return StrCat(
          "errors::",
          std::string(text_.WordAfter(text_.TokenAfter(token.range.end).end)));
  }
  return "ErrorSummary";
}

std::vector<Site> SlotCheck::PresenceSites() const {
  using Kind = Site::Kind;
  if (arguments_.empty()) return {};
  Range condition = arguments_[0];
  if (name_ == "PADDLE_ENFORCE_EQ" || name_ == "PADDLE_ENFORCE_NE") {
    const std::string_view constant =
        name_.ends_with("EQ") ? "true" : "nullptr";
    const bool comes_first = text_.Text(arguments_[0]) == constant;
    if (!comes_first && text_.Text(arguments_[1]) != constant) return {};
    condition = arguments_[comes_first ? 1 : 0];
  } else if (!llvm::is_contained({"PADDLE_ENFORCE", "PADDLE_ENFORCE_NOT_NULL",
                                  "OP_INOUT_CHECK"},
                                 name_)) {
    return {};
  }
  std::vector<Site> sites;
  for (const auto& [operand, value] : OperandsAt(condition)) {
    const bool wants_dense =
        value.Is(Kind::kHolds) && value.site.tested == TensorClass::kDense;
    if (wants_dense || value.Is(Kind::kPresent) || value.Is(Kind::kPointer) ||
        value.step == ContextValue::Step::kVariable)
      sites.push_back({text_.WithSemicolon(macro_.range),
                       wants_dense ? Kind::kDenseCheck : Kind::kPresenceCheck,
                       value.site.argument,
                       {},
                       wants_dense ? ErrorClass() : ""});
  }
  return sites;
}

std::optional<Site> SlotCheck::SameTensorSite(
    llvm::DenseSet<const Stmt*>* covered) const {
  if (name_ != "PADDLE_ENFORCE_EQ" || arguments_.size() < 2)
    return std::nullopt;
  std::map<Argument::Kind, Argument> slots;
  std::vector<const Stmt*> names;
  for (const Range argument : {arguments_[0], arguments_[1]}) {
    for (const auto& [operand, value] : OperandsAt(argument)) {
      if (value.step != ContextValue::Step::kName) continue;
      slots[value.site.argument.kind] = value.site.argument;
      names.push_back(operand);
    }
  }
  if (slots.size() != 2) return std::nullopt;
  covered->insert(names.begin(), names.end());
  return Site{{arguments_[0].begin, arguments_[1].end},
              Site::Kind::kSameTensor,
              slots[Argument::Kind::kOutput],
              slots[Argument::Kind::kInput]};
}

}  // namespace fluid2phi
