// operators.cc of a package: what each kernel and InferMeta is given.
#include "absl/strings/substitute.h"
#include "base/quoting.h"
#include "port/emit/cpp_file.h"
#include "port/emit/paddle_package.h"

namespace fluid2phi {
namespace {

template <typename Elements, typename Spell>
std::string Braced(const Elements& elements, Spell spell) {
  std::vector<std::string> texts;
  texts.reserve(elements.size());
  for (const auto& each : elements) texts.push_back(spell(each));
  return StrCat("{", StrJoin(texts, ", "), "}");
}

// The operator or its gradient.
class StepWriter {
 public:
  StepWriter(const PaddleFunction& function, const OperatorPlan& plan)
      : function_(function), plan_(plan) {}

  std::string Text() const {
    const auto parameter = [this](const Parameter& each) {
      return each.choice != nullptr ? Choice(*each.choice)
                                    : Plain(each.argument);
    };
    return StrCat(
        "{", CppString(plan_.name), ",\n/*type=*/", Type(),
        ",\n/*infer_meta=*/", Braced(plan_.infer_meta->parameters, parameter),
        ",\n/*kernel=*/", Braced(plan_.signature.parameters, parameter),
        LastMembers(), "}");
  }

 private:
  // How the function's parameter supplies this one, and which it is. Null for
  // none.
  std::pair<const char*, const Parameter*> Resolve(
      const Argument& argument) const {
    if (argument.kind == Argument::Kind::kAttribute)
      return {"Attr", function_.Find(argument)};
    if (&plan_ == function_.plan)
      return {argument.kind == Argument::Kind::kInput ? "In" : "Out",
              function_.Find(argument)};
    const DeclaredArgument* made = MadeSlot(plan_, argument);
    if (made == nullptr) return {};
    const bool of_input = made->origin.kind == Argument::Kind::kInput;
    // In fluid, the input's variable had the output's values by then.
    for (const auto& [output, start] : function_.plan->output_starts) {
      if (!made->is_gradient && start.input == made->origin &&
          start.sharing == OutputStart::Sharing::kSame &&
          !function_.Find(output)->optional)
        return {"ForwardOut", function_.Find(output)};
    }
    return {made->is_gradient ? (of_input ? "InGrad" : "OutGrad")
                              : (of_input ? "In" : "ForwardOut"),
            function_.Find(made->origin)};
  }

  std::string Plain(const Argument& argument) const {
    const auto [kind, parameter] = Resolve(argument);
    return parameter != nullptr
               ? StrCat(kind, "(", CppString(parameter->name), ")")
               : "Absent()";
  }

  std::string Choice(const ValueChoice& choice) const {
    std::vector<std::string> tensors;
    for (const ValueSource& source : choice.sources) {
      if (const Parameter* input = Resolve(source.slot).second)
        tensors.push_back(input->name);
    }
    return StrCat(choice.is_array() ? "IntArrayOf(" : "ScalarOf(",
                  CppString(function_.Find(choice.attribute)->name), ", ",
                  Braced(tensors, CppString), ")");
  }

  // Those at the end that are empty are left out.
  std::string LastMembers() const {
    std::vector<std::pair<const char*, std::vector<std::string>>> members = {
        {"starts", Starts()},
        {"input_checks", InputChecks()},
        {"rows_kernels", RowsKernels()}};
    while (!members.empty() && members.back().second.empty())
      members.pop_back();
    std::string text;
    for (const auto& [name, entries] : members)
      StrAppend(&text, ",\n/*", name, "=*/{", StrJoin(entries, ", "), "}");
    return text;
  }

  std::vector<std::string> Starts() const {
    std::vector<std::string> starts;
    for (const auto& [output, start] : plan_.output_starts) {
      if (!start.input.name.empty())
        starts.push_back(StrCat("{", Plain(output), ", ", Plain(start.input),
                                ", Start::Sharing::k", NameOf(start.sharing),
                                "}"));
    }
    return starts;
  }

  std::vector<std::string> InputChecks() const {
    std::vector<std::string> checks;
    if (!plan_.package_checks) return checks;
    for (const auto& parameters : plan_.package_checks->input_checks)
      checks.push_back("Arguments" +
                       Braced(parameters, [this](const Parameter& each) {
                         return Plain(each.argument);
                       }));
    return checks;
  }

