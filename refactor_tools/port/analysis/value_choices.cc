#include "port/analysis/value_choices.h"

#include "port/analysis/value_reading.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Kind = Site::Kind;
using Statements = ArrayRef<const Stmt*>;

std::vector<const Stmt*> StatementsOf(const Stmt* arm) {
  if (const auto* block = dyn_cast<CompoundStmt>(arm))
    return {block->body_begin(), block->body_end()};
  return {arm};
}

size_t CountMentions(const Stmt* root, const VarDecl* variable) {
  return llvm::count_if(AllIn<DeclRefExpr>(root), [variable](const auto* name) {
    return name->getDecl() == variable;
  });
}

// The variable, or null for a return, and the value that the statement gives.
std::pair<const VarDecl*, const Expr*> DeliveryOf(const Stmt* statement) {
  if (const auto* exit = dyn_cast<ReturnStmt>(statement))
    return {nullptr, exit->getRetValue()};
  const Expr* expression = Strip(dyn_cast<Expr>(statement));
  const Expr* target = nullptr;
  const Expr* value = nullptr;
  if (const auto* plain = dyn_cast_or_null<BinaryOperator>(expression);
      plain != nullptr && plain->getOpcode() == BO_Assign) {
    target = plain->getLHS();
    value = plain->getRHS();
  } else if (const auto call = AsCall(expression);
             call && call->name == "operator=") {
    target = call->object;
    value = call->arguments.front();
  }
  const VarDecl* variable = NamedVariable(target);
  return {variable, variable != nullptr ? value : nullptr};
}

class ChoiceFinder {
 public:
  ChoiceFinder(const FunctionDecl& version, const ContextValues& values,
               Unit* unit)
      : version_(version),
        values_(values),
        unit_(*unit),
        file_(unit->ExpandedSpan(version.getBody()->getSourceRange()).file),
        text_(unit->TextOf(file_)) {}

  ValueChoices Run() {
    ForEachStatement(version_.getBody(), [this](const Stmt& statement) {
      if (const auto* choice = dyn_cast<ConditionalOperator>(&statement))
        ConsiderConditional(*choice);
      if (!isa<CompoundStmt>(statement)) return;
      const std::vector<const Stmt*> block = StatementsOf(&statement);
      for (size_t i = 0; i < block.size(); ++i) {
        const auto* test = dyn_cast<IfStmt>(block[i]);
        if (test == nullptr || !SourceTestedBy(test)) continue;
        AddGuards(*test, Statements(block).take_front(i));
        ConsiderChain(*test, Statements(block).take_front(i),
                      Statements(block).drop_front(i + 1));
      }
    });
    return std::move(found_);
  }

 private:
  // The statements that run if one tensor is there.
  struct Arm {
    // Null if the value is returned.
    const VarDecl* variable = nullptr;
    Reading reading;
    Range fetch;
    bool does_more = false;
    // The tensors, declared before, into which it copies.
    std::vector<const VarDecl*> scratch;
  };

  std::optional<ValueSource> SourceTestedBy(const Expr* condition) const {
    condition = Strip(condition);
    if (const auto value = values_.Of(condition);
        value && value->site.argument.kind == Argument::Kind::kInput &&
        (value->Is(Kind::kPresent) || value->Is(Kind::kPointer)))
      return ValueSource{value->site.argument, value->site.whole_list};
    const Expr* measure = nullptr;
    const char* member = "size";
    if (const auto* negation = dyn_cast<UnaryOperator>(condition);
        negation != nullptr && negation->getOpcode() == UO_LNot) {
      measure = negation->getSubExpr();
      member = "empty";
    } else if (const auto* more = dyn_cast<BinaryOperator>(condition);
               more != nullptr &&
               (more->getOpcode() == BO_GT || more->getOpcode() == BO_NE) &&
               values_.constants().Integer(more->getRHS()) == 0) {
      measure = more->getLHS();
    }
    const std::optional<Call> call = AsCall(Strip(measure));
    const auto list = call && call->object != nullptr && call->name == member
                          ? values_.Of(call->object)
                          : std::nullopt;
    if (!list || !list->Is(Kind::kList) ||
        list->site.argument.kind != Argument::Kind::kInput)
      return std::nullopt;
    return ValueSource{list->site.argument, /*list=*/true};
  }

  std::optional<ValueSource> SourceTestedBy(const IfStmt* test) const {
    return test != nullptr && test->getInit() == nullptr &&
                   test->getConditionVariable() == nullptr
               ? SourceTestedBy(test->getCond())
               : std::nullopt;
  }

  // The declaration in `before`, if nothing after it there names the variable.
  static const Stmt* UntouchedDeclaration(const VarDecl* variable,
                                          Statements before) {
    for (const Stmt* each : llvm::reverse(before)) {
      if (SoleVariableOf(each) == variable) return each;
      if (CountMentions(each, variable) > 0) break;
    }
    return nullptr;
  }

