#include "port/analysis/memory_flow.h"

#include "llvm/ADT/FoldingSet.h"
#include "port/analysis/memory_follower.h"
#include "port/analysis/throwing.h"

namespace fluid2phi {
namespace {

using namespace clang;

bool IsWritable(QualType parameter) {
  return (parameter->isPointerType() || parameter->isReferenceType())
             ? !parameter->getPointeeType().isConstQualified()
             : parameter->isRecordType();
}

}  // namespace

Traced MemoryFollower::Enter(const FunctionDecl& function,
                             std::vector<Traced> arguments) {
  constexpr size_t kDeepest = 10;
  constexpr int kMostCalls = 600;
  if (llvm::any_of(stack_, [&](const Activation* each) {
        return each->function == &function;
      }))
    return {};
  if (stack_.size() == kDeepest || ++calls_ > kMostCalls) {
    log_.LoseTrack();
    return {};
  }
  for (const auto [parameter, argument] :
       llvm::zip(function.parameters(), arguments))
    known_[parameter] = std::move(argument);
  Activation activation{&function, Constants(function)};
  stack_.push_back(&activation);
  const bool had_returned = has_returned_;
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* each : constructor->inits()) {
      if (!each->isMemberInitializer()) {
        Evaluate(each->getInit());
        continue;
      }
      Assign(each->getMember(),
             Passed(each->getInit(), each->getMember()->getType()));
    }
  }
  log_.Scope([&] { Walk(function.getBody()); });
  has_returned_ = had_returned;
  stack_.pop_back();
  return std::move(activation.result);
}

void MemoryFollower::Walk(const Stmt* statement) {
  if (statement == nullptr) return;
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    Evaluate(expression);
  } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
    for (const Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(each))
        known_[variable] = Passed(variable->getInit(), variable->getType());
    }
  } else if (const auto* choice = dyn_cast<IfStmt>(statement)) {
    WalkChoice(*choice);
  } else if (const auto* result = dyn_cast<ReturnStmt>(statement)) {
    Overwrite(&stack_.back()->result,
              Passed(result->getRetValue(),
                     stack_.back()->function->getReturnType()));
    has_returned_ = true;
    log_.Jump();
  } else if (isa<BreakStmt, ContinueStmt>(statement)) {
    log_.Jump();
  } else if (const auto* once = dyn_cast<DoStmt>(statement)) {
    log_.Scope([&] { WalkChildren(*once); });
  } else if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt>(statement)) {
    ++open_branches_;
    log_.Scope([&] { WalkChildren(*statement); });
    --open_branches_;
  } else {
    WalkChildren(*statement);
  }
}

void MemoryFollower::WalkChildren(const Stmt& statement) {
  for (const Stmt* child : statement.children()) Walk(child);
}

void MemoryFollower::WalkChoice(const IfStmt& choice) {
  Walk(choice.getInit());
  Walk(choice.getConditionVariableDeclStmt());
  const Traced condition = Load(choice.getCond());
  if (AlwaysRaises(condition.if_same ? choice.getElse() : choice.getThen())) {
    for (SamenessCheck check : condition.pairs) {
      check.in_every_run = open_branches_ == 0 && !has_returned_;
      check.where = SpanOf(choice);
      facts_.checks.insert(std::move(check));
    }
  }
  const auto arm = [this](const Stmt* body) {
    return [this, body] {
      if (AlwaysRaises(body)) return false;
      Walk(body);
      return true;
    };
  };
  // A program is built once, and then always run.
  const std::optional<Call> test = AsCall(Strip(choice.getCond()));
  const int opens = test && test->name == "IsRuntime" ? 0 : 1;
  open_branches_ += opens;
  log_.Branch(condition.made_of, arm(choice.getThen()), arm(choice.getElse()));
  open_branches_ -= opens;
}

