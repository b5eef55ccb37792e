// Finds as which element type a kernel reads or allocates each slot, following
// tensors into the helpers that they are passed to. fluid leaves this to the
// kernel; phi wants it in the InferMeta and the registration.
#include "port/analysis/passes.h"
#include "port/analysis/type_sources.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// Stands among the names of types for one that is not known.
constexpr char kVariousTypes[] = "various";

struct Evidence {
  std::set<std::string> read_as;
  std::set<std::string> allocated_as;
  std::set<std::string> copied_from;
  // Attributes that give the type, and whether another source stands in for
  // one.
  std::set<std::string> typed_by;
  bool has_fallback = false;

  bool IsEmpty() const {
    return read_as.empty() && allocated_as.empty() && copied_from.empty() &&
           typed_by.empty();
  }
  void Merge(Evidence other) {
    read_as.merge(other.read_as);
    allocated_as.merge(other.allocated_as);
    copied_from.merge(other.copied_from);
    typed_by.merge(other.typed_by);
    has_fallback |= other.has_fallback;
  }
};

// Under this name goes what happens to tensors that were not traced to a slot.
const Argument kUntraced{Argument::Kind::kAttribute, ""};

class TensorFlow {
 public:
  explicit TensorFlow(Unit* unit) : unit_(*unit) {}

  std::map<Argument, Evidence> Follow(const FunctionDecl& compute) {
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
    ForEachStatement(function.getBody(), visit);
    return known;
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
    std::map<Argument, Evidence> all;
    std::set<Argument> fixed;
    for (const Decl* member : made->getConstructor()->getParent()->decls()) {
      const auto* apply = dyn_cast<FunctionTemplateDecl>(member);
      if (apply == nullptr || apply->getNameAsString() != "apply") continue;
      for (const FunctionDecl* instance : apply->specializations()) {
        TensorFlow flow(&unit_);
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
    const auto note = [&](const Expr* tensor,
                          std::set<std::string> Evidence::* kind,
                          const std::string& value) {
      if (!value.empty())
        (evidence_[SlotOf(tensor, scope).value_or(kUntraced)].*kind)
            .insert(value);
    };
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
    const auto* view =
        dyn_cast<ClassTemplateSpecializationDecl>(callee.getDeclContext());
    const bool is_allocation =
        (name == "Alloc" || name == "HostAlloc") && call.object != nullptr;
    if (name == "mutable_data" || is_allocation) {
      const Expr* tensor = is_allocation ? call.arguments.front() : call.object;
      if (call.template_arguments.empty() && call.arguments.size() > 1) {
        NoteTypedBy(call.arguments[1], scope,
                    &evidence_[SlotOf(tensor, scope).value_or(kUntraced)]);
      } else {
        note(tensor, &Evidence::allocated_as, deduced());
      }
    } else if (name == "data" && !call.template_arguments.empty()) {
      note(call.object, &Evidence::read_as, deduced());
    } else if (call.arguments.size() == 2 &&
               (name.rfind("TensorContains", 0) == 0 ||
                name.rfind("TensorIsfinite", 0) == 0)) {
      // Whatever it was allocated as before.
      evidence_[SlotOf(call.arguments.back(), scope).value_or(kUntraced)]
          .allocated_as = {"bool"};
    } else if (name == "TensorToVector") {
      note(call.arguments.front(), &Evidence::read_as, deduced());
    } else if (name == "TensorFromVector" || name == "TensorFromArray") {
      note(call.arguments.back(), &Evidence::allocated_as, deduced());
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
      note(call.arguments.front(), &Evidence::read_as,
           DataTypeName(view->getTemplateArgs()[0].getAsType(), unit_.ast()));
    }
  }

  Unit& unit_;
  std::map<Argument, Evidence> evidence_;
  std::set<std::pair<const FunctionDecl*, SlotsOfParameters>> scanned_;
  // The classes that were constructed from the context, and the slots in their
  // members.
  llvm::DenseSet<const DeclContext*> holders_;
  std::map<const ValueDecl*, std::optional<Argument>> members_;
};

std::string RealPart(const std::string& dtype) {
  return dtype == "complex64"    ? "float32"
         : dtype == "complex128" ? "float64"
                                 : dtype;
}

// Every rule for the slot's type that fits what the kernel for `element` does.
std::set<SlotType> Explanations(const Evidence& evidence,
                                const std::string& element) {
  using Kind = SlotType::Kind;
  std::set<SlotType> possible = {{Kind::kVarious}};
  if (!evidence.typed_by.empty()) {
    const bool is_only_source = evidence.typed_by.size() == 1 &&
                                evidence.allocated_as.empty() &&
                                evidence.copied_from.empty();
    if (is_only_source)
      possible.insert({evidence.has_fallback ? Kind::kAttributeOrKernelType
                                             : Kind::kLikeAttribute,
                       evidence.typed_by});
    return possible;
  }
  const auto& types =
      evidence.allocated_as.empty() ? evidence.read_as : evidence.allocated_as;
  if (types == std::set{element}) possible.insert({Kind::kKernelType});
  if (types == std::set{RealPart(element)})
    possible.insert({Kind::kRealOfKernelType});
  if (types == std::set<std::string>{IsHalfType(element) ? "float32" : element})
    possible.insert({Kind::kWidenedKernelType});
  if (!types.empty() && types.count(kVariousTypes) == 0)
    possible.insert({Kind::kFixed, types});
  if (types.empty() && !evidence.copied_from.empty())
    possible.insert({Kind::kLikeInput, {*evidence.copied_from.begin()}});
  return possible;
}

}  // namespace

void FindSlotTypes(const std::vector<RegisteredKernel>& classes, Unit* unit,
                   KernelFacts* kernel) {
  // The explanations of each slot that hold for every element type so far.
  std::map<Argument, std::set<SlotType>> explanations;
  kernel->allocates_own_type = true;
  for (const RegisteredKernel& each : classes) {
    const std::string element = DataTypeName(each.element, unit->ast());
    std::map<Argument, Evidence> found = TensorFlow(unit).Follow(*each.compute);
    const Evidence& untraced = found[kUntraced];
    kernel->allocates_own_type &= untraced.typed_by.empty() &&
                                  (untraced.allocated_as.empty() ||
                                   untraced.allocated_as == std::set{element});
    for (const auto& [slot, evidence] : found) {
      if (slot.kind == kUntraced.kind || evidence.IsEmpty()) continue;
      const std::set<SlotType> possible = Explanations(evidence, element);
      std::set<SlotType>& known =
          explanations.try_emplace(slot, possible).first->second;
      llvm::set_intersect(known, possible);
    }
  }
  for (const auto& [slot, possible] : explanations)
    kernel->slot_types[slot] = *possible.begin();
}

}  // namespace fluid2phi
