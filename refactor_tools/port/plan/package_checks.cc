#include "port/plan/package_checks.h"

#include "api/headers.h"
#include "base/quoting.h"
#include "port/plan/function_porter.h"

namespace fluid2phi {
namespace {

const char* CheckerOf(AttributeRule::Kind kind) {
  switch (kind) {
    case AttributeRule::Kind::kInEnum:
      return "CheckInEnum";
    case AttributeRule::Kind::kGreaterThan:
      return "CheckGreaterThan";
    case AttributeRule::Kind::kEqualGreaterThan:
      return "CheckEqualGreaterThan";
    case AttributeRule::Kind::kCustomChecker:
      return "CheckCustom";
    case AttributeRule::Kind::kDefault:
      break;
  }
  return nullptr;
}

// With only those uses of the context that the cuts leave.
ContextFunction WhatIsLeftOf(const Program& program,
                             const SelectionCheck& check) {
  ContextFunction function = *program.FunctionAt(check.context);
  const auto is_cut = [&check](Range range) {
    return llvm::any_of(check.cuts, [range](const Edit& cut) {
      return cut.range.Contains(range) &&
             llvm::none_of(cut.holes, [range](Range hole) {
               return hole.Contains(range);
             });
    });
  };
  EraseIf(&function.sites,
          [&](const Site& site) { return is_cut(site.range); });
  EraseIf(&function.problems, [&](const auto& problem) {
    return is_cut({problem.first, problem.first + 1});
  });
  return function;
}

class ChecksPlanner {
 public:
  ChecksPlanner(const Program& program, const OperatorPlan& plan)
      : program_(program), plan_(plan) {
    checks.function.unit = plan.unit;
    checks.function.code.includes = {header::kCheckSupport, "<string>"};
  }

  void AddAttribute(const DeclaredArgument& attribute) {
    const std::string& name = attribute.argument.name;
    std::string conditions;
    std::string fallback;
    for (const AttributeRule& rule : plan_.facts->checks.attribute_rules) {
      if (rule.attribute != name) continue;
      SetOrigin(rule.expression);
      std::string preparation;
      for (const Span& statement : rule.preparation)
        preparation += Rendered(statement) + "\n";
      const std::string value =
          rule.constant.empty() ? Rendered(rule.expression) : rule.constant;
      if (rule.kind == AttributeRule::Kind::kDefault) {
        fallback = StrCat(preparation, "return ", value, ";\n");
        continue;
      }
      const std::string call =
          StrCat(CheckerOf(rule.kind), "<", attribute.type.Cpp(), ">(",
                 CppString(name), ", attribute_value, ", value, ");\n");
      conditions +=
          preparation.empty() ? call : StrCat("{\n", preparation, call, "}\n");
    }
    const std::string stem =
        StrCat(CamelCase(plan_.name), CamelCase(SnakeCase(name)), "Attribute");
    if (!conditions.empty()) {
      Define("void", "Check" + stem,
             StrCat("(const ", attribute.type.Cpp(), "& attribute_value) {\n",
                    conditions, "}"),
             "ATTRIBUTE_CHECK", CppString(name));
    }
    if (!fallback.empty()) {
      checks.computed_defaults.insert(name);
      Define(attribute.type.Cpp(), "DefaultOf" + stem,
             StrCat("() {\n", fallback, "}"), "ATTRIBUTE_DEFAULT",
             CppString(name));
    }
  }

  void AddInputCheck(const SelectionCheck& check) {
    const std::string& file = check.context.file;
    const ContextFunction function = WhatIsLeftOf(program_, check);
    SetOrigin({file, function.body});
    const Signature signature = SignatureFor(NeedsOf(program_, file, function));
    const FunctionPorter porter = FunctionPorter::ForEntry(
        program_, file, function, plan_.name, signature, signature.parameters);
    std::vector<Edit> edits = porter.BodyEdits();
    llvm::append_range(edits, check.cuts);
    const std::string parameters = porter.ParameterList(
        ContextType().spelling, &checks.function.code.includes);
    const size_t index = checks.input_checks.size();
    checks.input_checks.push_back(signature.parameters);
    Define("void",
           StrCat("Check", CamelCase(plan_.name), "Inputs",
                  index == 0 ? "" : StrCat(index + 1)),
           StrCat("(", parameters, ")",
                  Rendered({file, function.body}, std::move(edits))),
           "INPUT_CHECK", StrCat(index));
  }

  ChecksPlan checks;

 private:
  // A package has dense tensors alone, and passes a value tensor as it is.
  Signature SignatureFor(const Needs& needs) const {
    Signature signature;
    for (const auto& [argument, need] : needs.arguments) {
      if (argument == kOperatorType) continue;
      const Parameter* known = plan_.signature.Find(argument);
      Parameter& parameter = signature.parameters.emplace_back(
          Parameter{argument, SnakeCase(argument.name),
                    known != nullptr ? known->list : need.IsList(),
                    known == nullptr || known->nullable, false, need.type});
      if (parameter.list && need.as_rows)
        parameter.tensor_class = TensorClass::kEither;
      // It is only asked whether the operator has it.
      if (parameter.is_attribute() && !need.type.is_known())
        signature.parameters.pop_back();
    }
    return signature;
  }

  void SetOrigin(const Span& span) {
    if (checks.function.origin.file.empty()) checks.function.origin = span;
  }

  std::string Rendered(const Span& span, std::vector<Edit> edits = {}) {
    Rendering code =
        RenderBody(program_, span, {plan_.unit->backend}, std::move(edits));
    std::string text = std::exchange(code.text, "");
    checks.function.code.Append(std::move(code));
    return text;
  }

  void Define(const std::string& result, const std::string& name,
              const std::string& rest, const char* role,
              const std::string& key) {
    StrAppend(&checks.function.code.text, result, " ", name, rest, "\n\n");
    StrAppend(&checks.registration, "WRAPPER_", role, "(", plan_.name, ", ",
              key, ", @NAMESPACE@::", name, ");\n");
  }

  const Program& program_;
  const OperatorPlan& plan_;
};

}  // namespace

bool PlanPackageChecks(const Program& program,
                       const std::set<std::string>& attributes,
                       HelperCollector* collector, OperatorPlan* plan) {
  const OperatorChecks& facts = plan->facts->checks;
  llvm::append_range(plan->problems, facts.problems);
  if (!facts.problems.empty()) return false;
  ChecksPlanner planner(program, *plan);
  std::set<std::string> left = attributes;
  for (const DeclaredArgument& each : plan->facts->arguments) {
    if (each.argument.kind == Argument::Kind::kAttribute &&
        left.erase(each.argument.name) > 0)
      planner.AddAttribute(each);
  }
  for (const SelectionCheck& check : facts.selection)
    planner.AddInputCheck(check);
  ChecksPlan& checks = planner.checks;
  if (checks.registration.empty()) return true;
  // The port's own check reads the file without the wrapper's prelude.
  checks.registration =
      StrCat("#ifdef WRAPPER_INPUT_CHECK\n", checks.registration, "#endif\n");
  if (!Complete(collector, &checks.function, plan)) return false;
  plan->package_checks = std::move(checks);
  return true;
}

}  // namespace fluid2phi
