#include "port/analysis/tensor_flow.h"

#include "llvm/Support/SaveAndRestore.h"
#include "port/analysis/type_sources.h"

namespace fluid2phi {
namespace {

using namespace clang;

class TensorFlow {
 public:
  // The last two are null where all paths count.
  TensorFlow(Unit* unit, const Supposition* supposition,
             Dependencies* dependencies)
      : unit_(*unit), supposition_(supposition), dependencies_(dependencies) {}

  EvidenceBySlot Follow(const FunctionDecl& compute) {
    Scan(compute, {}, 0);
    return std::move(evidence_);
  }

 private:
  using SlotsOfParameters = std::map<const Decl*, Argument>;
  struct Activation {
    const FunctionDecl& function;
    SlotsOfParameters& parameters;
    const Constants& constants;
  };

  std::optional<Argument> SlotOf(const Expr* expression,
                                 const Activation& scope, int depth = 0) const {
    expression = Strip(expression);
    if (expression == nullptr || depth > 12) return std::nullopt;
    if (const auto* unary = dyn_cast<UnaryOperator>(expression))
      return SlotOf(unary->getSubExpr(), scope, depth + 1);
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(expression))
      return SlotOf(cast->getSubExpr(), scope, depth + 1);
    if (const auto* made = dyn_cast<CXXConstructExpr>(expression)) {
      return made->getNumArgs() == 1 ? SlotOf(made->getArg(0), scope, depth + 1)
                                     : std::nullopt;
    }
    if (const VarDecl* variable = NamedVariable(expression)) {
      const auto bound = scope.parameters.find(variable);
      if (bound != scope.parameters.end()) return bound->second;
      if (auto slot = SlotOf(variable->getInit(), scope, depth + 1))
        return slot;
      // A local tensor is tracked like a slot of its own.
      const bool is_own =
          variable->isLocalVarDecl() && variable->getType()->isRecordType() &&
          DerivesFromEither(variable->getType(), "framework::Tensor");
      return is_own ? std::optional(Argument{kUntraced.kind,
                                             std::to_string(variable->getID())})
                    : std::nullopt;
    }
    if (const auto* member = dyn_cast<MemberExpr>(expression)) {
      const auto bound = scope.parameters.find(member->getMemberDecl());
      if (bound != scope.parameters.end()) return bound->second;
      const auto held = members_.find(member->getMemberDecl());
      return held != members_.end() ? held->second : std::nullopt;
    }
    if (const auto* choice = dyn_cast<ConditionalOperator>(expression))
      return isa<CXXNullPtrLiteralExpr>(Strip(choice->getFalseExpr()))
                 ? SlotOf(choice->getTrueExpr(), scope, depth + 1)
                 : std::nullopt;
    const std::optional<Call> call = AsCall(expression);
    if (!call) return std::nullopt;
    if (call->name == "fluid2phi::internal::DereferenceOrThrow" ||
        StringRef(call->name).ends_with("::ReshapeToMatrix") ||
        StringRef(call->name).ends_with("SelectedRowsValueFromVar"))
      return SlotOf(call->arguments[0], scope, depth + 1);
    if (call->object == nullptr) return std::nullopt;
    if (IsClass(call->object->getType(), "framework::ExecutionContext")) {
      const auto name = call->arguments.empty()
                            ? std::nullopt
                            : scope.constants.String(call->arguments[0]);
      const StringRef member = call->name;
      if (!name || !member.contains("put")) return std::nullopt;
      return Argument{member.contains("Input") ? Argument::Kind::kInput
                                               : Argument::Kind::kOutput,
                      *name};
    }
    static const std::set<std::string> same_tensor = {
        "Get",        "GetMutable", "Resize", "Slice",
        "at",         "front",      "back",   "begin",
        "operator[]", "operator*",  "value",  "mutable_value"};
    return same_tensor.count(call->name) > 0
               ? SlotOf(call->object, scope, depth + 1)
               : std::nullopt;
  }

