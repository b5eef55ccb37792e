// Finds as which element type a kernel reads or allocates each slot, following
// tensors into the helpers that they are passed to. fluid leaves this to the
// kernel; phi wants it in the InferMeta and the registration.
#include "parse/ast_queries.h"
#include "parse/passes.h"

namespace fluid2phi {
namespace {

using namespace clang;

struct Evidence {
  std::set<std::string> read_as;
  std::set<std::string> allocated_as;
  std::set<std::string> copied_from;
};

class TensorFlow {
 public:
  explicit TensorFlow(Unit* unit) : unit_(*unit) {}

  std::map<Argument, Evidence> Follow(const FunctionDecl& compute) {
    Scan(compute, {}, 0);
    return std::move(evidence_);
  }

 private:
  using SlotsOfParameters = std::map<const Decl*, Argument>;
  struct Frame {
    const SlotsOfParameters& parameters;
    const Constants& constants;
  };

  std::optional<Argument> SlotOf(const Expr* expression, const Frame& frame,
                                 int depth = 0) const {
    expression = Strip(expression);
    if (expression == nullptr || depth > 12) return std::nullopt;
    if (const auto* unary = dyn_cast<UnaryOperator>(expression))
      return SlotOf(unary->getSubExpr(), frame, depth + 1);
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(expression))
      return SlotOf(cast->getSubExpr(), frame, depth + 1);
    if (const auto* made = dyn_cast<CXXConstructExpr>(expression)) {
      return made->getNumArgs() == 1 ? SlotOf(made->getArg(0), frame, depth + 1)
                                     : std::nullopt;
    }
    if (const VarDecl* variable = NamedVariable(expression)) {
      const auto bound = frame.parameters.find(variable);
      return bound != frame.parameters.end()
                 ? bound->second
                 : SlotOf(variable->getInit(), frame, depth + 1);
    }
    const std::optional<Call> call = AsCall(expression);
    if (!call) return std::nullopt;
    if (call->name == "fluid2phi::internal::DereferenceOrThrow" ||
        llvm::StringRef(call->name).ends_with("::ReshapeToMatrix"))
      return SlotOf(call->arguments[0], frame, depth + 1);
    if (call->object == nullptr) return std::nullopt;
    if (IsClass(call->object->getType(), "framework::ExecutionContext")) {
      const auto name = call->arguments.empty()
                            ? std::nullopt
                            : frame.constants.String(call->arguments[0]);
      const llvm::StringRef member = call->name;
      if (!name || !member.contains("put")) return std::nullopt;
      return Argument{member.contains("Input") ? Argument::Kind::kInput
                                               : Argument::Kind::kOutput,
                      *name};
    }
    static const std::set<std::string> same_tensor = {
        "Get",   "GetMutable", "Resize", "Slice",      "at",
        "front", "back",       "begin",  "operator[]", "operator*"};
    return same_tensor.count(call->name) > 0
               ? SlotOf(call->object, frame, depth + 1)
               : std::nullopt;
  }

  void Scan(const FunctionDecl& function, const SlotsOfParameters& parameters,
            int depth) {
    if (depth > 8 || !scanned_.emplace(&function, parameters).second) return;
    const Constants constants(function);
    SlotsOfParameters known = parameters;
    const Frame frame{known, constants};
    ForEachStatement(function.getBody(), [&](const Stmt& statement) {
      const std::optional<Call> call = AsCall(&statement);
      const FunctionDecl* callee =
          call ? call->expression->getDirectCallee() : nullptr;
      if (callee == nullptr) return;
      if (unit_.OriginOf(*callee) != Origin::kUser) {
        Observe(*call, *callee, frame);
        if (const std::optional<Argument> input = InputSharedBy(*call, frame))
          known.emplace(NamedVariable(Strip(call->object)), *input);
      } else if (const FunctionDecl* definition = callee->getDefinition()) {
        SlotsOfParameters bound;
        for (const auto [parameter, argument] :
             llvm::zip(definition->parameters(), call->arguments)) {
          if (const std::optional<Argument> slot = SlotOf(argument, frame))
            bound[parameter] = *slot;
        }
        if (!bound.empty() || ContextParameter(*definition) != nullptr)
          Scan(*definition, bound, depth + 1);
      }
    });
  }

  // After `local.ShareDataWith(input)`, to read the local is to read the input.
  std::optional<Argument> InputSharedBy(const Call& call,
                                        const Frame& frame) const {
    if (call.name != "ShareDataWith" || call.object == nullptr ||
        NamedVariable(Strip(call.object)) == nullptr ||
        SlotOf(call.object, frame))
      return std::nullopt;
    const std::optional<Argument> slot = SlotOf(call.arguments.front(), frame);
    return slot && slot->kind == Argument::Kind::kInput ? slot : std::nullopt;
  }

