#include "port/analysis/value_reading.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Read = Reading::Kind;

const Type* NumberTypeOf(QualType type) {
  type = type.getNonReferenceType();
  if (IsStdVector(type)) type = ElementOfVector(type);
  return type.getCanonicalType().getTypePtr();
}

Reading NumbersOf(Read kind, QualType type, const ASTContext& ast) {
  const Type* element = NumberTypeOf(type);
  const std::string name = DataTypeName(QualType(element, 0), ast);
  return {kind, element, {}, name == "int32" || name == "int64"};
}

// Changes the kind of `reading` to `to` if it is `from`.
Reading Turn(Reading reading, Read from, Read to) {
  reading.kind = reading.kind == from ? to : Read::kUnknown;
  return reading;
}

Reading EitherOf(Reading one, const Reading& other) {
  if (one.kind != other.kind) return {};
  if (one.element != other.element) one.element = nullptr;
  one.conversions.insert(other.conversions.begin(), other.conversions.end());
  one.is_index_type &= other.is_index_type;
  return one;
}

bool IsLiteralZero(const Expr* expression) {
  const auto* literal =
      expression != nullptr
          ? dyn_cast<IntegerLiteral>(expression->IgnoreParenCasts())
          : nullptr;
  return literal != nullptr && literal->getValue() == 0;
}

std::vector<const Expr*> WrittenArguments(const CXXConstructExpr& made) {
  std::vector<const Expr*> arguments;
  llvm::copy_if(made.arguments(), std::back_inserter(arguments),
                [](const Expr* each) { return !isa<CXXDefaultArgExpr>(each); });
  return arguments;
}

const VarDecl* VariableAddressedBy(const Expr* expression) {
  const auto* address = dyn_cast<UnaryOperator>(Strip(expression));
  return address != nullptr && address->getOpcode() == UO_AddrOf
             ? NamedVariable(address->getSubExpr())
             : nullptr;
}

}  // namespace

bool IsDeclaredEmpty(const VarDecl& variable) {
  const auto* made =
      dyn_cast_or_null<CXXConstructExpr>(Strip(variable.getInit()));
  return variable.hasLocalStorage() && made != nullptr &&
         WrittenArguments(*made).empty() &&
         (IsStdVector(variable.getType()) ||
          DerivesFromEither(variable.getType(), "framework::Tensor"));
}

Reading Reading::As(QualType type) const {
  Reading converted = *this;
  if (is_value() && NumberTypeOf(type) != element)
    converted.conversions.insert(NumberTypeOf(type));
  return converted;
}

bool Reading::IsCastTo(QualType type) const {
  return is_value() && IsStdVector(type) == (kind == Kind::kAll) &&
         conversions.size() == conversions.count(NumberTypeOf(type));
}

Reading ValueReader::Of(const Expr* expression) {
  if (expression == nullptr || expression->isTypeDependent()) return {};
  return OfStripped(*Strip(expression)).As(expression->getType());
}

