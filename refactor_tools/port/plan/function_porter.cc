#include "port/plan/function_porter.h"

#include "api/headers.h"
#include "base/quoting.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;

std::vector<Parameter> HelperParameters(const Needs& needs) {
  std::vector<Parameter> parameters;
  for (const auto& [argument, need] : needs.arguments) {
    Parameter parameter{argument,      SnakeCase(argument.name),
                        need.IsList(), true,
                        false,         need.type};
    if (need.as_rows) parameter.tensor_class = TensorClass::kEither;
    if (parameter.is_data())
      parameter.name = SnakeCase(argument.name + "_data");
    if (argument == kListedAttributes) parameter.name = "functor_attrs";
    if (argument.position() == 0)
      parameter.name = parameter.is_input() ? "x" : "out";
    if (argument.position() == 1)
      parameter.name = parameter.is_input() ? "y" : "second_out";
    if (!parameter.is_attribute() || need.type.is_known())
      parameters.push_back(parameter);
  }
  return parameters;
}

// A helper with no other parameter takes the config, so that its calls keep an
// argument.
bool HelperTakesConfig(const Needs& needs) {
  return needs.meta_config || HelperParameters(needs).empty();
}

// Without its context, a helper could be taken for another of the same name.
bool HelperTakesTag(const Program& program, const std::string& key) {
  return llvm::any_of(program.FunctionsWithKey(key),
                      [](const auto& each) { return each.second->overloaded; });
}

}  // namespace

FunctionPorter::FunctionPorter(const Program& program, const std::string& file,
                               const ContextFunction& function)
    : program_(program), text_(program.Text(file)), function_(function) {}

FunctionPorter FunctionPorter::ForHelper(const Program& program,
                                         const std::string& file,
                                         const ContextFunction& function) {
  FunctionPorter porter(program, file, function);
  const Needs needs = NeedsOfHelper(program, function.key);
  porter.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernelHelper;
  porter.parameters_ = HelperParameters(needs);
  porter.takes_config_ = function.infers_shape && HelperTakesConfig(needs);
  porter.takes_tag_ = HelperTakesTag(program, function.key);
  porter.ChooseNames();
  return porter;
}

FunctionPorter FunctionPorter::ForEntry(const Program& program,
                                        const std::string& file,
                                        const ContextFunction& function,
                                        const std::string& op,
                                        const Signature& signature,
                                        std::vector<Parameter> parameters) {
  FunctionPorter porter(program, file, function);
  porter.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernel;
  porter.parameters_ = std::move(parameters);
  porter.takes_config_ =
      NeedsOf(program, file, function).meta_config ||
      (function.infers_shape &&
       llvm::any_of(porter.parameters_, [](const Parameter& each) {
         return each.must_be_dense();
       }));
  porter.signature_ = &signature;
  porter.op_ = op;
  porter.ChooseNames();
  return porter;
}

std::vector<Range> FunctionPorter::SurvivingIdentifiers() const {
  std::vector<Range> identifiers = text_.FreeIdentifiers(
      signature_ != nullptr ? function_.body : function_.whole);
  llvm::erase_if(identifiers, [this](Range name) {
    return function_.parameter.Contains(name) ||
           llvm::any_of(function_.sites, [name](const Site& site) {
             return site.kind != Kind::kPresenceCheck &&
                    site.kind != Kind::kDenseCheck &&
                    site.range.Contains(name) &&
                    llvm::none_of(site.holes, [name](Range hole) {
                      return hole.Contains(name);
                    });
           });
  });
  return identifiers;
}

void FunctionPorter::ChooseNames() {
  // The constructor and all methods must agree on these, as they are members.
  if (function_.is_stored) {
    for (Parameter& parameter : parameters_)
      parameter.name = StrCat(parameter.is_input()    ? "input_"
                              : parameter.is_output() ? "output_"
                                                      : "attr_",
                              parameter.name, "_of_op");
    return;
  }
  std::set<std::string> taken = function_.reserved_names;
  for (const Range name : SurvivingIdentifiers())
    taken.emplace(text_.Text(name));
  const auto is_free = [&taken](const std::string& name) {
    return !IsReservedName(name) && taken.insert(name).second;
  };
  std::vector<Parameter*> clashing;
  for (Parameter& parameter : parameters_) {
    if (!is_free(parameter.name)) clashing.push_back(&parameter);
  }
  for (Parameter* parameter : clashing) {
    // The author has often named it already, in a variable that the port drops.
    const auto alias = llvm::find_if(function_.sites, [&](const Site& site) {
      return site.kind == Kind::kAliasDeclaration &&
             site.argument == parameter->argument &&
             site.text == SnakeCase(site.text) && is_free(site.text);
    });
    if (alias != function_.sites.end()) {
      parameter->name = alias->text;
      continue;
    }
    do {
      parameter->name += parameter->is_attribute() ? "_attr"
                         : parameter->list         ? "_list"
                                                   : "_tensor";
    } while (!is_free(parameter->name));
  }
}

