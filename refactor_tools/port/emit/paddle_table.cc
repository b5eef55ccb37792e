// operators.cc of a package: an Operator of wrapper/operator.h for each.
#include "base/quoting.h"
#include "port/emit/cpp_file.h"
#include "port/emit/paddle_package.h"
#include "port/plan/output_types.h"

namespace fluid2phi {
namespace {

template <typename Elements, typename Spell>
std::string Braced(const Elements& elements, Spell spell) {
  std::vector<std::string> texts;
  texts.reserve(elements.size());
  for (const auto& each : elements) texts.push_back(spell(each));
  return StrCat("{", StrJoin(texts, ", "), "}");
}

using Members = std::vector<std::pair<const char*, std::string>>;

// Those at the end that are empty are left out.
std::string MembersText(Members members) {
  while (!members.empty() && members.back().second == "{}") members.pop_back();
  std::vector<std::string> texts;
  for (const auto& [name, value] : members)
    texts.push_back(StrCat("\n/*", name, "=*/", value));
  return StrJoin(texts, ",");
}

std::string SlotText(const Parameter& slot) {
  return StrCat("SlotParameter{", CppString(slot.argument.name), ", ",
                CppString(slot.name),
                slot.list       ? ", /*is_list=*/true"
                : slot.optional ? ", /*is_list=*/false"
                                : "",
                slot.optional ? ", /*is_optional=*/true}" : "}");
}

std::string FunctionText(const PaddleFunction& function) {
  const auto attribute = [](const Parameter& each) {
    return StrCat("AttributeParameter{", CppString(each.argument.name), ", ",
                  CppString(each.name), ", ", CppString(each.type.Yaml()), "}");
  };
  return StrCat(
      "Function{",
      MembersText({{"inputs", Braced(function.inputs, SlotText)},
                   {"attributes", Braced(function.attributes, attribute)},
                   {"outputs", Braced(function.outputs, SlotText)}}),
      "}");
}

std::string LinkText(const DeclaredArgument& slot) {
  return StrCat("Gradient::Link{", CppString(slot.argument.name), ", From::k",
                slot.origin.kind == Argument::Kind::kInput ? "Input" : "Output",
                slot.is_gradient ? "Gradient, " : ", ",
                CppString(slot.origin.name), "}");
}

std::string GradientText(const PackagedOperator& op) {
  if (op.gradient == GradientKind::kNone) return "{}";
  std::string text = StrCat("{Gradient::Kind::k", NameOf(op.gradient));
  if (op.gradient == GradientKind::kMissing)
    StrAppend(&text, ", ", CppString(op.reason));
  if (op.gradient == GradientKind::kPassedOn)
    StrAppend(&text, ", ", CppString(op.plan->backward), ", ",
              Braced(op.plan->facts->gradients.front().slots, LinkText));
  return text + "}";
}

class EntryWriter {
 public:
  EntryWriter(const Program& program, const PackagedOperator& op)
      : program_(program), op_(op), plan_(*op.plan) {}

  std::string Text() const {
    const std::string& name = plan_.name;
    const std::string members = MembersText(
        {{"function", op_.function ? FunctionText(*op_.function) : "{}"},
         {"forward",
          CppString(plan_.forward != nullptr ? plan_.forward->name : "")},
         {"type", KernelType()},
         {"port", plan_.HasPortedKernel() ? Port() : "{}"},
         {"hosting", plan_.hosting.is_hosted() ? Hosting() : "{}"},
         {"starts", Starts()},
         {"gradient", GradientText(op_)},
         {"is_cuda_only", plan_.IsCudaOnly() ? "true" : "{}"},
         {"casts_to_complex", plan_.facts->casts_to_complex ? "true" : "{}"}});
    return StrCat("const Operator op_", name, " = {", CppString(name), ",",
                  members, "};\nconst bool has_", name,
                  op_.function ? StrCat(" = Register<op_", name, ">();\n")
                               : StrCat(" = Add(op_", name, ");\n"));
  }

 private:
  // The code may have picked a slot by its position.
  std::string Name(const Argument& argument) const {
    const Parameter* known = plan_.signature.Find(argument);
    return CppString((known != nullptr ? known->argument : argument).name);
  }

  std::string Plain(const Argument& argument) const {
    return StrCat(argument.kind == Argument::Kind::kAttribute ? "Attr("
                  : argument.kind == Argument::Kind::kInput   ? "In("
                                                              : "Out(",
                  Name(argument), ")");
  }

  std::string Passed(const std::vector<Parameter>& parameters) const {
    return Braced(parameters, [this](const Parameter& each) {
      if (each.choice == nullptr) return Plain(each.argument);
      return StrCat(
          each.choice->is_array() ? "IntArrayOf(" : "ScalarOf(",
          Name(each.choice->attribute), ", ",
          Braced(each.choice->sources,
                 [this](const auto& source) { return Name(source.slot); }),
          ")");
    });
  }

  std::string Port() const {
    std::vector<std::vector<Parameter>> checks;
    if (plan_.package_checks) checks = plan_.package_checks->input_checks;
    return StrCat(
        "Port{",
        MembersText({{"infer_meta", Passed(plan_.infer_meta->parameters)},
                     {"kernel", Passed(plan_.signature.parameters)},
                     {"input_checks", Braced(checks,
                                             [this](const auto& parameters) {
                                               return "Arguments" +
                                                      Passed(parameters);
                                             })},
                     {"rows_kernels", RowsKernels()}}),
        "}");
  }

