// __init__.py of a package: one function for each operator.
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/quoting.h"
#include "port/emit/paddle_package.h"

namespace fluid2phi {
namespace {

// Whether only the package can tell it, when it is imported.
bool HasComputedDefault(const OperatorPlan& plan, const Parameter& attribute) {
  if (plan.HasPortedKernel())
    return plan.package_checks && plan.package_checks->computed_defaults.count(
                                      attribute.argument.name) > 0;
  return !plan.facts->checks.problems.empty() ||
         (attribute.has_default && attribute.default_value.empty());
}

// Fluid left an output's type to the Python wrapper, and only an InferMeta
// makes that needless. Empty if there is one.
std::string KeywordOfTypes(const OperatorPlan& plan,
                           const PaddleFunction& function) {
  return plan.HasPortedKernel() ? "" : function.Unused("output_dtypes");
}

std::string Parameters(const OperatorPlan& plan,
                       const PaddleFunction& function) {
  std::string text;
  bool follows_default = false;
  for (const Parameter& each :
       llvm::concat<const Parameter>(function.inputs, function.attributes)) {
    std::string fallback = each.is_attribute() ? PythonValue(each.default_value)
                           : each.optional     ? "None"
                                               : "";
    if (each.is_attribute() && HasComputedDefault(plan, each))
      fallback = StrCat("_call.default(", PythonString(plan.name), ", ",
                        PythonString(each.argument.name), ")");
    if (fallback.empty() && follows_default) fallback = "_call.REQUIRED";
    follows_default = !fallback.empty();
    StrAppend(&text, "    ", PythonName(each.name), follows_default ? "=" : "",
              fallback, ",\n");
  }
  const char* opening = "    *,\n";
  for (const Parameter& output : function.outputs) {
    const std::string keyword = function.KeywordOf(output);
    if (!keyword.empty())
      StrAppend(&text, std::exchange(opening, ""), "    ", keyword,
                !output.optional ? ""
                : output.list    ? "=0"
                                 : "=True",
                ",\n");
  }
  if (const std::string keyword = KeywordOfTypes(plan, function);
      !keyword.empty())
    StrAppend(&text, opening, "    ", keyword, "=None,\n");
  return text;
}

std::string Section(const char* title, const std::vector<Parameter>& parameters,
                    const OperatorFacts& op) {
  std::string text;
  for (const Parameter& each : parameters) {
    const auto declared = llvm::find_if(op.arguments, [&](const auto& other) {
      return other.argument == each.argument;
    });
    std::string line = StrCat(PythonName(each.name), ": ", declared->comment);
    absl::RemoveExtraAsciiWhitespace(&line);
    StrAppend(&text, "\n    ", StrReplaceAll(line, {{"\n", " "}}));
  }
  return text.empty() ? "" : StrCat("\n\n", title, ":", text);
}

std::string Docstring(const std::string& text) {
  std::string docstring = "    \"\"\"";
  const char* indent = "";
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::string quoted =
        PythonString(std::string(absl::StripTrailingAsciiWhitespace(line)));
    StrAppend(&docstring, quoted.size() > 2 ? indent : "",
              quoted.substr(1, quoted.size() - 2), "\n");
    indent = "    ";
  }
  return docstring + "    \"\"\"\n";
}

std::string Definition(const PackagedOperator& op,
                       const PaddleFunction& function) {
  std::string call =
      "_call.run(\n        " + PythonString(op.plan->name) + ",\n";
  for (const Parameter& each :
       llvm::concat<const Parameter>(function.inputs, function.attributes))
    StrAppend(&call, "        ", PythonName(each.name), ",\n");
  std::vector<std::string> fields;
  for (const Parameter& output : function.outputs) {
    fields.push_back(PythonName(output.name));
    if (const std::string keyword = function.KeywordOf(output);
        !keyword.empty())
      StrAppend(&call, "        ", keyword, ",\n");
  }
  if (const std::string keyword = KeywordOfTypes(*op.plan, function);
      !keyword.empty())
    StrAppend(&call, "        output_dtypes=", keyword, ",\n");
  call += "    )";
  std::string text = "\n\n";
  if (fields.size() > 1) {
    const std::string type = CamelCase(SnakeCase(op.plan->name)) + "Outputs";
    StrAppend(&text, type, " = _call.outputs(\"", type, "\", \"",
              StrJoin(fields, " "), "\")\n\n\n");
    call = StrCat(type, "(*", call, ")");
  }
  return StrCat(text, "@_call.api\ndef ", PythonName(op.plan->name), "(\n",
                Parameters(*op.plan, function), "):\n",
                Docstring(DocstringText(op)), "    return ", call, "\n");
}

json::Object FunctionFacts(const OperatorPlan& plan,
                           const PaddleFunction& function) {
  const auto by_fluid_name = [](const std::vector<Parameter>& parameters) {
    json::Object names;
    for (const Parameter& each : parameters)
      names[ValidUtf8(each.argument.name)] = PythonName(each.name);
    return names;
  };
  json::Array outputs;
  for (const Parameter& output : function.outputs) {
    json::Object facts{{"slot", ValidUtf8(output.argument.name)},
                       {"switch", function.KeywordOf(output)}};
    if (output.list) facts["list"] = true;
    outputs.push_back(std::move(facts));
  }
  return json::Object{{"function", PythonName(plan.name)},
                      {"inputs", by_fluid_name(function.inputs)},
                      {"attributes", by_fluid_name(function.attributes)},
                      {"outputs", std::move(outputs)},
                      {"dtypes", KeywordOfTypes(plan, function)}};
}

}  // namespace