  // Returns what the function's variables have come to stand for.
  SlotsOfParameters Scan(const FunctionDecl& function, SlotsOfParameters known,
                         int depth) {
    if (depth > 8 || !scanned_.emplace(&function, known).second) return {};
    const Constants constants(function);
    const Activation scope{function, known, constants};
    const auto visit = [&](const Stmt& statement) {
      if (const auto* made = dyn_cast<CXXConstructExpr>(&statement);
          made != nullptr && unit_.IsUsers(*made->getConstructor())) {
        if (ContextParameter(*made->getConstructor()) != nullptr)
          holders_.insert(made->getConstructor()->getParent());
        return Enter({made->getArgs(), made->getNumArgs()},
                     *made->getConstructor(), scope, depth);
      }
      if (const auto* assignment = dyn_cast<BinaryOperator>(&statement);
          assignment != nullptr && assignment->getOpcode() == BO_Assign)
        Bind(assignment->getLHS(), SlotOf(assignment->getRHS(), scope), scope);
      const std::optional<Call> call = AsCall(&statement);
      const FunctionDecl* callee =
          call ? call->expression->getDirectCallee() : nullptr;
      if (callee == nullptr) return;
      if (unit_.IsUsers(*callee))
        return Enter(call->arguments, *callee, scope, depth);
      if (StringRef(call->name).contains("::VisitDataType"))
        return FollowVisitor(*call, scope, depth);
      Observe(*call, *callee, scope);
      if (const std::optional<Argument> input = InputSharedBy(*call, scope))
        known[NamedVariable(Strip(call->object))] = *input;
    };
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
      for (const CXXCtorInitializer* each : constructor->inits()) {
        ForEachStatement(each->getInit(), visit);
        BindMember(each->getMember(), SlotOf(each->getInit(), scope));
      }
    }
    if (supposition_ == nullptr) {
      ForEachStatement(function.getBody(), visit);
      return known;
    }
    RunOf(scope).Walk(function.getBody(),
                      [&](const Stmt& statement, bool is_certain) {
                        const llvm::SaveAndRestore certainty(
                            is_certain_, is_certain_ && is_certain);
                        visit(statement);
                      });
    return known;
  }

  SupposedRun RunOf(const Activation& scope) {
    const auto input_like =
        [this, &scope](const Expr* tensor) -> std::optional<Argument> {
      std::optional<Argument> slot = SlotOf(tensor, scope);
      if (!slot || slot->kind == Argument::Kind::kInput) return slot;
      const Evidence& evidence = evidence_[*slot];
      if (evidence.copied_from.size() != 1 || !evidence.allocated_as.empty())
        return std::nullopt;
      return Argument{Argument::Kind::kInput, *evidence.copied_from.begin()};
    };
    return {*supposition_, scope.function, scope.constants, input_like,
            dependencies_};
  }

  // What the tensor's new memory is to be noted in.
  Evidence& Allocating(const Expr* tensor, const Activation& scope) {
    const Argument slot = SlotOf(tensor, scope).value_or(kUntraced);
    Evidence& evidence = evidence_[slot];
    // Another entry of a list keeps the memory that it has.
    if (supposition_ != nullptr && is_certain_ && !(slot == kUntraced) &&
        !evidence.IsEmpty() && !IsEntry(tensor, scope)) {
      evidence = {};
      scanned_.clear();
    }
    return evidence;
  }

  static bool IsEntry(const Expr* tensor, const Activation& scope) {
    return ContainsStatement(scope.constants.Resolve(tensor),
                             [](const Stmt& part) {
                               const std::optional<Call> call = AsCall(&part);
                               return call && call->object != nullptr &&
                                      IsStdVector(call->object->getType());
                             });
  }