  void AddGuards(const IfStmt& test, Statements before) {
    const Argument slot = SourceTestedBy(&test)->slot;
    if (test.getElse() != nullptr)
      found_.guards.insert({RangeOf(test.getElse()), slot});
    const std::vector<const Stmt*> arm = StatementsOf(test.getThen());
    if (arm.empty()) return;
    const auto [variable, value] = DeliveryOf(arm.front());
    if (variable != nullptr && CountMentions(value, variable) == 0 &&
        !variable->getType()->isReferenceType() &&
        UntouchedDeclaration(variable, before) != nullptr &&
        AttributeIn(variable->getInit(), variable->getType()))
      found_.guards.insert({RangeOf(variable->getInit()), slot});
  }

  static bool Fits(const ValueSource& source, const ValueReader& reader,
                   const Reading& reading) {
    if (reading.kind == Reading::Kind::kFirst) return !source.list;
    return reading.kind == Reading::Kind::kAll && reading.is_index_type &&
           (source.list || !reader.asks_size());
  }

  std::optional<Arm> ReadArm(const IfStmt& test, const ValueSource& source) {
    const std::vector<const Stmt*> statements = StatementsOf(test.getThen());
    const Range whole = RangeOf(test.getThen());
    ValueReader reader(values_, source.slot, &unit_);
    for (const auto [index, statement] : llvm::enumerate(statements)) {
      if (!reader.Run(statement)) break;
      const Statements rest = Statements(statements).drop_front(index + 1);
      Arm arm{nullptr,
              reader.returned(),
              {RangeOf(statements.front()).begin, RangeOf(statement).end},
              !rest.empty()};
      bool is_needed_later = false;
      for (const auto& [variable, reading] : reader.variables()) {
        const uint32_t at = unit_.sources().getFileOffset(
            unit_.sources().getFileLoc(variable->getLocation()));
        if (whole.Contains({at, at})) {
          is_needed_later |= llvm::any_of(rest, [name = variable](auto* each) {
            return CountMentions(each, name) > 0;
          });
        } else if (DerivesFromEither(variable->getType(),
                                     "framework::Tensor")) {
          arm.scratch.push_back(variable);
        } else if (arm.variable != nullptr || reader.has_returned()) {
          return std::nullopt;
        } else {
          arm.variable = variable;
          arm.reading = reading;
        }
      }
      if (arm.variable == nullptr && !arm.reading.is_value()) continue;
      if (is_needed_later || !Fits(source, reader, arm.reading) ||
          (arm.does_more && !arm.scratch.empty()))
        break;
      return arm;
    }
    return std::nullopt;
  }

  // The attribute, if `value` is nothing but that, cast once to `type`.
  std::optional<Site> AttributeIn(const Expr* value, QualType type) {
    std::optional<Site> read;
    ForEachStatement(value, [&](const Stmt& inner) {
      const auto found =
          isa<Expr>(inner) ? values_.Of(cast<Expr>(&inner)) : std::nullopt;
      if (found && found->Is(Kind::kAttribute)) read = found->site;
    });
    using Element = AttributeType::Element;
    const auto is_integer = [](AttributeType each) {
      return each.Is(Element::kInt) || each.Is(Element::kInt64);
    };
    if (!read ||
        !(is_integer(read->type) || is_integer(read->type.Entry()) ||
          read->type.Is(Element::kFloat)) ||
        !ValueReader(values_, read->argument, &unit_).Of(value).IsCastTo(type))
      return std::nullopt;
    return read;
  }

  // Puts the folded value, as a `type`, in the place of `replaced`.
  bool AddValue(const Expr* attribute, const Expr* replaced, QualType type,
                const VarDecl* variable, ValueChoice* choice) {
    const std::optional<Site> read = AttributeIn(attribute, type);
    if (!read) return false;
    choice->attribute = read->argument;
    choice->attribute_type = read->type;
    // The spelling must serve every instantiation, so syntax alone chooses it.
    const TypeSourceInfo* written = nullptr;
    const auto* cast = dyn_cast<ExplicitCastExpr>(Strip(attribute));
    if (variable != nullptr && !choice->is_array() &&
        variable->getType()->getContainedAutoType() == nullptr) {
      written = variable->getTypeSourceInfo();
    } else if (cast != nullptr && !choice->is_array()) {
      written = cast->getTypeInfoAsWritten();
    }
    Site site{unit_.PlainRangeIn(file_, replaced->getSourceRange()),
              Kind::kValue, read->argument};
    site.type = read->type;
    if (written != nullptr)
      site.holes = {
          unit_.PlainRangeIn(file_, written->getTypeLoc().getSourceRange())};
    const bool is_spelled =
        written != nullptr
            ? !site.holes[0].empty() &&
                  unit_.ast().hasSameUnqualifiedType(written->getType(), type)
            : AttributeTypeOf(type.getUnqualifiedType(), unit_.ast()) ==
                  read->type;
    choice->sites.insert(site);
    return is_spelled && !site.range.empty();
  }