Reading ValueReader::OfStripped(const Expr& expression) {
  if (const auto known = way_.variables.find(NamedVariable(&expression));
      known != way_.variables.end())
    return known->second;
  if (const std::optional<ContextValue> value = values_.Of(&expression)) {
    if (value->site.argument != source_ || value->site.rows) return {};
    if (value->Is(Site::Kind::kAttribute))
      return NumbersOf(
          IsStdVector(expression.getType()) ? Read::kAll : Read::kFirst,
          expression.getType(), unit_.ast());
    return {value->Is(Site::Kind::kList) ? Read::kList
            : value->Is(Site::Kind::kPointer) ||
                    value->Is(Site::Kind::kReference)
                ? Read::kTensor
                : Read::kUnknown};
  }
  if (const auto* conversion = dyn_cast<ExplicitCastExpr>(&expression)) {
    const Reading inner = Of(conversion->getSubExpr());
    return inner.is_value() && !conversion->isGLValue()
               ? inner.As(expression.getType())
               : Reading();
  }
  if (const auto* made = dyn_cast<CXXConstructExpr>(&expression)) {
    const std::vector<const Expr*> arguments = WrittenArguments(*made);
    if (arguments.empty()) return {};
    const Reading first = Of(arguments[0]);
    const QualType type = made->getType();
    if (arguments.size() == 2 && IsStdVector(type) &&
        Of(arguments[1]).kind == Read::kEnd)
      return Turn(first, Read::kBegin, Read::kAll).As(type);
    const bool converts =
        arguments.size() == 1 &&
        (IsStdVector(type) ? first.kind == Read::kAll
                           : first.kind == Read::kFirst &&
                                 !DataTypeName(type, unit_.ast()).empty());
    return converts ? first.As(type) : Reading();
  }
  if (const auto* unary = dyn_cast<UnaryOperator>(&expression)) {
    Reading operand = Of(unary->getSubExpr());
    const bool follows = unary->getOpcode() == UO_Deref;
    if (operand.kind == Read::kTensor &&
        (follows || unary->getOpcode() == UO_AddrOf))
      return operand;
    return follows ? Turn(operand, Read::kBegin, Read::kFirst) : Reading();
  }
  if (const auto* entry = dyn_cast<ArraySubscriptExpr>(&expression))
    return IsLiteralZero(entry->getIdx())
               ? Turn(Of(entry->getBase()), Read::kBegin, Read::kFirst)
               : Reading();
  if (const auto* sum = dyn_cast<BinaryOperator>(&expression))
    return sum->getOpcode() == BO_Add && Of(sum->getRHS()).kind == Read::kCount
               ? Turn(Of(sum->getLHS()), Read::kBegin, Read::kEnd)
               : Reading();
  const std::optional<Call> call = AsCall(&expression);
  if (!call) return {};
  return call->object != nullptr ? OfMember(*call) : OfHelper(*call);
}

Reading ValueReader::OfMember(const Call& call) {
  const Reading object = Of(call.object);
  const QualType type = call.expression->getType();
  if (isa_and_nonnull<CXXConversionDecl>(call.expression->getDirectCallee()))
    return Turn(object, Read::kFirst, Read::kFirst).As(type);
  if (call.name == "numel") return Turn(object, Read::kTensor, Read::kCount);
  if (object.kind == Read::kTensor && call.name == "data" &&
      type->isPointerType())
    return NumbersOf(Read::kBegin, type->getPointeeType(), unit_.ast());
  const bool is_entry = call.name == "operator[]" || call.name == "at";
  if (is_entry && Of(call.arguments[0]).kind == Read::kIndex)
    return Turn(object, Read::kList, Read::kTensor);
  if (call.name == "front" || (is_entry && IsLiteralZero(call.arguments[0])))
    return Turn(object, Read::kAll, Read::kFirst);
  return {};
}

Reading ValueReader::OfHelper(const Call& call) {
  constexpr int kMostDepth = 4;
  const FunctionDecl* callee = call.expression->getDirectCallee();
  callee = callee != nullptr ? callee->getDefinition() : nullptr;
  if (callee == nullptr || depth_ == kMostDepth || !unit_.IsUsers(*callee) ||
      callee->getNumParams() != call.arguments.size())
    return {};
  ValueReader inside(values_, source_, &unit_);
  inside.depth_ = depth_ + 1;
  for (const auto [parameter, argument] :
       llvm::zip(callee->parameters(), call.arguments)) {
    const Read kind = Of(argument).kind;
    if (kind != Read::kTensor && kind != Read::kList) return {};
    inside.way_.variables[parameter] = {kind};
  }
  if (!inside.Run(callee->getBody())) return {};
  asks_size_ |= inside.asks_size_;
  return inside.returned();
}

