// operators.cc of a package: what each kernel and InferMeta is given.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "emit/cpp_file.h"
#include "emit/paddle_package.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

using absl::StrCat;

template <typename Elements, typename Spell>
std::string Braced(const Elements& elements, Spell spell) {
  std::vector<std::string> texts;
  texts.reserve(elements.size());
  for (const auto& each : elements) texts.push_back(spell(each));
  return StrCat("{", absl::StrJoin(texts, ", "), "}");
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
        ",\n/*kernel=*/", Braced(plan_.signature.parameters, parameter), "}");
  }

 private:
  // The function's parameter that stands behind it, and how. Null for none.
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

  std::string Type() const {
    const Signature& signature = plan_.signature;
    const std::string& kin = plan_.facts->kernel_type.conversion;
    std::string text = Braced(signature.type_sources,
                              [this](const auto& each) { return Plain(each); });
    if (!signature.constant_type.empty() || !kin.empty())
      absl::StrAppend(&text, ", ",
                      signature.constant_type.empty()
                          ? "phi::DataType::UNDEFINED"
                          : signature.constant_type);
    if (!kin.empty()) absl::StrAppend(&text, ", KernelType::Kin::k", kin);
    return StrCat("{", text, "}");
  }

  const PaddleFunction& function_;
  const OperatorPlan& plan_;
};

std::string Entry(const std::string& package, const PaddleFunction& function) {
  const OperatorPlan& plan = *function.plan;
  std::string steps = StepWriter(function, plan).Text();
  if (function.gradient != nullptr)
    absl::StrAppend(&steps, ",\n",
                    StepWriter(function, *function.gradient).Text());
  if (function.lacks_gradient())
    absl::StrAppend(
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
                             CppString(each.type), "}");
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