Traced MemoryFollower::Evaluate(const Expr* expression) {
  expression = Strip(expression);
  if (expression == nullptr ||
      isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(expression))
    return {};
  if (const Decl* named = NamedBy(expression)) {
    const auto found = known_.find(named);
    return found != known_.end() ? found->second : Traced();
  }
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(expression))
    return Passed(cast->getSubExpr(), cast->getTypeAsWritten());
  if (const auto* entry = dyn_cast<ArraySubscriptExpr>(expression))
    return ElementOf(Moved(Evaluate(entry->getBase()), entry->getIdx()));
  if (const auto* unary = dyn_cast<UnaryOperator>(expression))
    return EvaluateUnary(*unary);
  if (const auto* binary = dyn_cast<BinaryOperator>(expression))
    return EvaluateBinary(*binary);
  if (const auto* choice = dyn_cast<ConditionalOperator>(expression))
    return EvaluateChoice(*choice);
  if (const auto* made = dyn_cast<CXXConstructExpr>(expression))
    return Construct(*made);
  if (const std::optional<Call> call = AsCall(expression))
    return EvaluateCall(*call);
  Elements made_of;
  for (const Stmt* child : expression->children()) {
    if (!isa_and_nonnull<Expr>(child)) {
      Walk(child);
      continue;
    }
    Traced part = Load(cast<Expr>(child));
    Escape(part);
    made_of.merge(part.made_of);
  }
  return ComputedFrom(std::move(made_of));
}

const Decl* MemoryFollower::NamedBy(const Expr* expression) {
  const auto* member = dyn_cast_or_null<MemberExpr>(Strip(expression));
  return member != nullptr ? static_cast<const Decl*>(member->getMemberDecl())
                           : NamedVariable(expression);
}

Traced MemoryFollower::Load(const Expr* expression) {
  Traced value = Evaluate(expression);
  return value.is_element ? Read(std::move(value), *expression) : value;
}

Traced MemoryFollower::Read(Traced place, const Expr& at) {
  if (place.IsOf(kInput)) {
    log_.ReadInput(place.slot->name, place.position);
    place.made_of.emplace(place.slot->name, place.position);
  } else if (place.slot && open_choices_of_value_ == 0) {
    log_.ReadOutput(place.slot->name, place.position, SpanOf(at));
  }
  return ComputedFrom(std::move(place.made_of));
}

Traced MemoryFollower::Passed(const Expr* expression, QualType type) {
  return type->isReferenceType() && IsWritable(type) ? Evaluate(expression)
                                                     : Load(expression);
}

Traced MemoryFollower::ElementOf(Traced pointer) {
  pointer.is_element = pointer.slot.has_value();
  return pointer;
}

Position MemoryFollower::PositionOf(const Expr* index) const {
  index = Strip(index);
  if (const auto* sum = dyn_cast<BinaryOperator>(index);
      sum != nullptr && sum->getOpcode() == BO_Add)
    return PositionOf(sum->getLHS()) + PositionOf(sum->getRHS());
  if (const auto* number = dyn_cast<IntegerLiteral>(index))
    return number->getValue().getLimitedValue();
  llvm::FoldingSetNodeID id;
  index->Profile(id, unit_.ast(), /*Canonical=*/true);
  return id.ComputeHash();
}

Traced MemoryFollower::Moved(Traced pointer, const Expr* offset) {
  Elements decided_by = Load(offset).made_of;
  pointer.position += PositionOf(offset);
  (pointer.slot ? pointer.index : pointer.made_of).merge(decided_by);
  return pointer;
}

Traced MemoryFollower::EvaluateUnary(const UnaryOperator& unary) {
  const Expr* operand = unary.getSubExpr();
  if (unary.getOpcode() == UO_Deref) {
    return unary.getType()->isArithmeticType() ? ElementOf(Evaluate(operand))
                                               : Evaluate(operand);
  }
  if (unary.getOpcode() == UO_AddrOf) {
    Traced pointer = Evaluate(operand);
    pointer.is_element = false;
    // What the pointer is then set to cannot be followed.
    if (operand->getType()->isPointerType()) Escape(pointer);
    return pointer;
  }
  if (unary.isIncrementDecrementOp()) {
    Traced target = Evaluate(operand);
    if (!target.is_element) return target;
    Store(target, Read(target, unary), unary);
    return {};
  }
  Traced value = Load(operand);
  value.slot.reset();
  value.if_same = !value.if_same;
  return value;
}