  // A member that is given two different slots stands for neither.
  void BindMember(const ValueDecl* member,
                  const std::optional<Argument>& slot) {
    if (!slot || member == nullptr ||
        !holders_.contains(member->getDeclContext()))
      return;
    std::optional<Argument>& known =
        members_.try_emplace(member, slot).first->second;
    if (known != slot) known.reset();
  }

  // For `pointer = tensor`, and `*pointer = tensor` where that hands one back.
  void Bind(const Expr* target, const std::optional<Argument>& slot,
            const Activation& scope) {
    if (const auto* member = dyn_cast<MemberExpr>(Strip(target)))
      return BindMember(member->getMemberDecl(), slot);
    const auto* unary = dyn_cast<UnaryOperator>(Strip(target));
    const VarDecl* variable =
        NamedVariable(unary != nullptr ? unary->getSubExpr() : target);
    if (slot && slot->kind != kUntraced.kind && variable != nullptr &&
        variable->getType()->isPointerType())
      scope.parameters.emplace(variable, *slot);
  }

  void Enter(ArrayRef<const Expr*> arguments, const FunctionDecl& callee,
             const Activation& scope, int depth) {
    const FunctionDecl* definition = callee.getDefinition();
    SlotsOfParameters bound;
    bool takes_tensor = false;
    for (const auto [parameter, argument] :
         llvm::zip((definition != nullptr ? definition : &callee)->parameters(),
                   arguments)) {
      if (const std::optional<Argument> slot = SlotOf(argument, scope))
        bound[parameter] = *slot;
      takes_tensor |=
          StringRef(parameter->getType().getCanonicalType().getAsString())
              .contains("Tensor") &&
          (parameter->getType()->isPointerType() ||
           parameter->getType()->isReferenceType());
    }
    if (definition == nullptr)
      return takes_tensor ? NoteTemplateTypes(callee) : void();
    if (!takes_tensor && bound.empty() &&
        ContextParameter(*definition) == nullptr &&
        !holders_.contains(definition->getDeclContext()))
      return;
    const SlotsOfParameters after = Scan(*definition, bound, depth + 1);
    for (const auto [parameter, argument] :
         llvm::zip(definition->parameters(), arguments)) {
      if (const auto slot = after.find(parameter);
          slot != after.end() && bound.count(parameter) == 0)
        Bind(argument, slot->second, scope);
    }
  }

  // What is defined elsewhere is taken to allocate the types that it is made
  // for.
  void NoteTemplateTypes(const FunctionDecl& callee) {
    const auto* record =
        dyn_cast<ClassTemplateSpecializationDecl>(callee.getDeclContext());
    for (const TemplateArgumentList* list :
         {callee.getTemplateSpecializationArgs(),
          record != nullptr ? &record->getTemplateArgs() : nullptr}) {
      for (const TemplateArgument& argument :
           list != nullptr ? list->asArray() : ArrayRef<TemplateArgument>()) {
        const std::string dtype =
            argument.getKind() == TemplateArgument::Type
                ? DataTypeName(argument.getAsType(), unit_.ast())
                : "";
        if (!dtype.empty()) evidence_[kUntraced].allocated_as.insert(dtype);
      }
    }
  }