const Parameter* FunctionPorter::Find(const Argument& argument) const {
  const Parameter* declared =
      signature_ != nullptr ? signature_->Find(argument) : nullptr;
  const Argument& wanted = declared != nullptr ? declared->argument : argument;
  const auto found = llvm::find_if(
      parameters_,
      [&wanted](const Parameter& each) { return each.argument == wanted; });
  return found == parameters_.end() ? nullptr : &*found;
}

std::string FunctionPorter::ParameterList(
    const std::string& context_type, std::set<std::string>* includes) const {
  std::vector<std::string> declared;
  if (!function_.infers_shape)
    declared.push_back(StrCat("const ", context_type, "& dev_ctx"));
  for (const Parameter& parameter : parameters_)
    declared.push_back(Declare(parameter, flavour_, includes));
  if (takes_config_) declared.emplace_back("phi::MetaConfig config");
  if (takes_tag_) declared.emplace_back("FromOperator /*tag*/");
  return StrJoin(declared, ", ");
}

const Parameter* FunctionPorter::OutputSameAs(const Parameter& input) const {
  if (!input.nullable || input.tensor_class != TensorClass::kDense)
    return nullptr;
  for (const SamenessCheck& check : sameness_checks_) {
    const Parameter* output = Find({Argument::Kind::kOutput, check.output});
    if (Find({Argument::Kind::kInput, check.input}) == &input &&
        output != nullptr && !output->list &&
        output->tensor_class == TensorClass::kDense)
      return output;
  }
  return nullptr;
}

std::string FunctionPorter::PointerTo(const Parameter& parameter,
                                      Annotations* annotations) const {
  if (parameter.is_attribute() || parameter.list || IsPointer(parameter))
    return parameter.name;
  if (const Parameter* output = OutputSameAs(parameter))
    return Using(
        header::kSupport,
        StrCat("InPlaceInput(", parameter.name, ", ", output->name, ")"),
        annotations);
  return parameter.nullable && flavour_ == Flavour::kKernel
             ? parameter.name + ".get_ptr()"
             : "&" + parameter.name;
}

bool FunctionPorter::IsPointer(const Parameter& parameter) const {
  return parameter.is_output() || parameter.is_data() ||
         flavour_ == Flavour::kKernelHelper;
}

std::string FunctionPorter::Using(const char* header, std::string text,
                                  Annotations* annotations) {
  annotations->push_back(NeedsInclude{header});
  return text;
}

std::string FunctionPorter::Refuse(Diag id, const std::string& message,
                                   Annotations* annotations) {
  annotations->push_back(Refusal{id, message});
  return "";
}

std::string FunctionPorter::RefuseListness(const Parameter& parameter,
                                           Annotations* annotations) {
  return Refuse(Diag::kUnknownSignature,
                StrCat("slot ", parameter.argument.name,
                       " is used both as a list and as one tensor"),
                annotations);
}

std::string FunctionPorter::AsList(const Parameter& parameter,
                                   Annotations* annotations) const {
  if (parameter.list) return parameter.name;
  return function_.infers_shape && parameter.is_input()
             ? Using(header::kMetaSupport,
                     StrCat("MetaListOf(", parameter.name, ")"), annotations)
             : Using(header::kSupport,
                     StrCat("ListOf(", PointerTo(parameter, annotations), ")"),
                     annotations);
}

std::string FunctionPorter::DeviceContextFor(bool wants_exact,
                                             Annotations* annotations) const {
  const bool is_exact = signature_ != nullptr ||
                        function_.context_type.kind != ContextType::Kind::kAny;
  return wants_exact && !is_exact
             ? Using(header::kSupport, "ExactContext{dev_ctx}", annotations)
             : "dev_ctx";
}