std::string PythonValue(StringRef text) {
  std::string value;
  const bool is_list = text.consume_front("{") && text.consume_back("}");
  while (!text.empty()) {
    if (text.front() != '"') {
      const StringRef word = text.substr(0, text.find(','));
      value += word == "true" ? "True" : word == "false" ? "False" : word;
      text = text.drop_front(word.size());
    } else {
      std::string bytes;
      for (text = text.drop_front(); !text.consume_front("\"");) {
        unsigned octal = 0;
        if (!text.consume_front("\\")) {
          bytes += text.front();
        } else if (!text.take_front(3).getAsInteger(8, octal)) {
          bytes += static_cast<char>(octal);
          text = text.drop_front(2);
        } else {
          bytes += text.front() == 'n'   ? '\n'
                   : text.front() == 't' ? '\t'
                                         : text.front();
        }
        text = text.drop_front();
      }
      value += PythonString(bytes);
    }
    if (text.consume_front(", ")) value += ", ";
  }
  return is_list ? StrCat("(", value, value.empty() ? ")" : ",)") : value;
}

std::string DocstringText(const PackagedOperator& op) {
  const OperatorFacts& facts = *op.plan->facts;
  const PaddleFunction function = op.function.value_or(PaddleFunction());
  std::vector<Parameter> arguments = function.inputs;
  llvm::append_range(arguments, function.attributes);
  const std::string comment(absl::StripAsciiWhitespace(facts.comment));
  return StrCat(comment.empty() ? facts.name : comment,
                Section("Args", arguments, facts),
                Section("Returns", function.outputs, facts));
}

std::string PythonModule(const Package& package) {
  std::string names;
  std::string definitions;
  for (const PackagedOperator& op : package) {
    if (!op.function) continue;
    StrAppend(&names, "    ", PythonString(PythonName(op.plan->name)), ",\n");
    definitions += Definition(op, *op.function);
  }
  return StrCat(
      "\"\"\"Operators that were written for fluid.\"\"\"\n\n"
      "from . import _call, models, routing\n\n__all__ = [\n",
      names, "]\n", definitions);
}

json::Object PythonCallFacts(const PackagedOperator& op,
                             const Package& package) {
  const OperatorPlan* called =
      op.plan->forward != nullptr ? op.plan->forward : op.plan;
  const auto entry = llvm::find_if(
      package, [called](const auto& each) { return each.plan == called; });
  json::Object facts = entry != package.end() && entry->function
                           ? FunctionFacts(*called, *entry->function)
                           : json::Object{{"by_slots", true}};
  json::Object starts;
  for (const OperatorPlan* plan = op.plan; plan != nullptr;
       plan = plan->forward) {
    json::Object of_plan;
    for (const auto& [output, start] : plan->output_starts) {
      of_plan[ValidUtf8(output.name)] =
          json::Object{{"input", ValidUtf8(start.input.name)},
                       {"sharing", NameOf(start.sharing)}};
    }
    starts[plan->name] = std::move(of_plan);
  }
  facts["starts"] = std::move(starts);
  return facts;
}

}  // namespace fluid2phi
