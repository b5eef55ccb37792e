#include "port/emit/checker_facts.h"

#include <cmath>
#include <set>

#include "base/quoting.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

std::vector<Span> CodeOf(const Program& program, const OperatorPlan& plan) {
  std::vector<Span> spans = {plan.facts->maker};
  std::vector<Span> entries = {plan.facts->infer_shape};
  for (const auto& [backend, kernel] : plan.kernels) {
    entries.push_back(kernel.facts->compute);
    if (!kernel.function) continue;
    for (const Chunk* chunk : kernel.function->carried.visible)
      spans.push_back(chunk->span);
    for (const auto& [unit, chunks] : kernel.function->carried.compiled) {
      for (const Chunk* chunk : chunks) spans.push_back(chunk->span);
    }
  }
  if (plan.infer_meta) {
    for (const Chunk* chunk : plan.infer_meta->function.carried.visible)
      spans.push_back(chunk->span);
  }
  for (const Span& entry : entries) {
    if (const ContextFunction* function = program.FunctionAt(entry))
      spans.push_back({entry.file, function->body});
  }
  llvm::erase_if(spans, [](const Span& span) { return span.file.empty(); });
  return spans;
}

void AddLiterals(const Program& program, const OperatorPlan& plan,
                 json::Object* facts) {
  std::set<double> numbers;
  std::set<std::string> strings;
  for (const Span& span : CodeOf(program, plan)) {
    const SourceText& text = program.Text(span.file);
    for (const Token& token : text.Tokens(span.range)) {
      const std::string spelling(text.Text(token));
      if (StringRef(spelling).contains("SelectedRows") ||
          spelling == "SELECTED_ROWS")
        (*facts)["selected_rows"] = true;
      if (spelling == "SetLoDLevel") (*facts)["sets_lod_level"] = true;
      if (token.kind == Token::Kind::kNumber) {
        const double value = std::strtod(spelling.c_str(), nullptr);
        if (std::isfinite(value)) numbers.insert(value);
      }
      // A word that the code may compare an attribute with, and not a message.
      const StringRef word = StringRef(spelling).trim('"');
      const std::string_view before = text.WordBefore(token.range.begin);
      const std::string_view callee =
          text.WordBefore(text.TokenBefore(token.range.begin).begin);
      const bool is_name =
          before == "(" && (callee == ">" || callee == "GradVarName" ||
                            StringRef(callee).contains("put"));
      if (token.kind == Token::Kind::kString && !is_name && word.size() <= 24 &&
          llvm::all_of(word,
                       [](char c) {
                         return llvm::isAlnum(c) || c == '_' || c == '-';
                       }) &&
          llvm::none_of(plan.signature.parameters, [&](const Parameter& each) {
            return each.argument.name == word;
          })) {
        strings.insert(word.str());
      }
    }
  }
  (*facts)["numbers"] = json::Array(numbers);
  (*facts)["strings"] = json::Array(strings);
}

// The argument that has the kernel's very type. No name if none does.
Argument TypeGiver(const OperatorPlan& plan) {
  return plan.facts->kernel_type.conversion == Conversion::kNone
             ? plan.signature.data_type()
             : Argument();
}

json::Object SlotFacts(const OperatorPlan& plan, const Parameter& slot) {
  std::set<std::string> dtypes;
  bool has_kernel_type = false;
  for (const auto& [backend, kernel] : plan.kernels) {
    const auto type = kernel.facts->slot_types.find(slot.argument);
    has_kernel_type |= type != kernel.facts->slot_types.end() &&
                       type->second.kind == SlotType::Kind::kKernelType;
    if (type == kernel.facts->slot_types.end() ||
        type->second.kind != SlotType::Kind::kFixed)
      continue;
    if (!(slot.argument == TypeGiver(plan)))
      dtypes.insert(type->second.names.begin(), type->second.names.end());
  }
  // Only a complex type has a real counterpart.
  if (plan.facts->kernel_type.conversion == Conversion::kReal &&
      slot.argument == plan.signature.data_type())
    dtypes = {"complex64", "complex128"};
  json::Object facts{{"name", ValidUtf8(slot.argument.name)},
                     {"optional", slot.optional},
                     {"list", slot.list},
                     {"kernel_type", has_kernel_type},
                     {"dtypes", json::Array(dtypes)}};
  for (const Parameter& each : plan.signature.parameters) {
    if (each.choice != nullptr &&
        llvm::is_contained(each.choice->sources,
                           ValueSource{slot.argument, slot.list})) {
      facts["fills_value"] = true;
      facts["one_element"] = slot.list || !each.choice->is_array();
    }
  }
  return facts;
}

// `passed_on` are the attributes that its gradients read. They get them from
// it.
json::Object FactsOf(const Program& program, const OperatorPlan& plan,
                     std::vector<Parameter> passed_on) {
  json::Array inputs;
  json::Array outputs;
  json::Array attributes;
  std::vector<Parameter> parameters = plan.signature.parameters;
  llvm::append_range(parameters, plan.signature.value_tensors);
  for (Parameter& attribute : passed_on) {
    const auto declared = llvm::find_if(
        plan.facts->arguments,
        [&](const auto& each) { return each.argument == attribute.argument; });
    if (declared == plan.facts->arguments.end() ||
        llvm::any_of(parameters, [&](const Parameter& each) {
          return each.argument == attribute.argument;
        }))
      continue;
    attribute.has_default = declared->has_default;
    parameters.push_back(attribute);
  }
  for (const Parameter& each : parameters) {
    if (each.is_attribute()) {
      const AttributeType type =
          each.choice != nullptr ? each.choice->attribute_type : each.type;
      attributes.push_back(json::Object{{"name", ValidUtf8(each.argument.name)},
                                        {"type", type.Yaml()},
                                        {"required", !each.has_default}});
    } else if (plan.facts->maker.file.empty() ||
               llvm::any_of(plan.facts->arguments, [&](const auto& declared) {
                 return declared.argument == each.argument;
               })) {
      (each.is_input() ? inputs : outputs).push_back(SlotFacts(plan, each));
    }
  }
  json::Object facts{{"name", plan.name},
                     {"data_type", ValidUtf8(TypeGiver(plan).name)},
                     {"inputs", std::move(inputs)},
                     {"outputs", std::move(outputs)},
                     {"attributes", std::move(attributes)}};
  AddLiterals(program, plan, &facts);
  if (!plan.HasPortedKernel()) facts["incomplete"] = true;
  if (plan.infer_meta && (plan.infer_meta->drops_checks ||
                          !plan.infer_meta->shapes_from_lod.empty()))
    facts["shape_in_kernel"] = true;
  if (const auto cpu = plan.kernels.find(Backend::kCpu);
      cpu != plan.kernels.end() && cpu->second.facts->only_throws)
    facts["cpu_only_throws"] = true;
  if (const auto gpu = plan.kernels.find(Backend::kGpu);
      gpu != plan.kernels.end())
    facts["gpu_types"] = json::Array(gpu->second.facts->element_types);
  llvm::append_range(passed_on,
                     plan.signature.OfKind(Argument::Kind::kAttribute));
  if (plan.forward != nullptr)
    facts["forward"] = FactsOf(program, *plan.forward, std::move(passed_on));
  return facts;
}

}  // namespace

json::Object CheckerFacts(const Program& program, const OperatorPlan& plan) {
  return FactsOf(program, plan, {});
}

}  // namespace fluid2phi