  // A gradient's kernels that take dense inputs and give SelectedRows.
  std::vector<std::string> RowsKernels() const {
    std::vector<std::string> kernels;
    if (plan_.forward == nullptr) return kernels;
    for (const auto& [suffix, signature] : plan_.sparse_variants) {
      std::vector<size_t> positions;
      bool takes_rows = false;
      for (const auto [position, each] :
           llvm::enumerate(signature.parameters)) {
        if (each.tensor_class != TensorClass::kRows) continue;
        positions.push_back(position);
        takes_rows |= each.is_input();
      }
      if (!takes_rows)
        kernels.push_back(StrCat("RowsKernel{", CppString(plan_.name + suffix),
                                 ", {", StrJoin(positions, ", "), "}}"));
    }
    return kernels;
  }

  // Whether fluid demanded one type of all inputs, or of the source's entries.
  const char* Agreement() const {
    const KernelSelection& selection = plan_.facts->kernel_type;
    if (plan_.forward != nullptr || selection.choices.size() != 1) return "";
    if (selection.choices.front().source == KernelTypeFacts::Source::kAllInputs)
      return "kAllInputs";
    const Parameter* source = plan_.signature.Find(plan_.signature.data_type());
    return source != nullptr && source->list && !selection.skips_empty
               ? "kEntries"
               : "";
  }

  std::string Type() const {
    const Signature& signature = plan_.signature;
    const std::string kin = NameOf(plan_.facts->kernel_type.conversion);
    std::string text = Braced(signature.type_sources,
                              [this](const auto& each) { return Plain(each); });
    const std::string agreement = Agreement();
    if (!signature.constant_type.empty() || !kin.empty() || !agreement.empty())
      StrAppend(&text, ", ",
                signature.constant_type.empty() ? "phi::DataType::UNDEFINED"
                                                : signature.constant_type);
    if (!kin.empty() || !agreement.empty())
      StrAppend(&text, ", KernelType::Kin::k", kin.empty() ? "Same" : kin);
    if (!agreement.empty())
      StrAppend(&text, ", KernelType::Agreement::", agreement);
    return StrCat("{", text, "}");
  }

  const PaddleFunction& function_;
  const OperatorPlan& plan_;
};

std::string Entry(const std::string& package, const PaddleFunction& function) {
  const OperatorPlan& plan = *function.plan;
  std::string steps = StepWriter(function, plan).Text();
  if (function.gradient != nullptr)
    StrAppend(&steps, ",\n", StepWriter(function, *function.gradient).Text());
  if (function.lacks_gradient())
    StrAppend(
        &steps, ",\n/*gradient=*/{},\n",
        CppString(plan.backward.empty()
                      ? "its grad maker makes no operator that was ported as "
                        "its gradient"
                      : plan.backward + " was refused"));
  return absl::Substitute(
      "const Operator op_$0 = {$1,\n/*inputs=*/$2,\n/*attributes=*/$3,\n"
      "/*outputs=*/$4,\n$5};\nconst bool has_$0 = Register<op_$0>();\n\n",
      plan.name, CppString(CustomOpName(package, plan)),
      Braced(function.inputs,
             [](const Parameter& each) {
               return StrCat("{", CppString(each.name),
                             each.list ? ", /*list=*/true}" : "}");
             }),
      Braced(function.attributes,
             [](const Parameter& each) {
               return StrCat("Attribute{", CppString(each.name), ", ",
                             CppString(each.type.Cpp()), ", ",
                             CppString(each.argument.name), "}");
             }),
      Braced(function.outputs,
             [](const Parameter& each) { return CppString(each.name); }),
      steps);
}

}  // namespace

std::string OperatorTable(const std::string& package,
                          const std::vector<PaddleFunction>& functions) {
  std::string text =
      "// The custom operators, and what their kernels and InferMeta functions "
      "are given.\n#include \"wrapper/custom_op.h\"\n\n"
      "namespace wrapper {\nnamespace {\n\n";
  for (const PaddleFunction& function : functions)
    text += FormatCpp(Entry(package, function)) + "\n";
  return text + "}  // namespace\n}  // namespace wrapper\n";
}

}  // namespace fluid2phi