bool ValueReader::Run(const Stmt* statement) {
  if (statement == nullptr || way_.has_ended || isa<NullStmt>(statement))
    return true;
  if (const StringRef macro = unit_.MacroOf(*statement); !macro.empty()) {
    way_.has_ended = macro == "PADDLE_THROW";
    return way_.has_ended ||
           (macro.starts_with("PADDLE_ENFORCE") && OnlyDescribes(statement));
  }
  if (const auto* block = dyn_cast<CompoundStmt>(statement))
    return llvm::all_of(block->body(),
                        [this](const Stmt* each) { return Run(each); });
  if (const auto* declarations = dyn_cast<DeclStmt>(statement))
    return llvm::all_of(declarations->decls(), [this](const Decl* each) {
      return isa<VarDecl>(each) && Declare(*cast<VarDecl>(each));
    });
  if (const auto* choice = dyn_cast<IfStmt>(statement))
    return RunBranches(*choice);
  if (const auto* loop = dyn_cast<ForStmt>(statement)) return RunLoop(*loop);
  if (const auto* loop = dyn_cast<CXXForRangeStmt>(statement))
    return loop->getInit() == nullptr &&
           Of(loop->getRangeInit()).kind == Read::kList &&
           RunForEach(*loop->getLoopVariable(), Read::kTensor, loop->getBody());
  if (const auto* exit = dyn_cast<ReturnStmt>(statement)) {
    const Reading result = Of(exit->getRetValue());
    returned_ = returned_ ? EitherOf(*returned_, result) : result;
    way_.has_ended = true;
    return result.is_value();
  }
  return isa<Expr>(statement) && RunExpression(*Strip(cast<Expr>(statement)));
}

bool ValueReader::Declare(const VarDecl& variable) {
  if (!variable.hasLocalStorage()) return false;
  if (IsDeclaredEmpty(variable))
    return Set(&variable, {IsStdVector(variable.getType()) ? Read::kNoNumbers
                                                           : Read::kScratch});
  if (!variable.hasInit() || IsLiteralZero(variable.getInit())) {
    way_.variables[&variable] = {};
    return !variable.getType()->isRecordType();
  }
  const Reading initial = Of(variable.getInit());
  // A reference to a value would change with it.
  if (variable.getType()->isReferenceType() && initial.kind != Read::kTensor &&
      initial.kind != Read::kList)
    return false;
  return Set(&variable, initial);
}

bool ValueReader::Set(const VarDecl* variable, const Reading& reading) {
  if (variable == nullptr || !variable->hasLocalStorage()) return false;
  way_.variables[variable] = reading.As(variable->getType());
  return reading.kind != Read::kUnknown;
}

bool ValueReader::RunExpression(const Expr& expression) {
  const auto assign = [this](const Expr* target, const Reading& reading) {
    const VarDecl* variable = NamedVariable(target);
    return variable != nullptr && !variable->getType()->isReferenceType() &&
           Set(variable, reading);
  };
  if (const auto* assignment = dyn_cast<BinaryOperator>(&expression))
    return assignment->getOpcode() == BO_Assign &&
           assign(assignment->getLHS(), Of(assignment->getRHS()));
  const std::optional<Call> call = AsCall(&expression);
  if (!call || call->arguments.empty()) return false;
  const Reading first = Of(call->arguments.front());
  if (call->name == "operator=") return assign(call->object, first);
  if (call->name == "push_back" || call->name == "emplace_back")
    return call->arguments.size() == 1 &&
           Of(call->object).kind == Read::kNoNumbers &&
           assign(call->object, Turn(first.As(call->object->getType()),
                                     Read::kFirst, Read::kOneEach));

  const VarDecl* target = VariableAddressedBy(call->arguments.back());
  if (first.kind != Read::kTensor || target == nullptr) return false;
  if (call->name == "paddle::framework::TensorToVector")
    return !target->getType()->isReferenceType() &&
           Set(target, NumbersOf(Read::kAll, target->getType(), unit_.ast()));
  return (call->name == "paddle::framework::TensorCopySync" ||
          call->name == "paddle::framework::TensorCopy") &&
         IsDeclaredEmpty(*target) && Set(target, first);
}