std::string FunctionPorter::ArgumentFor(const Parameter& wanted,
                                        const Need& need, bool infers_shape,
                                        Annotations* annotations) const {
  // A kernel that computes shapes itself has tensors, where the helper takes
  // MetaTensors.
  const bool describes = infers_shape && !function_.infers_shape;
  const Parameter* given =
      Find(describes ? wanted.argument.Declared() : wanted.argument);
  if (given == nullptr) {
    if (wanted.argument == kOperatorType) return CppString(op_);
    if (wanted.is_data()) return "nullptr";
    if (!need.fallback.empty()) return need.fallback;
    if (wanted.argument == kListedAttributes) {
      std::vector<std::string> values;
      for (const std::string& name : listed_attributes_) {
        const Parameter* each = Find({Argument::Kind::kAttribute, name});
        values.push_back(each != nullptr && wanted.type == each->type.List()
                             ? each->name
                             : Refuse(Diag::kUnknownSignature,
                                      "a functor reads attribute " + name +
                                          " as another type than it has",
                                      annotations));
      }
      return StrCat("{", StrJoin(values, ", "), "}");
    }
    // Only another operator's code chooses it, or only another specialisation
    // of the class that a kernel calls reads it.
    const bool calls_own_class = function_.key.empty() && !infers_shape;
    return need.named && !calls_own_class
               ? Refuse(Diag::kUnknownSignature,
                        "the operator has no " + wanted.argument.name,
                        annotations)
               : "{}";
  }
  if (given->type != wanted.type)
    return Refuse(
        Diag::kUnknownSignature,
        StrCat("attribute ", given->argument.name, " is ", given->type.Cpp(),
               ", but a helper reads it as ", wanted.type.Cpp()),
        annotations);
  if (given->list && !wanted.list) return RefuseListness(*given, annotations);
  if (describes && given->is_output())
    return StrCat(given->name, " != nullptr ? &", given->name,
                  "_meta : nullptr");
  if (describes && given->is_input() && !wanted.is_data())
    return StrCat("phi::MetaTensor(", PointerTo(*given, annotations), ")");

  std::string value = wanted.list              ? AsList(*given, annotations)
                      : function_.infers_shape ? given->name
                                               : PointerTo(*given, annotations);
  if (infers_shape || given->tensor_class == TensorClass::kDense ||
      wanted.tensor_class != TensorClass::kDense)
    return value;
  return Using(header::kTensorKinds,
               StrCat(wanted.list ? "ValuesInEach(" : "ValuesIn(", value, ")"),
               annotations);
}

Edit FunctionPorter::CallOf(const std::string& key) const {
  Edit edit;
  const Needs needs = NeedsOfHelper(program_, key);
  const auto versions = program_.FunctionsWithKey(key);
  const bool infers_shape = versions.empty()
                                ? function_.infers_shape
                                : versions.front().second->infers_shape;
  std::vector<std::string> arguments;
  if (!infers_shape) {
    const bool wants_exact = llvm::any_of(versions, [](const auto& each) {
      return each.second->context_type.kind != ContextType::Kind::kAny;
    });
    arguments.push_back(DeviceContextFor(wants_exact, &edit.annotations));
  }
  for (const Parameter& wanted : HelperParameters(needs))
    arguments.push_back(ArgumentFor(wanted, needs.arguments.at(wanted.argument),
                                    infers_shape, &edit.annotations));
  if (infers_shape && HelperTakesConfig(needs)) {
    // Without the tensors, InferShape must take its build-time path.
    const bool lacks_data = function_.infers_shape && signature_ != nullptr &&
                            needs.ReadOfData() != nullptr;
    arguments.emplace_back(lacks_data
                               ? "phi::MetaConfig(/*is_runtime=*/false, false)"
                           : takes_config_ ? "config"
                                           : "phi::MetaConfig()");
  }
  if (HelperTakesTag(program_, key))
    arguments.push_back(
        Using(header::kSupport, "FromOperator()", &edit.annotations));
  edit.text = StrJoin(arguments, ", ");
  return edit;
}

std::vector<Edit> FunctionPorter::BodyEdits() const {
  std::vector<Edit> edits;
  for (const Site& site : function_.sites) {
    if (std::optional<Edit> edit = EditFor(site))
      edits.push_back(std::move(*edit));
  }
  for (const auto& [offset, refusal] : function_.problems)
    edits.push_back({{offset, offset}, "", {}, {refusal}});
  // The new parameters need their names.
  const std::string_view own = function_.infers_shape ? "config" : "dev_ctx";
  for (const Range name : SurvivingIdentifiers()) {
    if (text_.Text(name) == own)
      edits.push_back({name, StrCat("local_", std::string(own))});
  }
  return edits;
}

}  // namespace fluid2phi