Traced MemoryFollower::EvaluateBinary(const BinaryOperator& binary) {
  const Expr* left = binary.getLHS();
  const Expr* right = binary.getRHS();
  if (binary.isAssignmentOp())
    return Update(left, right, binary.isCompoundAssignmentOp(), binary);
  if (binary.isAdditiveOp() && binary.getType()->isPointerType()) {
    if (!left->getType()->isPointerType()) std::swap(left, right);
    return Moved(Evaluate(left), right);
  }
  if (binary.isEqualityOp())
    return Compare(left, right, binary.getOpcode() == BO_EQ);
  Traced first = Load(left);
  Traced second = Load(right);
  if (binary.isCommaOp()) return second;
  first.made_of.merge(second.made_of);
  Traced result = ComputedFrom(std::move(first.made_of));
  // A check of `a == b && c` fails unless a is b, and so one of `a != b ||
  // c`.
  result.if_same = binary.getOpcode() == BO_LAnd;
  for (const Traced* each : {&first, &second}) {
    if (binary.isLogicalOp() && each->if_same == result.if_same)
      llvm::append_range(result.pairs, each->pairs);
  }
  return result;
}

Traced MemoryFollower::Compare(const Expr* left, const Expr* right,
                               bool is_equal) {
  Traced first = Load(left);
  Traced second = Load(right);
  if (first.IsOf(kOutput)) std::swap(first, second);
  if (first.IsOf(kInput) && second.IsOf(kOutput)) {
    Traced same;
    same.pairs = {{first.slot->name, second.slot->name}};
    same.if_same = is_equal;
    return same;
  }
  first.made_of.merge(second.made_of);
  Traced result = ComputedFrom(std::move(first.made_of));
  // As PADDLE_ENFORCE_EQ(a == b, true) has it.
  if (const std::optional<int64_t> constant = ConstantIn(right)) {
    result.pairs = std::move(first.pairs);
    result.if_same = first.if_same == (is_equal == (*constant != 0));
  }
  return result;
}

std::optional<int64_t> MemoryFollower::ConstantIn(
    const Expr* expression) const {
  const std::optional<Call> call = AsCall(Strip(expression));
  return stack_.back()->constants.Integer(
      call && IsTransparent(*call) ? call->arguments[0] : expression);
}

Traced MemoryFollower::EvaluateChoice(const ConditionalOperator& choice) {
  Traced condition = Load(choice.getCond());
  // As in `turn > 0 ? out[i] : 0`.
  ++open_choices_of_value_;
  Traced result = Load(choice.getTrueExpr());
  Overwrite(&result, Load(choice.getFalseExpr()));
  --open_choices_of_value_;
  if (!result.slot) result.made_of.merge(condition.made_of);
  return result;
}

Traced MemoryFollower::Update(const Expr* target, const Expr* source,
                              bool reads_target, const Expr& whole) {
  Traced value = Load(source);
  const Traced place = Evaluate(target);
  if (place.is_element) {
    if (reads_target) value.made_of.merge(Read(place, whole).made_of);
    Store(place, value, whole);
  } else if (const Decl* variable = NamedBy(target)) {
    Assign(variable, reads_target && place.slot ? Moved(place, source)
                                                : std::move(value));
  } else {
    Escape(value);
    // A shape with another size in it is no longer the input's.
    const std::optional<Call> entry = AsCall(Strip(target));
    if (const Decl* holder = entry ? NamedBy(entry->object) : nullptr)
      known_[holder].dims_of.clear();
  }
  return {};
}

void MemoryFollower::Store(const Traced& place, const Traced& value,
                           const Expr& at) {
  if (place.IsOf(kInput)) return log_.WriteInput(place.slot->name);
  log_.Store(place.slot->name, place.position, place.index, value.made_of,
             SpanOf(at));
}

void MemoryFollower::Assign(const Decl* variable, Traced value) {
  Overwrite(&known_[variable], std::move(value));
}

void MemoryFollower::Overwrite(Traced* old, Traced value) {
  value.made_of.merge(old->made_of);
  if (old->slot && !value.slot) {
    old->made_of = std::move(value.made_of);
    return;
  }
  if (old->slot && old->slot != value.slot) {
    Escape(*old);
    Escape(value);
  }
  *old = std::move(value);
}

void MemoryFollower::Escape(const Traced& value) {
  if (value.IsOf(kOutput)) log_.WriteWhole(value.slot->name);
  if (value.IsOf(kInput)) log_.ReadInput(value.slot->name, kAnyPosition);
}

Span MemoryFollower::SpanOf(const Stmt& statement) {
  return unit_.ExpandedSpan(statement.getSourceRange());
}

MemoryFacts FollowMemory(const CXXRecordDecl& record,
                         const FunctionDecl& function, Unit* unit) {
  return MemoryFollower(record, unit).Follow(function);
}

}  // namespace fluid2phi