bool ValueReader::RunBranches(const IfStmt& choice) {
  if (choice.getInit() != nullptr || choice.getConditionVariable() != nullptr ||
      !OnlyDescribes(choice.getCond()))
    return false;
  const Way before = way_;
  if (!Run(choice.getThen())) return false;
  Way taken = std::exchange(way_, before);
  if (!Run(choice.getElse())) return false;
  if (way_.has_ended) {
    way_ = std::move(taken);
  } else if (!taken.has_ended) {
    for (const auto& entry : taken.variables)
      way_.variables.try_emplace(entry.first);
    for (auto& [variable, reading] : way_.variables)
      reading = EitherOf(reading, taken.variables[variable]);
  }
  return true;
}

// `for (i = 0; i < list.size(); ++i)`.
bool ValueReader::RunLoop(const ForStmt& loop) {
  const auto* start = dyn_cast_or_null<DeclStmt>(loop.getInit());
  const auto* test = dyn_cast_or_null<BinaryOperator>(Strip(loop.getCond()));
  const auto* step = dyn_cast_or_null<UnaryOperator>(loop.getInc());
  if (start == nullptr || !start->isSingleDecl() || test == nullptr ||
      step == nullptr || !step->isIncrementOp() || test->getOpcode() != BO_LT)
    return false;
  const VarDecl* index = NamedVariable(step->getSubExpr());
  const std::optional<Call> size = AsCall(Strip(test->getRHS()));
  return index == start->getSingleDecl() && IsLiteralZero(index->getInit()) &&
         NamedVariable(test->getLHS()) == index && size &&
         size->name == "size" && Of(size->object).kind == Read::kList &&
         RunForEach(*index, Read::kIndex, loop.getBody());
}

bool ValueReader::RunForEach(const VarDecl& variable, Read kind,
                             const Stmt* body) {
  // The body may only append: all else that it sets must be its own.
  ValueReader turn(*this);
  turn.returned_.reset();
  turn.way_.variables[&variable] = {kind};
  if (!turn.Run(body) || turn.has_returned() || turn.way_.has_ended)
    return false;
  for (const auto& [each, reading] : turn.way_.variables) {
    const auto known = way_.variables.find(each);
    if (known == way_.variables.end()) {
      if (unit_.sources().isBeforeInTranslationUnit(each->getLocation(),
                                                    variable.getLocation()))
        return false;
    } else if (known->second.kind == Read::kNoNumbers) {
      known->second = Turn(reading, Read::kOneEach, Read::kAll);
    } else if (known->second.kind != Read::kList) {
      known->second = {};
    }
  }
  return true;
}

bool ValueReader::OnlyDescribes(const Stmt* statement) {
  if (statement == nullptr) return true;
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    const std::optional<ContextValue> value = values_.Of(expression);
    if (value && value->Is(Site::Kind::kPlace)) return true;
  }
  if (const std::optional<Call> call = AsCall(statement)) {
    if (call->object != nullptr && Of(call->object).kind == Read::kTensor) {
      const bool is_size = call->name == "numel" || call->name == "dims";
      asks_size_ |= is_size;
      return is_size || call->name == "place" || call->name == "type" ||
             call->name == "dtype";
    }
    const FunctionDecl* callee = call->expression->getDirectCallee();
    if (callee == nullptr || unit_.IsUsers(*callee)) return false;
  }
  // A size that is compared with more than 1 is not that of a single number.
  if (const auto* literal = dyn_cast<IntegerLiteral>(statement))
    return literal->getValue().ule(1) ||
           !unit_.IsWrittenByUser(literal->getLocation());
  if (const auto* name = dyn_cast<DeclRefExpr>(statement)) {
    const auto* variable = dyn_cast<VarDecl>(name->getDecl());
    return variable == nullptr ||
           !unit_.IsWrittenByUser(variable->getLocation());
  }
  return !isa<CXXThisExpr>(statement) &&
         llvm::all_of(statement->children(), [this](const Stmt* child) {
           return OnlyDescribes(child);
         });
}

}  // namespace fluid2phi