  // A gradient's kernels that take dense inputs and give SelectedRows.
  std::string RowsKernels() const {
    std::vector<std::string> kernels;
    for (const auto& [suffix, signature] : plan_.sparse_variants) {
      std::vector<size_t> positions;
      bool takes_rows = false;
      for (const auto [position, each] :
           llvm::enumerate(signature.parameters)) {
        if (each.tensor_class != TensorClass::kRows) continue;
        positions.push_back(position);
        takes_rows |= each.is_input();
      }
      if (!takes_rows && !plan_.HasOpMaker())
        kernels.push_back(StrCat("RowsKernel{", CppString(plan_.name + suffix),
                                 ", {", StrJoin(positions, ", "), "}}"));
    }
    return StrCat("{", StrJoin(kernels, ", "), "}");
  }

  std::string Hosting() const {
    std::vector<std::string> types;
    if (op_.function && !plan_.HasPortedKernel()) {
      for (const auto& [output, type] : TypesOfOutputs(program_, plan_)) {
        // That is also what an output is taken for of which nothing is known.
        if (type.kind != SlotType::Kind::kKernelType)
          types.push_back(
              StrCat("{", Name(output), ", ", OutputRule(type), "}"));
      }
    }
    return StrCat("Hosting{/*library=*/", plan_.hosting.library,
                  types.empty() ? "" : StrCat(", {", StrJoin(types, ", "), "}"),
                  "}");
  }

  std::string Starts() const {
    std::vector<std::string> starts;
    for (const auto& [output, start] : plan_.output_starts) {
      if (!start.input.name.empty())
        starts.push_back(StrCat("Start{", Name(output), ", ", Name(start.input),
                                ", Start::Sharing::k", NameOf(start.sharing),
                                "}"));
    }
    return StrCat("{", StrJoin(starts, ", "), "}");
  }

  // Whether fluid demanded one type of all inputs, or of the source's entries.
  const char* Agreement() const {
    const KernelSelection& selection = plan_.facts->kernel_type;
    if (!plan_.HasOpMaker() || selection.choices.size() != 1) return "";
    if (selection.choices.front().source == KernelTypeFacts::Source::kAllInputs)
      return "kAllInputs";
    const Parameter* source = plan_.signature.Find(plan_.signature.data_type());
    return source != nullptr && source->list && !selection.skips_empty
               ? "kEntries"
               : "";
  }

  std::string Rule(const std::vector<Argument>& sources,
                   const std::string& constant, const std::string& kin,
                   const std::string& agreement,
                   const Argument& promoter) const {
    // Each member with its default, which need not be written at the end.
    std::vector<std::pair<std::string, std::string>> members = {
        {constant, "phi::DataType::UNDEFINED"},
        {kin.empty() ? "" : "TypeRule::Kin::k" + kin, "TypeRule::Kin::kSame"},
        {agreement.empty() ? "" : "TypeRule::Agreement::" + agreement,
         "TypeRule::Agreement::kNone"},
        {promoter.name.empty() ? "" : CppString(promoter.name), ""}};
    while (!members.empty() && members.back().first.empty()) members.pop_back();
    std::string text =
        Braced(sources, [this](const Argument& each) { return Plain(each); });
    for (const auto& [value, fallback] : members)
      StrAppend(&text, ", ", value.empty() ? fallback : value);
    return StrCat("TypeRule{", text, "}");
  }

  std::string KernelType() const {
    return Rule(plan_.signature.type_sources, plan_.signature.constant_type,
                NameOf(plan_.facts->kernel_type.conversion), Agreement(),
                plan_.signature.promoted_by);
  }

  std::string OutputRule(const SlotType& type) const {
    const bool is_by_flag = type.kind == SlotType::Kind::kByFlag;
    if (!is_by_flag && type.kind != SlotType::Kind::kByKernelType)
      return StrCat("OutputRule{", OutputType(type), "}");
    const auto entry = [](const auto& each) {
      return StrCat("{", DataTypeConstant(each.first), ", ",
                    DataTypeConstant(each.second), "}");
    };
    return is_by_flag
               ? StrCat("OutputRule{{}, {}, ", CppString(*type.names.begin()),
                        ", ", DataTypeConstant(type.cases.at("true")), ", ",
                        DataTypeConstant(type.cases.at("false")), "}")
               : StrCat("OutputRule{", KernelType(), ", ",
                        Braced(type.cases, entry), "}");
  }

  std::string OutputType(const SlotType& type) const {
    using Kind = SlotType::Kind;
    if (type.kind == Kind::kFixed)
      return Rule({}, DataTypeConstant(*type.names.begin()), "", "", {});
    return Rule(SourcesOf(type, plan_), FallbackOf(type, plan_),
                type.kind == Kind::kRealOfKernelType    ? "Real"
                : type.kind == Kind::kWidenedKernelType ? "Widened"
                                                        : "",
                "", PromoterOf(type, plan_));
  }

  const Program& program_;
  const PackagedOperator& op_;
  const OperatorPlan& plan_;
};

}  // namespace

std::string OperatorTable(const Program& program, const std::string& name,
                          const Package& package) {
  std::string text = StrCat(
      "// The package's operators, as wrapper/operator.h explains them.\n"
      "#include \"wrapper/custom_op.h\"\n\nnamespace wrapper {\n\n"
      "const char kPackage[] = ",
      CppString(name),
      ";\n\nnamespace {\n\nusing From = Gradient::Link::From;\n\n");
  for (const PackagedOperator& op : package)
    text += FormatCpp(EntryWriter(program, op).Text()) + "\n";
  return text + "}  // namespace\n}  // namespace wrapper\n";
}

}  // namespace fluid2phi
