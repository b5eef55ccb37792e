#include "parse/memory_flow.h"

#include "llvm/ADT/FoldingSet.h"
#include "parse/ast_queries.h"
#include "parse/store_log.h"
#include "parse/throwing.h"

namespace fluid2phi {
namespace {

using namespace clang;

// What is known of an expression's value.
struct Traced {
  // The slot whose name, variable, tensor, view or memory it is.
  std::optional<Argument> slot;
  // Of a pointer or an element: where in that memory, and what decided that.
  Position position = 0;
  Elements index;
  bool is_element = false;
  // Of a number or an Eigen expression: what it was computed from.
  Elements made_of;
  // Of a shape: the input that has it.
  std::string dims_of;
  // Of a condition: it equals `if_same` just when these pairs are each one.
  std::vector<SamenessCheck> pairs;
  bool if_same = true;

  bool IsOf(Argument::Kind kind) const { return slot && slot->kind == kind; }
};

Traced ComputedFrom(Elements elements) {
  Traced result;
  result.made_of = std::move(elements);
  return result;
}

bool IsEigenType(QualType type) {
  const CXXRecordDecl* record =
      type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  return record != nullptr &&
         llvm::StringRef(QualifiedName(*record)).starts_with("Eigen::");
}

// Whether a value of this type can stand for a tensor or its memory.
bool CanReferToSlot(QualType type) {
  return type->isPointerType() || IsEigenType(type) ||
         DerivesFromEither(type, "framework::Tensor") ||
         IsEitherClass(type, "framework::SelectedRows") ||
         IsClass(type, "framework::Variable");
}

bool IsWritable(QualType parameter) {
  return (parameter->isPointerType() || parameter->isReferenceType())
             ? !parameter->getPointeeType().isConstQualified()
             : parameter->isRecordType();
}

class MemoryFollower {
 public:
  MemoryFollower(const CXXRecordDecl& record, Unit* unit)
      : record_(record), unit_(*unit) {}

  MemoryFacts Follow(const FunctionDecl& function) {
    Enter(function, {});
    log_.Conclude(&facts_);
    return std::move(facts_);
  }

 private:
  static constexpr auto kInput = Argument::Kind::kInput;
  static constexpr auto kOutput = Argument::Kind::kOutput;

  struct Activation {
    const FunctionDecl* function;
    Constants constants;
    Traced result;
  };

  Traced Enter(const FunctionDecl& function, std::vector<Traced> arguments) {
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

  void Walk(const Stmt* statement) {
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
    } else if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt>(
                   statement)) {
      ++open_branches_;
      log_.Scope([&] { WalkChildren(*statement); });
      --open_branches_;
    } else {
      WalkChildren(*statement);
    }
  }

  void WalkChildren(const Stmt& statement) {
    for (const Stmt* child : statement.children()) Walk(child);
  }

  void WalkChoice(const IfStmt& choice) {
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
    log_.Branch(condition.made_of, arm(choice.getThen()),
                arm(choice.getElse()));
    open_branches_ -= opens;
  }

