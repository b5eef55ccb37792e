// What a call does with the memory of the slots that it is given.
#include "port/analysis/memory_follower.h"

namespace fluid2phi {
namespace {

using namespace clang;

bool IsEigenType(QualType type) {
  const CXXRecordDecl* record =
      type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  return record != nullptr &&
         StringRef(QualifiedName(*record)).starts_with("Eigen::");
}

// Whether a value of this type can stand for a tensor or its memory.
bool CanReferToSlot(QualType type) {
  return type->isPointerType() || IsEigenType(type) ||
         DerivesFromEither(type, "framework::Tensor") ||
         IsEitherClass(type, "framework::SelectedRows") ||
         IsClass(type, "framework::Variable");
}

}  // namespace

const FunctionDecl* MemoryFollower::UsersDefinitionOf(
    const FunctionDecl* callee) {
  return callee != nullptr && unit_.IsUsers(*callee) ? callee->getDefinition()
                                                     : nullptr;
}

std::vector<Traced> MemoryFollower::Arguments(const FunctionDecl& callee,
                                              ArrayRef<const Expr*> arguments) {
  std::vector<Traced> values;
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    values.push_back(
        index < callee.getNumParams()
            ? Passed(argument, callee.getParamDecl(index)->getType())
            : Load(argument));
  }
  return values;
}

Traced MemoryFollower::Construct(const CXXConstructExpr& made) {
  const CXXConstructorDecl& constructor = *made.getConstructor();
  const std::vector<const Expr*> arguments(made.arg_begin(), made.arg_end());
  if (constructor.isCopyOrMoveConstructor()) return Load(arguments[0]);
  const FunctionDecl* definition = UsersDefinitionOf(&constructor);
  if (definition == nullptr)
    return CallOpaque(constructor, arguments, made.getType());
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

bool MemoryFollower::IsTransparent(const Call& call) {
  return call.name == "__builtin_expect" ||
         call.name == "fluid2phi::internal::ComparableWith";
}

Traced MemoryFollower::EvaluateCall(const Call& call) {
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
      method != nullptr && method->isVirtual() && unit_.IsUsers(*method)) {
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
  return call.object != nullptr
             ? CallMember(call, *callee)
             : CallOpaque(*callee, call.arguments, call.expression->getType());
}

Traced MemoryFollower::CallUsers(const Call& call,
                                 const FunctionDecl& definition) {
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

bool MemoryFollower::MayHoldSlot(const CXXRecordDecl& record) const {
  return record.isLambda() || holders_.contains(&record) ||
         llvm::any_of(record.fields(), [this](const FieldDecl* field) {
           const auto found = known_.find(field);
           return found != known_.end() && found->second.slot;
         });
}

const CXXRecordDecl* MemoryFollower::HolderIn(const Expr* argument) const {
  const QualType type = argument->getType();
  const CXXRecordDecl* record = type->isPointerType()
                                    ? type->getPointeeCXXRecordDecl()
                                    : type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && MayHoldSlot(*record)
             ? record
             : nullptr;
}

Traced MemoryFollower::CallContext(const Call& call) {
  const Constants& constants = stack_.back()->constants;
  const StringRef member = call.name;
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
    facts_.shaped_like[constants.String(call.arguments[1]).value_or("")].insert(
        *name);
  } else if (!call.expression->getType()->isArithmeticType()) {
    result.slot = {is_output ? kOutput : kInput, *name};
  }
  return result;
}

Traced MemoryFollower::CallMember(const Call& call,
                                  const FunctionDecl& callee) {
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
        CallOpaque(callee, call.arguments, call.expression->getType());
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

Traced MemoryFollower::CallTensor(const Call& call, Traced tensor) {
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
    if (!DerivesFromEither(argument->getType(), "framework::Tensor")) continue;
    Escape(value);
    Escape(tensor);
  }
  return CanReferToSlot(call.expression->getType()) ? tensor : Traced();
}

Traced MemoryFollower::CallEigen(const Call& call, Traced view) {
  const QualType type = call.expression->getType();
  if (type->isArithmeticType() && call.expression->isLValue()) {
    for (const Expr* index : call.arguments) view = Moved(view, index);
    return ElementOf(std::move(view));
  }
  // These only describe it.
  if (type->isArithmeticType() || !CanReferToSlot(type) ||
      llvm::is_contained({"constant", "dimensions"}, call.name))
    return {};
  if (llvm::is_contained({"device", "reshape", "data"}, call.name)) return view;
  // These may be written to, now or later.
  if (StringRef(call.name).starts_with("set") ||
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

Traced MemoryFollower::AssignObject(const Call& call, bool reads_target) {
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

Traced MemoryFollower::CallOpaque(const FunctionDecl& callee,
                                  ArrayRef<const Expr*> arguments,
                                  QualType result) {
  if (ContextParameter(callee) != nullptr && unit_.IsUsers(callee))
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

void MemoryFollower::Run(const CXXRecordDecl& functor) {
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

}  // namespace fluid2phi