  void ConsiderConditional(const ConditionalOperator& conditional) {
    const std::optional<ValueSource> source =
        SourceTestedBy(conditional.getCond());
    if (!source || conditional.isTypeDependent()) return;
    const VarDecl* variable = nullptr;
    ForEachStatement(version_.getBody(), [&](const Stmt& each) {
      const VarDecl* declared = SoleVariableOf(&each);
      if (declared != nullptr && Strip(declared->getInit()) == &conditional)
        variable = declared;
    });
    const QualType type =
        variable != nullptr ? variable->getType() : conditional.getType();
    ValueReader reader(values_, source->slot, &unit_);
    const Reading reading = reader.Of(conditional.getTrueExpr());
    ValueChoice choice{{}, {}, {*source}};
    if (Fits(*source, reader, reading) && reading.IsCastTo(type) &&
        !type->isReferenceType() &&
        AddValue(conditional.getFalseExpr(), &conditional, type, variable,
                 &choice))
      Keep(std::move(choice));
  }

  // What runs if the test fails, without the declarations that a port drops.
  Statements Otherwise(const IfStmt& test, const Arm& arm, Statements after,
                       std::vector<const Stmt*>* storage) const {
    if (test.getElse() != nullptr) {
      after = *storage = StatementsOf(test.getElse());
    } else if (arm.variable != nullptr) {
      return {};
    }
    return after.drop_while([this](const Stmt* each) {
      const VarDecl* variable = SoleVariableOf(each);
      return variable != nullptr && values_.OfAlias(*variable).has_value();
    });
  }

  // `if (a) ... else if (b) ...`, where the attribute came before or comes
  // last.
  void ConsiderChain(const IfStmt& first, Statements before, Statements after) {
    ValueChoice choice;
    std::vector<Arm> arms;
    std::vector<const Stmt*> storage;
    Statements next;
    Range whole = RangeOf(&first);
    for (const IfStmt* test = &first; SourceTestedBy(test);) {
      const ValueSource& source =
          choice.sources.emplace_back(*SourceTestedBy(test));
      const std::optional<Arm> arm = ReadArm(*test, source);
      if (!arm || (!arms.empty() && arm->variable != arms[0].variable)) return;
      arms.push_back(*arm);
      next = Otherwise(*test, *arm, after, &storage);
      if (next.empty()) {
        if (test->getElse() != nullptr) return;
        break;
      }
      if (arm->variable != nullptr && next.size() > 1) return;
      whole.end = std::max(whole.end, RangeOf(next.back()).end);
      after = next.drop_front();
      test = dyn_cast<IfStmt>(next.front());
    }
    const VarDecl* variable = arms[0].variable;
    const QualType type =
        variable != nullptr ? variable->getType() : version_.getReturnType();
    for (const Arm& arm : arms) {
      if (!arm.reading.IsCastTo(type) ||
          !DropScratch(arm, first, before, &choice) ||
          (arm.does_more && (arms.size() > 1 || !next.empty())))
        return;
    }
    if (type->isReferenceType() || first.getBeginLoc().isMacroID()) return;

    if (!next.empty()) {
      const auto [target, value] = DeliveryOf(next.front());
      if (value == nullptr || target != variable || next.size() > 1 ||
          !AddValue(value, value, type, variable, &choice))
        return;
      const Range last = RangeOf(next.front());
      Drop({whole.begin, last.begin}, &choice);
      Drop({last.end, whole.end}, &choice);
    } else if (variable == nullptr ||
               UntouchedDeclaration(variable, before) == nullptr ||
               variable->getInitStyle() != VarDecl::CInit ||
               !AddValue(variable->getInit(), variable->getInit(), type,
                         variable, &choice)) {
      return;
    } else {
      Drop(arms[0].does_more ? arms[0].fetch : whole, &choice);
    }
    Keep(std::move(choice));
  }

  bool DropScratch(const Arm& arm, const IfStmt& test, Statements before,
                   ValueChoice* choice) const {
    return llvm::all_of(arm.scratch, [&](const VarDecl* tensor) {
      const Stmt* declaration = UntouchedDeclaration(tensor, before);
      if (declaration != nullptr) Drop(RangeOf(declaration), choice);
      return declaration != nullptr && IsDeclaredEmpty(*tensor) &&
             CountMentions(version_.getBody(), tensor) ==
                 CountMentions(&test, tensor);
    });
  }

  static void Drop(Range range, ValueChoice* choice) {
    if (!range.empty()) choice->sites.insert({range, Kind::kDropped});
  }

  // Unless an #if hides a part of it.
  void Keep(ValueChoice choice) {
    for (const Site& site : choice.sites) {
      if (llvm::any_of(text_.Tokens(site.range), [this](const Token& token) {
            return text_.Text(token) == "#";
          }))
        return;
    }
    found_.choices.insert(std::move(choice));
  }

  Range RangeOf(const Stmt* statement) const {
    return text_.WithSemicolon(
        unit_.ExpandedSpan(statement->getSourceRange()).range);
  }

  const FunctionDecl& version_;
  const ContextValues& values_;
  Unit& unit_;
  const std::string file_;
  const SourceText& text_;
  ValueChoices found_;
};

}  // namespace

ValueChoices FindValueChoices(const FunctionDecl& version,
                              const ContextValues& values, Unit* unit) {
  return ChoiceFinder(version, values, unit).Run();
}

}  // namespace fluid2phi
