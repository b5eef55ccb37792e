// __init__.py of a package: one function for each operator.
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/quoting.h"
#include "port/emit/paddle_package.h"

namespace fluid2phi {
namespace {

// The keyword with which a caller does without an optional output.
std::string SwitchOf(const PaddleFunction& function, const Parameter& output) {
  std::string name = "with_" + output.name;
  while (llvm::any_of(
      llvm::concat<const Parameter>(function.inputs, function.attributes),
      [&name](const Parameter& each) { return each.name == name; }))
    name += '_';
  return name;
}

// From C++ as ops.yaml has it. Lists become tuples, which nobody can change.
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

std::string Parameters(const PaddleFunction& function) {
  std::string text;
  bool follows_default = false;
  for (const Parameter& each :
       llvm::concat<const Parameter>(function.inputs, function.attributes)) {
    std::string fallback = each.is_attribute() ? PythonValue(each.default_value)
                           : each.optional     ? "None"
                                               : "";
    if (const auto& checks = function.plan->package_checks;
        checks && each.is_attribute() &&
        checks->computed_defaults.count(each.argument.name) > 0) {
      fallback = StrCat("_call.default(", PythonString(function.plan->name),
                        ", ", PythonString(each.argument.name), ", \"",
                        each.type.Yaml(), "\")");
    }
    if (fallback.empty() && follows_default) fallback = "_call.REQUIRED";
    follows_default = !fallback.empty();
    StrAppend(&text, "    ", PythonName(each.name), follows_default ? "=" : "",
              fallback, ",\n");
  }
  const char* opening = "    *,\n";
  for (const Parameter& output : function.outputs) {
    if (output.optional)
      StrAppend(&text, std::exchange(opening, ""), "    ",
                SwitchOf(function, output), "=True,\n");
  }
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

std::string Docstring(const PaddleFunction& function) {
  const std::string text = DocstringText(function);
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

std::string Passed(const std::vector<Parameter>& parameters) {
  std::string text;
  for (const Parameter& each : parameters) {
    const std::string name = PythonName(each.name);
    StrAppend(&text, "\n            (", PythonString(name), ", \"",
              each.is_attribute() ? each.type.Yaml()
                                  : StrCat("Tensor", each.list ? "[]" : "",
                                           each.optional ? "?" : ""),
              "\", ", name, "),");
  }
  return StrCat("[", text, text.empty() ? "]" : "\n        ]");
}

std::string Definition(const std::string& package,
                       const PaddleFunction& function) {
  const std::string name = PythonName(function.plan->name);
  std::vector<std::string> wanted;
  wanted.reserve(function.outputs.size());
  for (const Parameter& output : function.outputs)
    wanted.push_back(output.optional ? SwitchOf(function, output) : "True");
  return StrCat("\n\n@_call.api\ndef ", name, "(\n", Parameters(function),
                "):\n", Docstring(function), "    return _call.run(\n        ",
                PythonString(name), ",\n        ",
                PythonString(CustomOpName(package, *function.plan)),
                ",\n        inputs=", Passed(function.inputs),
                ",\n        attributes=", Passed(function.attributes),
                ",\n        outputs=[", StrJoin(wanted, ", "), "],\n    )\n");
}

}  // namespace

std::string DocstringText(const PaddleFunction& function) {
  const OperatorFacts& op = *function.plan->facts;
  std::vector<Parameter> arguments = function.inputs;
  llvm::append_range(arguments, function.attributes);
  const std::string comment(absl::StripAsciiWhitespace(op.comment));
  return StrCat(comment.empty() ? op.name : comment,
                Section("Args", arguments, op),
                Section("Returns", function.outputs, op));
}

std::string PythonModule(const std::string& package,
                         const std::vector<PaddleFunction>& functions) {
  std::string text =
      "\"\"\"Operators that were ported from fluid.\"\"\"\n\n"
      "from . import _call\n\n__all__ = [\n";
  for (const PaddleFunction& function : functions)
    StrAppend(&text, "    ", PythonString(PythonName(function.plan->name)),
              ",\n");
  text += "]\n";
  for (const PaddleFunction& function : functions)
    text += Definition(package, function);
  return text;
}

json::Object PythonCallFacts(const PaddleFunction& function) {
  const auto by_fluid_name = [](const std::vector<Parameter>& parameters) {
    json::Object names;
    for (const Parameter& each : parameters)
      names[ValidUtf8(each.argument.name)] = PythonName(each.name);
    return names;
  };
  json::Array outputs;
  for (const Parameter& output : function.outputs)
    outputs.push_back(json::Object{
        {"slot", ValidUtf8(output.argument.name)},
        {"switch", output.optional ? SwitchOf(function, output) : ""}});
  json::Object starts;
  for (const OperatorPlan* plan : {function.plan, function.gradient}) {
    if (plan == nullptr) continue;
    json::Object of_plan;
    for (const auto& [output, start] : plan->output_starts) {
      of_plan[ValidUtf8(output.name)] =
          json::Object{{"input", ValidUtf8(start.input.name)},
                       {"sharing", NameOf(start.sharing)}};
    }
    starts[plan->name] = std::move(of_plan);
  }
  return json::Object{{"starts", std::move(starts)},
                      {"function", PythonName(function.plan->name)},
                      {"inputs", by_fluid_name(function.inputs)},
                      {"attributes", by_fluid_name(function.attributes)},
                      {"outputs", std::move(outputs)}};
}

}  // namespace fluid2phi