  void Observe(const Call& call, const FunctionDecl& callee,
               const Frame& frame) {
    const std::string name = callee.getNameAsString();
    const auto note = [&](const Expr* tensor,
                          std::set<std::string> Evidence::* kind,
                          const std::string& value) {
      const std::optional<Argument> slot = SlotOf(tensor, frame);
      if (slot && !value.empty()) (evidence_[*slot].*kind).insert(value);
    };
    const auto deduced = [&] {
      const TemplateArgumentList* list = callee.getTemplateSpecializationArgs();
      return list != nullptr
                 ? DataTypeName(list->get(0).getAsType(), unit_.ast())
                 : "various";
    };
    const auto input_name = [&](const Expr* tensor) {
      const std::optional<Argument> slot = SlotOf(tensor, frame);
      return slot && slot->kind == Argument::Kind::kInput ? slot->name : "";
    };
    const auto* view =
        dyn_cast<ClassTemplateSpecializationDecl>(callee.getDeclContext());
    const bool is_allocation =
        (name == "Alloc" || name == "HostAlloc") && call.object != nullptr;
    if (name == "mutable_data" || is_allocation) {
      // Without a template argument, the type is a value that the kernel works
      // out.
      const std::optional<Call> dtype =
          call.arguments.size() > 1
              ? AsCall(frame.constants.Resolve(call.arguments[1]))
              : std::nullopt;
      const std::string like =
          dtype && (dtype->name == "type" || dtype->name == "dtype")
              ? input_name(dtype->object)
              : "";
      note(is_allocation ? call.arguments.front() : call.object,
           like.empty() ? &Evidence::allocated_as : &Evidence::copied_from,
           like.empty() ? deduced() : like);
    } else if (name == "data" && !call.template_arguments.empty()) {
      note(call.object, &Evidence::read_as, deduced());
    } else if (name == "TensorToVector") {
      note(call.arguments.front(), &Evidence::read_as, deduced());
    } else if (name == "TensorFromVector") {
      note(call.arguments.back(), &Evidence::allocated_as, deduced());
    } else if (name == "TensorCopy" || name == "TensorCopySync") {
      note(call.arguments.back(), &Evidence::copied_from,
           input_name(call.arguments.front()));
    } else if (call.name == "phi::Copy") {
      note(call.arguments.back(), &Evidence::copied_from,
           input_name(call.arguments[1]));
    } else if (name == "ShareDataWith" || name == "ShareDataNoCheckWith" ||
               (name == "operator=" &&
                DerivesFromEither(call.object->getType(),
                                  "framework::Tensor"))) {
      note(call.object, &Evidence::copied_from,
           input_name(call.arguments.front()));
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
};

std::string RealPart(const std::string& dtype) {
  return dtype == "complex64"    ? "float32"
         : dtype == "complex128" ? "float64"
                                 : dtype;
}

}  // namespace

std::map<Argument, SlotType> FindSlotTypes(
    const std::vector<RegisteredKernel>& classes, Unit* unit) {
  using Kind = SlotType::Kind;
  // The explanations of each slot that hold for every element type so far.
  std::map<Argument, std::set<SlotType>> explanations;
  for (const RegisteredKernel& kernel : classes) {
    const std::string element = DataTypeName(kernel.element, unit->ast());
    for (const auto& [slot, evidence] :
         TensorFlow(unit).Follow(*kernel.compute)) {
      const auto& types = evidence.allocated_as.empty() ? evidence.read_as
                                                        : evidence.allocated_as;
      std::set<SlotType> possible = {{Kind::kVarious}};
      if (types == std::set{element}) possible.insert({Kind::kKernelType});
      if (types == std::set{RealPart(element)})
        possible.insert({Kind::kRealOfKernelType});
      if (!types.empty() && types.count("various") == 0)
        possible.insert({Kind::kFixed, types});
      if (types.empty() && !evidence.copied_from.empty())
        possible.insert({Kind::kLikeInput, {*evidence.copied_from.begin()}});
      std::set<SlotType>& known =
          explanations.try_emplace(slot, possible).first->second;
      for (auto each = known.begin(); each != known.end();)
        each = possible.count(*each) > 0 ? std::next(each) : known.erase(each);
    }
  }
  std::map<Argument, SlotType> types;
  for (const auto& [slot, possible] : explanations)
    types[slot] = *possible.begin();
  return types;
}

}  // namespace fluid2phi
