#include "port/python_replacements.h"

#include "base/quoting.h"
#include "port/emit/paddle_package.h"
#include "port/python_callers.h"

namespace fluid2phi {
namespace {

// The expression for a slot or an attribute. Empty if the call leaves it out.
std::string ValueIn(const PythonDict& dict, const Parameter& parameter) {
  const std::string& key = parameter.argument.name;
  if (dict.expression.empty()) {
    const auto found = dict.entries.find(key);
    if (found == dict.entries.end()) return "";
    const bool is_single = !parameter.is_attribute() && !parameter.list;
    return is_single && !found->second.sole_element.empty()
               ? found->second.sole_element
               : found->second.text;
  }
  if (dict.keys && dict.keys->count(key) == 0) return "";
  const std::string fallback = parameter.is_attribute()
                                   ? PythonValue(parameter.default_value)
                               : parameter.optional ? "None"
                                                    : "";
  return fallback.empty() || parameter.is_output()
             ? StrCat(dict.expression, "[", PythonString(key), "]")
             : StrCat(dict.expression, ".get(", PythonString(key), ", ",
                      fallback, ")");
}

std::string CallText(const std::string& package, const OperatorPlan& plan,
                     const PaddleFunction& function,
                     const PythonCaller& caller) {
  std::vector<std::string> arguments;
  for (const Parameter& each :
       llvm::concat<const Parameter>(function.inputs, function.attributes)) {
    const std::string value =
        ValueIn(each.is_input() ? caller.inputs : caller.attributes, each);
    if (!value.empty())
      arguments.push_back(StrCat(PythonName(each.name), "=", value));
  }
  std::vector<std::string> targets;
  for (const Parameter& output : function.outputs) {
    const std::string target = ValueIn(caller.outputs, output);
    targets.push_back(target.empty() ? "_" : target);
    const std::string keyword = function.KeywordOf(output);
    if (output.list) {
      arguments.push_back(StrCat(
          keyword, "=", target.empty() ? "0" : StrCat("len(", target, ")")));
    } else if (!keyword.empty() && target.empty()) {
      arguments.push_back(keyword + "=False");
    }
  }
  return StrCat(StrJoin(targets, ", "), targets.empty() ? "" : " = ", package,
                ".", PythonName(plan.name), "(", StrJoin(arguments, ", "), ")");
}

}  // namespace

void ReportPythonCallers(const std::string& package,
                         const std::list<OperatorPlan>& plans,
                         llvm::function_ref<bool(const OperatorPlan&)> is_held,
                         SourceTree* tree, Report* report) {
  for (const std::string& path : tree->python_files()) {
    for (const PythonCaller& caller :
         FindPythonCallers(tree->files().Bytes(path))) {
      const bool loads = caller.api == "load_op_library";
      const auto plan = llvm::find_if(plans, [&](const OperatorPlan& each) {
        return each.name == caller.op && each.facts != nullptr &&
               each.HasOpMaker() && is_held(each);
      });
      const std::string replacement =
          loads ? "import " + package
          : plan != plans.end() && caller.names_slots
              ? CallText(package, *plan, FunctionOf(*plan, plans), caller)
              : "";
      report->python_callers.push_back(
          {path, caller.line, caller.api, caller.op, replacement});
      report->Add(
          {Severity::kNote, Diag::kPythonCaller, path, caller.line,
           caller.column,
           StrCat(caller.api, " is fluid's way to ", loads ? "load" : "call",
                  " an operator, and must change",
                  replacement.empty() ? "" : " to: ", replacement),
           caller.op});
    }
  }
}

}  // namespace fluid2phi