  // A tensor that each apply<Type>() allocates as that type has the visited
  // one.
  void FollowVisitor(const Call& call, const Activation& scope, int depth) {
    const Expr* visitor = scope.constants.Resolve(call.arguments[1]);
    while (const auto* cast = dyn_cast<ExplicitCastExpr>(visitor))
      visitor = Strip(cast->getSubExpr());
    const auto* made = dyn_cast<CXXConstructExpr>(visitor);
    if (made == nullptr)
      return void(evidence_[kUntraced].allocated_as.insert(kVariousTypes));
    SlotsOfParameters fields;
    for (const CXXCtorInitializer* initializer :
         made->getConstructor()->inits()) {
      const auto* given =
          dyn_cast_or_null<ParmVarDecl>(NamedVariable(initializer->getInit()));
      if (const auto slot =
              given != nullptr
                  ? SlotOf(made->getArg(given->getFunctionScopeIndex()), scope)
                  : std::nullopt)
        fields[initializer->getMember()] = *slot;
    }
    EvidenceBySlot all;
    std::set<Argument> fixed;
    for (const Decl* member : made->getConstructor()->getParent()->decls()) {
      const auto* apply = dyn_cast<FunctionTemplateDecl>(member);
      if (apply == nullptr || apply->getNameAsString() != "apply") continue;
      for (const FunctionDecl* instance : apply->specializations()) {
        TensorFlow flow(&unit_, nullptr, nullptr);
        flow.Scan(*instance, fields, depth + 1);
        const std::set visited = {DataTypeName(
            instance->getTemplateSpecializationArgs()->get(0).getAsType(),
            unit_.ast())};
        for (auto& [slot, evidence] : flow.evidence_) {
          if (evidence.allocated_as != visited) fixed.insert(slot);
          all[slot].Merge(std::move(evidence));
        }
      }
    }
    for (auto& [slot, evidence] : all) {
      if (fixed.count(slot) == 0) {
        NoteTypedBy(call.arguments[0], scope, &evidence_[slot]);
      } else if (!evidence.allocated_as.empty() ||
                 evidence.read_as.size() == 1) {
        evidence_[slot].Merge(std::move(evidence));
      }
    }
  }

  // For a type that is a value which the kernel works out.
  void NoteTypedBy(const Expr* type, const Activation& scope,
                   Evidence* evidence) {
    using Source = KernelTypeFacts::Source;
    if (supposition_ != nullptr) {
      const std::string known = RunOf(scope).TypeOf(type);
      return void(
          evidence->allocated_as.insert(known.empty() ? kVariousTypes : known));
    }
    const std::optional<Call> of_tensor = AsCall(scope.constants.Resolve(type));
    const std::optional<Argument> like =
        of_tensor && (of_tensor->name == "type" || of_tensor->name == "dtype")
            ? SlotOf(of_tensor->object, scope)
            : std::nullopt;
    if (like && like->kind == Argument::Kind::kInput)
      return void(evidence->copied_from.insert(like->name));
    if (like && !evidence_[*like].copied_from.empty())
      return void(
          evidence->copied_from.insert(*evidence_[*like].copied_from.begin()));
    const std::optional<KernelSelection> sources =
        SourcesOfType(type, scope.function);
    if (sources && sources->conversion == Conversion::kNone &&
        sources->choices.front().source == Source::kAttribute &&
        sources->choices.back().source != Source::kConstant) {
      evidence->typed_by.insert(sources->choices.front().name);
      evidence->has_fallback |= sources->choices.size() > 1;
    } else {
      evidence->allocated_as.insert(kVariousTypes);
    }
  }

  // After `local.ShareDataWith(input)`, to read the local is to read the input.
  std::optional<Argument> InputSharedBy(const Call& call,
                                        const Activation& scope) const {
    if (call.name != "ShareDataWith" || call.object == nullptr ||
        NamedVariable(Strip(call.object)) == nullptr ||
        SlotOf(call.object, scope).value_or(kUntraced).kind != kUntraced.kind)
      return std::nullopt;
    const std::optional<Argument> slot = SlotOf(call.arguments.front(), scope);
    return slot && slot->kind == Argument::Kind::kInput ? slot : std::nullopt;
  }

