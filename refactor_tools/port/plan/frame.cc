#include "port/plan/frame.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "api/headers.h"
#include "base/quoting.h"
#include "llvm/ADT/STLExtras.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;
using absl::StrCat;

std::vector<Parameter> HelperParameters(const Needs& needs) {
  std::vector<Parameter> parameters;
  for (const auto& [argument, need] : needs.arguments) {
    Parameter parameter{argument,      SnakeCase(argument.name),
                        need.IsList(), true,
                        false,         need.type};
    if (need.as_rows) parameter.holds = Holds::kEither;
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

// A helper with no other parameter takes the config, so that no comma dangles.
bool HelperTakesConfig(const Needs& needs) {
  return needs.meta_config || HelperParameters(needs).empty();
}

// Without its context, a helper could be taken for another of the same name.
bool HelperTakesTag(const Program& program, const std::string& key) {
  return llvm::any_of(program.FunctionsWithKey(key),
                      [](const auto& each) { return each.second->overloaded; });
}

}  // namespace

Frame::Frame(const Program& program, const std::string& file,
             const ContextFunction& function)
    : program_(program), text_(program.Text(file)), function_(function) {}

Frame Frame::ForHelper(const Program& program, const std::string& file,
                       const ContextFunction& function) {
  Frame frame(program, file, function);
  const Needs needs = NeedsOfHelper(program, function.key);
  frame.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernelHelper;
  if (!function.parameter.empty()) frame.parameters_ = HelperParameters(needs);
  frame.takes_config_ = function.infers_shape && HelperTakesConfig(needs);
  frame.takes_tag_ = HelperTakesTag(program, function.key);
  frame.ChooseNames();
  return frame;
}

Frame Frame::ForEntry(const Program& program, const std::string& file,
                      const ContextFunction& function, const std::string& op,
                      const Signature& signature,
                      std::vector<Parameter> parameters) {
  Frame frame(program, file, function);
  frame.flavour_ =
      function.infers_shape ? Flavour::kInferMeta : Flavour::kKernel;
  frame.parameters_ = std::move(parameters);
  frame.takes_config_ =
      NeedsOf(program, file, function).meta_config ||
      (function.infers_shape &&
       llvm::any_of(frame.parameters_,
                    [](const Parameter& each) { return each.must_be_dense; }));
  frame.signature_ = &signature;
  frame.op_ = op;
  frame.ChooseNames();
  return frame;
}

std::vector<Range> Frame::SurvivingIdentifiers() const {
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

void Frame::ChooseNames() {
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

const Parameter* Frame::Find(const Argument& argument) const {
  const Parameter* declared =
      signature_ != nullptr ? signature_->Find(argument) : nullptr;
  const Argument& wanted = declared != nullptr ? declared->argument : argument;
  const auto found = llvm::find_if(
      parameters_,
      [&wanted](const Parameter& each) { return each.argument == wanted; });
  return found == parameters_.end() ? nullptr : &*found;
}

std::string Frame::ParameterList(const std::string& context_type,
                                 std::set<std::string>* includes) const {
  std::vector<std::string> declared;
  if (!function_.infers_shape)
    declared.push_back(StrCat("const ", context_type, "& dev_ctx"));
  for (const Parameter& parameter : parameters_)
    declared.push_back(Declare(parameter, flavour_, includes));
  if (takes_config_) declared.emplace_back("phi::MetaConfig config");
  if (takes_tag_) declared.emplace_back("FromOperator /*tag*/");
  return absl::StrJoin(declared, ", ");
}

const Parameter* Frame::OutputSameAs(const Parameter& input) const {
  if (!input.nullable || input.holds != Holds::kDense) return nullptr;
  for (const SamenessCheck& check : sameness_checks_) {
    const Parameter* output = Find({Argument::Kind::kOutput, check.output});
    if (Find({Argument::Kind::kInput, check.input}) == &input &&
        output != nullptr && !output->list && output->holds == Holds::kDense)
      return output;
  }
  return nullptr;
}

std::string Frame::PointerTo(const Parameter& parameter,
                             Annotations* marks) const {
  if (parameter.is_attribute() || parameter.list || IsPointer(parameter))
    return parameter.name;
  if (const Parameter* output = OutputSameAs(parameter))
    return Using(
        header::kSupport,
        StrCat("InPlaceInput(", parameter.name, ", ", output->name, ")"),
        marks);
  return parameter.nullable && flavour_ == Flavour::kKernel
             ? parameter.name + ".get_ptr()"
             : "&" + parameter.name;
}

bool Frame::IsPointer(const Parameter& parameter) const {
  return parameter.is_output() || parameter.is_data() ||
         flavour_ == Flavour::kKernelHelper;
}

std::string Frame::Using(const char* header, std::string text,
                         Annotations* marks) {
  marks->push_back(NeedsInclude{header});
  return text;
}

std::string Frame::Refuse(Diag id, const std::string& message,
                          Annotations* marks) {
  marks->push_back(Refusal{id, message});
  return "";
}

std::string Frame::RefuseListness(const Parameter& parameter,
                                  Annotations* marks) {
  return Refuse(Diag::kUnknownSignature,
                StrCat("slot ", parameter.argument.name,
                       " is used both as a list and as one tensor"),
                marks);
}

std::string Frame::AsList(const Parameter& parameter,
                          Annotations* marks) const {
  if (parameter.list) return parameter.name;
  return function_.infers_shape && parameter.is_input()
             ? Using(header::kMetaSupport,
                     StrCat("MetaListOf(", parameter.name, ")"), marks)
             : Using(header::kSupport,
                     StrCat("ListOf(", PointerTo(parameter, marks), ")"),
                     marks);
}

std::string Frame::DeviceContextFor(bool wants_exact,
                                    Annotations* marks) const {
  const bool is_exact = signature_ != nullptr ||
                        function_.context_type.kind != ContextType::Kind::kAny;
  return wants_exact && !is_exact
             ? Using(header::kSupport, "ExactContext{dev_ctx}", marks)
             : "dev_ctx";
}

std::string Frame::ArgumentFor(const Parameter& wanted, const Need& need,
                               bool infers_shape, Annotations* marks) const {
  // A kernel that works out shapes itself has tensors, where a helper wants
  // their descriptions.
  const bool describes = infers_shape && !function_.infers_shape;
  const Parameter* given =
      Find(describes ? wanted.argument.Declared() : wanted.argument);
  if (given == nullptr) {
    if (wanted.argument == kOperatorType) return CppString(op_);
    if (wanted.is_data()) return "nullptr";
    if (wanted.argument == kListedAttributes) {
      std::vector<std::string> values;
      for (const std::string& name : listed_attributes_) {
        const Parameter* each = Find({Argument::Kind::kAttribute, name});
        values.push_back(each != nullptr && wanted.type == each->type.List()
                             ? each->name
                             : Refuse(Diag::kUnknownSignature,
                                      "a functor reads attribute " + name +
                                          " as another type than it has",
                                      marks));
      }
      return StrCat("{", absl::StrJoin(values, ", "), "}");
    }
    // Only another operator's code chooses it, or only another specialisation
    // of the class that a kernel calls reads it.
    const bool calls_own_class = function_.key.empty() && !infers_shape;
    return need.named && !calls_own_class
               ? Refuse(Diag::kUnknownSignature,
                        "the operator has no " + wanted.argument.name, marks)
               : "{}";
  }
  if (given->type != wanted.type)
    return Refuse(
        Diag::kUnknownSignature,
        StrCat("attribute ", given->argument.name, " is ", given->type.Cpp(),
               ", but a helper reads it as ", wanted.type.Cpp()),
        marks);
  if (given->list && !wanted.list) return RefuseListness(*given, marks);
  if (describes && given->is_output())
    return StrCat(given->name, " != nullptr ? &", given->name,
                  "_meta : nullptr");
  if (describes && given->is_input() && !wanted.is_data())
    return StrCat("phi::MetaTensor(", PointerTo(*given, marks), ")");

  std::string value = wanted.list              ? AsList(*given, marks)
                      : function_.infers_shape ? given->name
                                               : PointerTo(*given, marks);
  if (infers_shape || given->holds == Holds::kDense ||
      wanted.holds != Holds::kDense)
    return value;
  return Using(header::kTensorKinds,
               StrCat(wanted.list ? "ValuesInEach(" : "ValuesIn(", value, ")"),
               marks);
}

Edit Frame::CallOf(const std::string& key) const {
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
    arguments.push_back(DeviceContextFor(wants_exact, &edit.marks));
  }
  for (const Parameter& wanted : HelperParameters(needs))
    arguments.push_back(ArgumentFor(wanted, needs.arguments.at(wanted.argument),
                                    infers_shape, &edit.marks));
  if (infers_shape && HelperTakesConfig(needs)) {
    // Without the tensors, it must take the way that it takes at build time.
    const bool lacks_data = function_.infers_shape && signature_ != nullptr &&
                            needs.ReadOfData() != nullptr;
    arguments.emplace_back(lacks_data
                               ? "phi::MetaConfig(/*is_runtime=*/false, false)"
                           : takes_config_ ? "config"
                                           : "phi::MetaConfig()");
  }
  if (HelperTakesTag(program_, key))
    arguments.push_back(Using(header::kSupport, "FromOperator()", &edit.marks));
  edit.text = absl::StrJoin(arguments, ", ");
  return edit;
}

std::vector<Edit> Frame::BodyEdits() const {
  std::vector<Edit> edits;
  if (function_.parameter.empty()) {
    const Needs needs = NeedsOfHelper(program_, function_.key);
    if (!needs.arguments.empty()) {
      Refuse(
          Diag::kContextUse,
          StrCat("the context is stored in a member, and ",
                 needs.arguments.begin()->first.name, " is read from it there"),
          &edits.emplace_back(Edit{function_.parameter}).marks);
      return edits;
    }
  }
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
