#include "port/plan/signature.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "api/headers.h"
#include "base/quoting.h"

namespace fluid2phi {
namespace {

std::vector<Parameter> FromGradMaker(const Forward& forward) {
  std::vector<Parameter> parameters;
  const bool is_second_order = forward.op->maker.file.empty();
  for (const DeclaredArgument& slot : forward.gradient->slots) {
    const Parameter* origin = forward.signature->Find(slot.origin);
    for (const Parameter& each : forward.signature->value_tensors) {
      if (each.argument == slot.origin) origin = &each;
    }
    Parameter parameter{slot.argument, "", origin != nullptr && origin->list};
    parameter.optional =
        parameter.is_input() && origin != nullptr && origin->optional;
    parameter.nullable = parameter.is_output() || origin == nullptr ||
                         origin->optional || slot.dispensable ||
                         (is_second_order && slot.is_gradient);
    parameters.push_back(parameter);
  }
  return parameters;
}

void ApplyNeed(const Need& need, bool is_gradient, size_t output_count,
               Parameter* parameter) {
  if (need.as_rows)
    parameter->tensor_class =
        need.as_dense ? TensorClass::kEither : TensorClass::kRows;
  if (!need.as_rows) parameter->dense_error = need.dense_error;
  if (need.enforced) {
    parameter->optional = false;
    // phi passes null for a gradient that nobody wants, so that check stays.
    parameter->nullable = is_gradient && parameter->is_output();
  } else if (need.tested) {
    parameter->nullable = true;
    const bool is_sole_result =
        parameter->is_output() && output_count == 1 && !parameter->list;
    parameter->optional |= is_gradient && !is_sole_result &&
                           absl::EndsWith(parameter->argument.name, "@GRAD");
  }
}

const Parameter* SourceOf(const KernelTypeFacts& choice,
                          const OperatorFacts& op, const Signature& signature) {
  using Source = KernelTypeFacts::Source;
  for (const Parameter& parameter : signature.parameters) {
    const bool named =
        parameter.argument.name == choice.name &&
        (choice.source == Source::kAttribute ? parameter.is_attribute()
                                             : parameter.is_input());
    const bool is_required =
        !parameter.nullable ||
        llvm::any_of(op.arguments, [&](const DeclaredArgument& each) {
          return each.argument == parameter.argument && !each.dispensable;
        });
    if (named || (choice.source == Source::kAllInputs && parameter.is_input() &&
                  is_required))
      return &parameter;
  }
  return nullptr;
}

void ChooseDataType(const OperatorFacts& op, Signature* signature,
                    std::vector<Problem>* problems) {
  if (const std::string& name = op.kernel_type.promoted_by; !name.empty())
    signature->promoted_by = {Argument::Kind::kInput, name};
  for (const KernelTypeFacts& choice : op.kernel_type.choices) {
    if (choice.source == KernelTypeFacts::Source::kConstant) {
      signature->constant_type = choice.name;
      return;
    }
    const Parameter* source = SourceOf(choice, op, *signature);
    if (source == nullptr)
      return problems->push_back(
          {op.where, Diag::kKernelSelection,
           "no input that is always present tells the kernel's type"});
    signature->type_sources.push_back(source->argument);
    if (source->is_input() && !source->nullable && !source->list) return;
  }
}

void FoldValueTensors(const Needs& needs, Signature* signature) {
  std::set<Argument> tensors;
  for (Parameter& parameter : signature->parameters) {
    const auto need = needs.arguments.find(parameter.argument);
    if (need == needs.arguments.end() || need->second.choice == nullptr)
      continue;
    parameter.choice = need->second.choice;
    parameter.type = need->second.type;
    for (const ValueSource& source : parameter.choice->sources)
      tensors.insert(source.slot);
  }
  const auto is_folded = [&tensors](const Parameter& each) {
    return tensors.count(each.argument) > 0;
  };
  llvm::copy_if(signature->parameters,
                std::back_inserter(signature->value_tensors), is_folded);
  llvm::erase_if(signature->parameters, is_folded);
}

void NameParameters(Signature* signature) {
  std::set<std::string> taken;
  for (Parameter& parameter : signature->parameters) {
    parameter.name = SnakeCase(parameter.argument.name);
    const char* suffix = parameter.is_attribute() ? "_attr"
                         : parameter.is_input()   ? "_in"
                                                  : "_out";
    while (IsReservedName(parameter.name) ||
           !taken.insert(parameter.name).second)
      parameter.name += suffix;
  }
}

}  // namespace

Parameter FromOpMaker(const DeclaredArgument& declared) {
  return {declared.argument,    "",
          declared.list,        declared.dispensable,
          declared.dispensable, declared.type,
          declared.has_default, declared.default_value};
}

std::vector<Parameter> Signature::OfKind(Argument::Kind kind) const {
  std::vector<Parameter> found;
  llvm::copy_if(
      parameters, std::back_inserter(found),
      [kind](const Parameter& each) { return each.argument.kind == kind; });
  return found;
}

const Parameter* Signature::Find(const Argument& argument) const {
  int position = argument.position().value_or(-1);
  for (const Parameter& parameter : parameters) {
    if (parameter.argument == argument ||
        (parameter.argument.kind == argument.kind && position-- == 0))
      return &parameter;
  }
  return nullptr;
}

Signature DeriveSignature(const OperatorFacts& op, const Forward& forward,
                          const std::vector<Needs>& bodies,
                          std::vector<Problem>* problems) {
  Signature signature;
  const bool has_maker = !op.maker.file.empty();
  if (has_maker) {
    llvm::transform(op.arguments, std::back_inserter(signature.parameters),
                    FromOpMaker);
  } else if (forward.op != nullptr) {
    signature.parameters = FromGradMaker(forward);
    llvm::append_range(signature.parameters,
                       forward.signature->OfKind(Argument::Kind::kAttribute));
  }

  Needs needs;
  for (const Needs& body : bodies) {
    for (const auto& [argument, need] : body.arguments) {
      const Argument slot = argument.Declared();
      const Parameter* known = signature.Find(slot);
      const bool is_for_others =
          known == nullptr &&
          (!need.named || (has_maker && !need.fallback.empty()));
      if (slot.role == Argument::Role::kPlain && !is_for_others)
        needs.Add(known != nullptr ? known->argument : slot, need);
    }
  }
  for (const auto& [source, name] : op.kernel_type.choices) {
    if (source == KernelTypeFacts::Source::kAttribute)
      needs.Add({Argument::Kind::kAttribute, name},
                {op.where, {AttributeType::Element::kInt}});
    if (source == KernelTypeFacts::Source::kInput)
      needs.Add({Argument::Kind::kInput, name}, {op.where});
  }
  if (!op.kernel_type.promoted_by.empty())
    needs.Add({Argument::Kind::kInput, op.kernel_type.promoted_by}, {op.where});

  for (const auto& [argument, need] : needs.arguments) {
    if (signature.Find(argument) != nullptr) continue;
    if (argument.kind == Argument::Kind::kAttribute
            ? has_maker || !need.type.is_known()
            : argument.name[0] == '#') {
      problems->push_back({need.where, Diag::kUnknownSignature,
                           "the code asks for " + argument.name +
                               ", which the operator does not declare"});
    }
    // fluid lets a caller fill a slot that no maker names.
    const bool nullable = has_maker || forward.op != nullptr ||
                          argument.kind == Argument::Kind::kOutput;
    signature.parameters.push_back(
        {argument, "", need.IsList(),
         nullable && argument.kind != Argument::Kind::kAttribute, false,
         need.type});
  }

  // Attributes that nothing reads are kept only as part of the declared
  // interface.
  llvm::erase_if(signature.parameters, [&](const Parameter& parameter) {
    if (!parameter.is_attribute() ||
        needs.arguments.count(parameter.argument) > 0)
      return false;
    const auto declared = llvm::find_if(op.arguments, [&](const auto& each) {
      return each.argument == parameter.argument;
    });
    return declared == op.arguments.end() ||
           (declared->extra && declared->has_default) ||
           !parameter.type.is_known();
  });
  llvm::stable_sort(signature.parameters,
                    [](const Parameter& a, const Parameter& b) {
                      return a.argument.kind < b.argument.kind;
                    });

  const size_t output_count = signature.OfKind(Argument::Kind::kOutput).size();
  for (Parameter& parameter : signature.parameters) {
    const auto need = needs.arguments.find(parameter.argument);
    if (need != needs.arguments.end() && !parameter.is_attribute())
      ApplyNeed(need->second, !has_maker, output_count, &parameter);
  }
  FoldValueTensors(needs, &signature);
  NameParameters(&signature);
  ChooseDataType(op, &signature, problems);
  return signature;
}

std::vector<SparseVariant> SplitOffSparse(const OperatorFacts& op,
                                          Signature* signature,
                                          std::vector<Problem>* problems) {
  constexpr size_t kMostSlots = 3;
  std::vector<size_t> either;
  for (auto [index, parameter] : llvm::enumerate(signature->parameters)) {
    if (parameter.tensor_class != TensorClass::kEither || parameter.list)
      continue;
    either.push_back(index);
    parameter.tensor_class = TensorClass::kDense;
  }
  if (either.size() > kMostSlots) {
    problems->push_back(
        {op.where, Diag::kVariableType,
         StrCat("more than ", kMostSlots,
                " of its slots may each be dense or SelectedRows")});
    return {};
  }
  // As bit masks, a set is greater than its subsets, so counting down gives it
  // first.
  std::vector<SparseVariant> variants;
  for (size_t set = (size_t{1} << either.size()) - 1; set > 0; --set) {
    SparseVariant& variant =
        variants.emplace_back(SparseVariant{"_sr", *signature});
    for (const auto [bit, index] : llvm::enumerate(either)) {
      if ((set >> bit & 1) == 0) continue;
      variant.signature.parameters[index].tensor_class = TensorClass::kRows;
      if (either.size() > 1)
        variant.suffix += "_" + signature->parameters[index].name;
    }
  }
  return variants;
}

std::string Declare(const Parameter& parameter, Flavour flavour,
                    std::set<std::string>* includes) {
  using Element = AttributeType::Element;
  const auto include_if = [includes](bool is_needed, const char* header) {
    if (is_needed && includes != nullptr) includes->insert(header);
  };
  const AttributeType type = parameter.type;
  const std::string& name = parameter.name;
  if (parameter.is_attribute()) {
    include_if(type.is_list(), "<vector>");
    include_if(type.element == Element::kString, "<string>");
    include_if(type.Is(Element::kScalar), "\"paddle/phi/common/scalar.h\"");
    include_if(type.Is(Element::kIntArray),
               "\"paddle/phi/common/int_array.h\"");
    const bool is_class = type.is_list() || type.element >= Element::kString;
    return StrCat(is_class ? "const " : "", type.Cpp(), is_class ? "& " : " ",
                  name);
  }
  const bool is_described =
      flavour == Flavour::kInferMeta && !parameter.is_data();
  const char* tensor =
      is_described ? "phi::MetaTensor" : NameOf(parameter.tensor_class);
  include_if(!is_described && parameter.tensor_class == TensorClass::kRows,
             header::kSelectedRows);
  include_if(parameter.list, "<vector>");
  if (parameter.is_output())
    return parameter.list ? StrCat("std::vector<", tensor, "*> ", name)
                          : StrCat(tensor, "* ", name);
  if (parameter.list)
    return StrCat("const std::vector<const ", tensor, "*>& ", name);
  if (flavour == Flavour::kKernelHelper || parameter.is_data())
    return StrCat("const ", tensor, "* ", name);
  if (flavour != Flavour::kKernel || !parameter.nullable)
    return StrCat("const ", tensor, "& ", name);
  include_if(true, "\"paddle/utils/optional.h\"");
  return StrCat("const paddle::optional<", tensor, ">& ", name);
}

}  // namespace fluid2phi