  void Observe(const Call& call, const FunctionDecl& callee,
               const Activation& scope) {
    const std::string name = callee.getNameAsString();
    const auto copy = [&](const Expr* to, const Expr* from) {
      const Argument source = SlotOf(from, scope).value_or(kUntraced);
      const Argument target = SlotOf(to, scope).value_or(kUntraced);
      if (source.kind == Argument::Kind::kInput) {
        evidence_[target].copied_from.insert(source.name);
      } else if (source.kind == kUntraced.kind && !source.name.empty()) {
        Evidence own = evidence_[source];
        own.read_as.clear();
        evidence_[target].Merge(std::move(own));
      }
    };
    const auto deduced = [&] {
      const TemplateArgumentList* list = callee.getTemplateSpecializationArgs();
      return list != nullptr
                 ? DataTypeName(list->get(0).getAsType(), unit_.ast())
                 : kVariousTypes;
    };
    const auto allocate = [&](const Expr* tensor) {
      if (const std::string type = deduced(); !type.empty())
        Allocating(tensor, scope).allocated_as.insert(type);
    };
    const auto read = [&](const Expr* tensor, const std::string& type) {
      if (!type.empty())
        evidence_[SlotOf(tensor, scope).value_or(kUntraced)].read_as.insert(
            type);
    };
    const auto* view =
        dyn_cast<ClassTemplateSpecializationDecl>(callee.getDeclContext());
    const bool is_allocation =
        (name == "Alloc" || name == "HostAlloc") && call.object != nullptr;
    if (name == "mutable_data" || is_allocation) {
      const Expr* tensor = is_allocation ? call.arguments.front() : call.object;
      if (call.template_arguments.empty() && call.arguments.size() > 1) {
        NoteTypedBy(call.arguments[1], scope, &Allocating(tensor, scope));
      } else {
        allocate(tensor);
      }
    } else if (name == "data" && !call.template_arguments.empty()) {
      read(call.object, deduced());
    } else if (call.arguments.size() == 2 &&
               (name.rfind("TensorContains", 0) == 0 ||
                name.rfind("TensorIsfinite", 0) == 0)) {
      // Whatever it was allocated as before.
      evidence_[SlotOf(call.arguments.back(), scope).value_or(kUntraced)]
          .allocated_as = {"bool"};
    } else if (name == "TensorToVector") {
      read(call.arguments.front(), deduced());
    } else if (name == "TensorFromVector" || name == "TensorFromArray") {
      allocate(call.arguments.back());
    } else if (name == "TensorCopy" || name == "TensorCopySync") {
      copy(call.arguments.back(), call.arguments.front());
    } else if (call.name == "phi::Copy") {
      copy(call.arguments.back(), call.arguments[1]);
    } else if (name == "ShareDataWith" || name == "ShareDataNoCheckWith" ||
               (name == "operator=" &&
                DerivesFromEither(call.object->getType(),
                                  "framework::Tensor"))) {
      copy(call.object, call.arguments.front());
    } else if (view != nullptr && view->getName().starts_with("Eigen") &&
               !call.arguments.empty() &&
               view->getTemplateArgs()[0].getKind() == TemplateArgument::Type) {
      read(call.arguments.front(),
           DataTypeName(view->getTemplateArgs()[0].getAsType(), unit_.ast()));
    }
  }

  Unit& unit_;
  const Supposition* supposition_;
  Dependencies* dependencies_;
  // Whether the current statement runs in every call that ends well.
  bool is_certain_ = true;
  EvidenceBySlot evidence_;
  std::set<std::pair<const FunctionDecl*, SlotsOfParameters>> scanned_;
  // The classes that were constructed from the context, and the slots in their
  // members.
  llvm::DenseSet<const DeclContext*> holders_;
  std::map<const ValueDecl*, std::optional<Argument>> members_;
};

}  // namespace

EvidenceBySlot FollowTensors(const FunctionDecl& compute, Unit* unit) {
  return TensorFlow(unit, nullptr, nullptr).Follow(compute);
}

EvidenceBySlot FollowTensors(const FunctionDecl& compute,
                             const Supposition& supposition, Unit* unit,
                             Dependencies* dependencies) {
  return TensorFlow(unit, &supposition, dependencies).Follow(compute);
}

}  // namespace fluid2phi