  // An element is not read yet.
  Traced Evaluate(const Expr* expression) {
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

  // A variable, or a member: all objects of a class count as one.
  static const Decl* NamedBy(const Expr* expression) {
    const auto* member = dyn_cast_or_null<MemberExpr>(Strip(expression));
    return member != nullptr ? static_cast<const Decl*>(member->getMemberDecl())
                             : NamedVariable(expression);
  }

  Traced Load(const Expr* expression) {
    Traced value = Evaluate(expression);
    return value.is_element ? Read(std::move(value), *expression) : value;
  }

  Traced Read(Traced place, const Expr& at) {
    if (place.IsOf(kInput)) {
      log_.ReadInput(place.slot->name, place.position);
      place.made_of.emplace(place.slot->name, place.position);
    } else if (place.slot && open_choices_of_value_ == 0) {
      log_.ReadOutput(place.slot->name, place.position, SpanOf(at));
    }
    return ComputedFrom(std::move(place.made_of));
  }

  // As a variable or a parameter of that type gets it.
  Traced Passed(const Expr* expression, QualType type) {
    return type->isReferenceType() && IsWritable(type) ? Evaluate(expression)
                                                       : Load(expression);
  }

  static Traced ElementOf(Traced pointer) {
    pointer.is_element = pointer.slot.has_value();
    return pointer;
  }

  // The sum of its terms, so that `(p + a)[b]` is `p[b + a]`.
  Position PositionOf(const Expr* index) const {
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

  Traced Moved(Traced pointer, const Expr* offset) {
    Elements decided_by = Load(offset).made_of;
    pointer.position += PositionOf(offset);
    (pointer.slot ? pointer.index : pointer.made_of).merge(decided_by);
    return pointer;
  }

  Traced EvaluateUnary(const UnaryOperator& unary) {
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

  Traced EvaluateBinary(const BinaryOperator& binary) {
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

  Traced Compare(const Expr* left, const Expr* right, bool is_equal) {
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

  std::optional<int64_t> ConstantIn(const Expr* expression) const {
    const std::optional<Call> call = AsCall(Strip(expression));
    return stack_.back()->constants.Integer(
        call && IsTransparent(*call) ? call->arguments[0] : expression);
  }

  Traced EvaluateChoice(const ConditionalOperator& choice) {
    Traced condition = Load(choice.getCond());
    // As in `turn > 0 ? out[i] : 0`.
    ++open_choices_of_value_;
    Traced result = Load(choice.getTrueExpr());
    Overwrite(&result, Load(choice.getFalseExpr()));
    --open_choices_of_value_;
    if (!result.slot) result.made_of.merge(condition.made_of);
    return result;
  }

  Traced Update(const Expr* target, const Expr* source, bool reads_target,
                const Expr& whole) {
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

  void Store(const Traced& place, const Traced& value, const Expr& at) {
    if (place.IsOf(kInput)) return log_.WriteInput(place.slot->name);
    log_.Store(place.slot->name, place.position, place.index, value.made_of,
               SpanOf(at));
  }

  void Assign(const Decl* variable, Traced value) {
    Overwrite(&known_[variable], std::move(value));
  }

  // The old value may still hold, as after a branch.
  void Overwrite(Traced* old, Traced value) {
    value.made_of.merge(old->made_of);
    if (old->slot && !value.slot) {
      old->made_of = std::move(value.made_of);
      return;
    }
    if (old->slot && !(old->slot == value.slot)) {
      Escape(*old);
      Escape(value);
    }
    *old = std::move(value);
  }

  // For memory that goes where it cannot be followed.
  void Escape(const Traced& value) {
    if (value.IsOf(kOutput)) log_.WriteWhole(value.slot->name);
    if (value.IsOf(kInput)) log_.ReadInput(value.slot->name, kAnyPosition);
  }

  const FunctionDecl* UsersDefinitionOf(const FunctionDecl* callee) {
    return callee != nullptr && unit_.OriginOf(*callee) == Origin::kUser
               ? callee->getDefinition()
               : nullptr;
  }

  std::vector<Traced> Arguments(const FunctionDecl& callee,
                                llvm::ArrayRef<const Expr*> arguments) {
    std::vector<Traced> values;
    for (const auto [index, argument] : llvm::enumerate(arguments)) {
      values.push_back(
          index < callee.getNumParams()
              ? Passed(argument, callee.getParamDecl(index)->getType())
              : Load(argument));
    }
    return values;
  }

  Traced Construct(const CXXConstructExpr& made) {
    const CXXConstructorDecl& constructor = *made.getConstructor();
    const std::vector<const Expr*> arguments(made.arg_begin(), made.arg_end());
    if (constructor.isCopyOrMoveConstructor()) return Load(arguments[0]);
    const FunctionDecl* definition = UsersDefinitionOf(&constructor);
    if (definition == nullptr)
      return CallUnseen(constructor, arguments, made.getType());
    std::vector<Traced> values = Arguments(constructor, arguments);
    if (StoredContext(constructor) != nullptr ||
        llvm::any_of(values, [](const Traced& each) { return each.slot; }) ||
        llvm::any_of(arguments,
                     [this](const Expr* each) { return HolderIn(each); })) {
      holders_.insert(constructor.getParent());
      Enter(*definition, std::move(values));
    }
    return {};
  }

  static bool IsTransparent(const Call& call) {
    return call.name == "__builtin_expect" ||
           call.name == "fluid2phi::internal::ComparableWith";
  }

  Traced EvaluateCall(const Call& call) {
    const FunctionDecl* callee = call.expression->getDirectCallee();
    if (callee == nullptr) {
      log_.LoseTrack();
      return {};
    }
    if (IsTransparent(call)) return Load(call.arguments[0]);
    if (call.object != nullptr &&
        (IsClass(call.object->getType(), "framework::ExecutionContext") ||
         IsClass(call.object->getType(), "framework::InferShapeContext")))
      return CallContext(call);
    if (const auto* method = dyn_cast<CXXMethodDecl>(callee);
        method != nullptr && method->isVirtual() &&
        unit_.OriginOf(*method) == Origin::kUser) {
      const auto* access = dyn_cast<MemberExpr>(call.expression->getCallee());
      if (access == nullptr || !isa<CXXThisExpr>(Strip(call.object))) {
        log_.LoseTrack();
      } else if (const CXXMethodDecl* own =
                     method->getCorrespondingMethodInClass(&record_);
                 own != nullptr && !access->hasQualifier()) {
        callee = own;
      }
    }
    if (const FunctionDecl* definition = UsersDefinitionOf(callee))
      return CallUsers(call, *definition);
    if (callee->getOverloadedOperator() == OO_EqualEqual ||
        callee->getOverloadedOperator() == OO_ExclaimEqual)
      return Compare(call.expression->getArg(0), call.expression->getArg(1),
                     callee->getOverloadedOperator() == OO_EqualEqual);
    return call.object != nullptr ? CallMember(call, *callee)
                                  : CallUnseen(*callee, call.arguments,
                                               call.expression->getType());
  }

  Traced CallUsers(const Call& call, const FunctionDecl& definition) {
    Evaluate(call.object);
    std::vector<Traced> arguments = Arguments(definition, call.arguments);
    const auto* method = dyn_cast<CXXMethodDecl>(&definition);
    const bool may_reach_slot =
        ContextParameter(definition) != nullptr ||
        (method != nullptr && MayHoldSlot(*method->getParent())) ||
        llvm::any_of(arguments,
                     [](const Traced& each) {
                       return each.slot || !each.dims_of.empty();
                     }) ||
        llvm::any_of(call.arguments, [this](const Expr* each) {
          return HolderIn(each) != nullptr;
        });
    if (may_reach_slot) return Enter(definition, std::move(arguments));
    Elements made_of;
    for (Traced& each : arguments) made_of.merge(each.made_of);
    return ComputedFrom(std::move(made_of));
  }

  bool MayHoldSlot(const CXXRecordDecl& record) const {
    return record.isLambda() || holders_.contains(&record) ||
           llvm::any_of(record.fields(), [this](const FieldDecl* field) {
             const auto found = known_.find(field);
             return found != known_.end() && found->second.slot;
           });
  }

  // The class of a functor or a lambda that may hold a slot, or null.
  const CXXRecordDecl* HolderIn(const Expr* argument) const {
    const QualType type = argument->getType();
    const CXXRecordDecl* record = type->isPointerType()
                                      ? type->getPointeeCXXRecordDecl()
                                      : type->getAsCXXRecordDecl();
    return record != nullptr && record->hasDefinition() && MayHoldSlot(*record)
               ? record
               : nullptr;
  }

  Traced CallContext(const Call& call) {
    const Constants& constants = stack_.back()->constants;
    const llvm::StringRef member = call.name;
    const bool is_output = member.contains("Output");
    if (call.arguments.empty() ||
        !(is_output || member.contains("Input") || member == "ShareDim"))
      return {};
    const std::optional<std::string> name = constants.String(call.arguments[0]);
    if (!name) {
      if (is_output) log_.LoseTrack();
      return {};
    }
    Traced result;
    if (member == "GetInputDim") {
      result.dims_of = *name;
    } else if (member == "SetOutputDim") {
      facts_.shaped_like[*name].insert(Load(call.arguments[1]).dims_of);
    } else if (member == "ShareDim") {
      facts_.shaped_like[constants.String(call.arguments[1]).value_or("")]
          .insert(*name);
    } else if (!call.expression->getType()->isArithmeticType()) {
      result.slot = {is_output ? kOutput : kInput, *name};
    }
    return result;
  }

  // Of a class of the runtime, of Eigen or of the standard library.
  Traced CallMember(const Call& call, const FunctionDecl& callee) {
    const auto* operation = dyn_cast<CXXOperatorCallExpr>(call.expression);
    if (operation != nullptr && operation->isAssignmentOp())
      return AssignObject(call, operation->getOperator() != OO_Equal);
    Traced object = Load(call.object);
    if (!object.slot) {
      if (call.name == "ShareDataWith" && NamedBy(call.object) != nullptr) {
        Assign(NamedBy(call.object), Evaluate(call.arguments[0]));
        return {};
      }
      Traced result =
          CallUnseen(callee, call.arguments, call.expression->getType());
      result.made_of.merge(object.made_of);
      return result;
    }
    if (const QualType type = call.object->getType();
        IsEigenType(call.arrow ? type->getPointeeType() : type))
      return CallEigen(call, std::move(object));
    if (DerivesFromEither(call.object->getType(), "framework::Tensor"))
      return CallTensor(call, std::move(object));
    // A variable's tensor, or an entry of a list or of the list of names.
    const bool is_entry = llvm::is_contained(
        {"operator[]", "operator*", "at", "front", "begin"}, call.name);
    return is_entry || CanReferToSlot(call.expression->getType()) ? object
                                                                  : Traced();
  }

  Traced CallTensor(const Call& call, Traced tensor) {
    const std::string& slot = tensor.slot->name;
    if (call.name == "dims") {
      Traced dims;
      if (tensor.IsOf(kInput)) dims.dims_of = slot;
      return dims;
    }
    if (call.name == "IsSharedBufferWith" || call.name == "IsSharedWith")
      return Compare(call.object, call.arguments[0], /*is_equal=*/true);
    if (call.name == "Slice") return Moved(tensor, call.arguments[0]);
    if (call.name == "data" && tensor.IsOf(kOutput) && !is_allocated_[slot])
      log_.ExpectValues(slot, SpanOf(*call.expression));
    is_allocated_[slot] |= call.name == "mutable_data";
    for (const Expr* argument : call.arguments) {
      const Traced value = Load(argument);
      if (tensor.IsOf(kOutput) && !value.dims_of.empty())
        facts_.shaped_like[slot].insert(value.dims_of);
      if (!DerivesFromEither(argument->getType(), "framework::Tensor"))
        continue;
      Escape(value);
      Escape(tensor);
    }
    return CanReferToSlot(call.expression->getType()) ? tensor : Traced();
  }

  Traced CallEigen(const Call& call, Traced view) {
    const QualType type = call.expression->getType();
    if (type->isArithmeticType() && call.expression->isLValue()) {
      for (const Expr* index : call.arguments) view = Moved(view, index);
      return ElementOf(std::move(view));
    }
    // These only describe it.
    if (type->isArithmeticType() || !CanReferToSlot(type) ||
        llvm::is_contained({"constant", "dimensions"}, call.name))
      return {};
    if (llvm::is_contained({"device", "reshape", "data"}, call.name))
      return view;
    // These may be written to, now or later.
    if (llvm::StringRef(call.name).starts_with("set") ||
        llvm::is_contained(
            {"chip", "slice", "stridedSlice", "shuffle", "stride", "reverse",
             "col", "row", "block", "segment", "array", "matrix", "noalias",
             "rowwise", "colwise", "transpose", "fill", "head", "tail"},
            call.name) ||
        !cast<CXXMethodDecl>(call.expression->getDirectCallee())->isConst()) {
      Escape(view);
      return {};
    }
    Traced result = Read(std::move(view), *call.expression);
    for (const Expr* operand : call.arguments)
      result.made_of.merge(Read(Evaluate(operand), *operand).made_of);
    return result;
  }

  Traced AssignObject(const Call& call, bool reads_target) {
    const Expr* source = call.arguments[0];
    if (!IsEigenType(call.object->getType())) {
      const Traced target = Evaluate(call.object);
      if (target.is_element || !target.slot)
        return Update(call.object, source, reads_target, *call.expression);
      Escape(Load(source));
      Escape(target);
      return {};
    }
    Traced value = Read(Evaluate(source), *source);
    const Traced target = Evaluate(call.object);
    if (!target.slot) return {};
    if (reads_target) value.made_of.merge(Read(target, *call.object).made_of);
    Store(target, value, *call.expression);
    return {};
  }

  // A function whose body is not the user's, or is in another file.
  Traced CallUnseen(const FunctionDecl& callee,
                    llvm::ArrayRef<const Expr*> arguments, QualType result) {
    if (ContextParameter(callee) != nullptr &&
        unit_.OriginOf(callee) == Origin::kUser)
      log_.LoseTrack();
    std::vector<Traced> values = Arguments(callee, arguments);
    const bool has_slot = !values.empty() && values[0].slot;
    const bool is_operator = callee.isOverloadedOperator();
    const std::string name = callee.getNameAsString();
    if (has_slot && values.size() == 2 &&
        llvm::is_contained({"atomicAdd", "atomicSub", "CudaAtomicAdd"}, name)) {
      values[1].made_of.merge(Read(values[0], *arguments[0]).made_of);
      Store(values[0], values[1], *arguments[0]);
      return {};
    }
    if (has_slot && (name == "Alloc" || name == "HostAlloc"))
      is_allocated_[values[0].slot->name] = true;
    // As EigenVector<T>::Flatten(tensor), but not as std::fill_n(pointer, ...).
    if (has_slot && !is_operator && CanReferToSlot(result) &&
        (isa<CXXConstructorDecl>(callee) ||
         !arguments[0]->getType()->isPointerType() ||
         CanReferToSlot(arguments[0]->getType()->getPointeeType())))
      return values[0];

    Elements made_of;
    for (const auto [argument, value] : llvm::zip(arguments, values)) {
      if (is_operator && IsEigenType(argument->getType()))
        value = Read(std::move(value), *argument);
      if (value.IsOf(kOutput) && !value.is_element)
        is_allocated_[value.slot->name] = true;
      Escape(value);
      made_of.merge(value.made_of);
    }
    for (const Expr* argument : arguments) {
      if (const CXXRecordDecl* functor = HolderIn(argument)) Run(*functor);
    }
    return ComputedFrom(std::move(made_of));
  }

  // As ForRange or VisitDataType would.
  void Run(const CXXRecordDecl& functor) {
    for (const Decl* member : functor.decls()) {
      const FunctionDecl* method = member->getAsFunction();
      if (method == nullptr || (method->getOverloadedOperator() != OO_Call &&
                                method->getNameAsString() != "apply"))
        continue;
      const auto* generic = dyn_cast<FunctionTemplateDecl>(member);
      if (generic != nullptr && !generic->specializations().empty())
        method = *generic->spec_begin();
      if (!method->isTemplated() && method->getDefinition() != nullptr) {
        Enter(*method->getDefinition(), {});
        return;
      }
    }
    log_.LoseTrack();
  }

  Span SpanOf(const Stmt& statement) {
    return unit_.ExpandedSpan(statement.getSourceRange());
  }

  const CXXRecordDecl& record_;
  Unit& unit_;
  MemoryFacts facts_;
  StoreLog log_;
  std::map<const Decl*, Traced> known_;
  // The user's classes whose constructor was given a slot.
  llvm::DenseSet<const CXXRecordDecl*> holders_;
  std::map<std::string, bool> is_allocated_;
  std::vector<Activation*> stack_;
  int calls_ = 0;
  int open_branches_ = 0;
  int open_choices_of_value_ = 0;
  bool has_returned_ = false;
};

}  // namespace

MemoryFacts FollowMemory(const CXXRecordDecl& record,
                         const FunctionDecl& function, Unit* unit) {
  return MemoryFollower(record, unit).Follow(function);
}

}  // namespace fluid2phi
